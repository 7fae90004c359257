//! Colourings, in which no edge joins two vertices of one colour. Directions and self-loops are ignored.
//!
//! ```
//! use backtrail::Watch;
//! use backtrail_problems::graph::{Graph, colour};
//!
//! let pentagon = Graph::numbered(5, (0..5).map(|vertex| (vertex, (vertex + 1) % 5)), false);
//! let found = colour::Solver::fewest(&pentagon).solve(&Watch::never());
//! assert_eq!((found.lower_bound, found.upper_bound()), (3, 3));
//! assert_eq!(colour::count(&pentagon, 3, 1 << 20, &Watch::never(), |_| ()), Some(30.into()));
//! ```

pub mod textbook;

mod adjacency;
mod bounds;
mod clauses;
mod count;
mod dsatur;
mod exhaustive;
mod order;
mod race;
mod reduce;
mod saturation;
mod solver;
mod sweep;
mod tabu;

#[cfg(test)]
mod tests;

pub use count::count;
pub use dsatur::Dsatur;
pub use solver::{Solver, State};

const UNCOLOURED: u32 = u32::MAX;

/// The steps between two looks at the watch. A step takes a nanosecond or two.
const WORK_PER_LOOK: u64 = 1 << 19;

/// One more than the highest colour.
fn colours_in(colours: &[u32]) -> u32 {
    colours.iter().max().map_or(0, |highest| highest + 1)
}

/// The same colouring, with its colours numbered as they first occur.
fn renumbered(mut colours: Vec<u32>) -> Vec<u32> {
    let mut numbers = foldhash::HashMap::default();
    for colour in &mut colours {
        let next = numbers.len() as u32;
        *colour = *numbers.entry(*colour).or_insert(next);
    }
    colours
}
