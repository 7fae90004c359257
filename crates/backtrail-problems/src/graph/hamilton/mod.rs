//! Cycles and paths that visit every vertex once.
//!
//! [`find`] gives one, and [`Listing`] gives them all, starting with that one. [`obstacle`] says why
//! there is none, where the reason is simple. Inside, every question is one about the cycles of an
//! undirected graph.
//!
//! ```
//! use backtrail::{Search, Watch};
//! use backtrail_problems::graph::Graph;
//! use backtrail_problems::graph::hamilton::{self, Ends, Listing};
//!
//! let graph = Graph::numbered(4, [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)], false);
//! let cycle = hamilton::find(&graph, Ends::Cycle, &Watch::never());
//! assert_eq!(cycle, Some(Some(vec![0, 1, 2, 3])));
//!
//! let ends = Ends::Path { from: Some(1), to: Some(3) };
//! let paths = Listing::new(&graph, ends, &Watch::never()).expect("nothing stops it");
//! assert_eq!(Search::new(paths).count().answer()?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod textbook;

mod components;
mod depth_first;
mod finder;
mod listing;
mod obstacles;
mod patching;
mod reduction;
mod segments;
mod two_factor;

pub use finder::find;
pub use listing::Listing;
pub use obstacles::obstacle;

use std::fmt;

use super::{Graph, Marks};

/// Whether a cycle or a path is wanted, and where a path must start and end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// A cycle. It is given from vertex 0, and if it has no direction, towards its lower neighbour.
    Cycle,
    /// A path. One with no direction and no given end comes once, from its lower end.
    Path {
        /// Its first vertex, if that is given.
        from: Option<u32>,
        /// Its last vertex, if that is given.
        to: Option<u32>,
    },
}

impl fmt::Display for Ends {
    /// The text that a checkpoint knows them by.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |end: Option<u32>| end.map_or("any".to_owned(), |vertex| vertex.to_string());
        match *self {
            Self::Cycle => f.write_str("cycle"),
            Self::Path { from, to } => write!(f, "from={} to={}", text(from), text(to)),
        }
    }
}

impl Ends {
    /// The number of edges in a solution.
    pub fn length(self, graph: &Graph) -> usize {
        graph.len().saturating_sub(usize::from(self != Self::Cycle))
    }

    /// How to draw a solution.
    pub fn marks(self, route: &[u32]) -> Marks<'_> {
        if self == Self::Cycle { Marks::Cycle(route) } else { Marks::Path(route) }
    }

    /// Whether `route` has these ends, and goes along edges through each vertex of `graph` once.
    pub fn is_met_by(self, graph: &Graph, route: &[u32]) -> bool {
        let (Some(&first), Some(&last)) = (route.first(), route.last()) else { return false };
        let mut seen = vec![false; graph.len()];
        route.iter().for_each(|&vertex| seen[vertex as usize] = true);
        let has_ends = match self {
            Self::Cycle => {
                graph.weight(last, first).is_some() && (graph.is_directed() || route.len() != 2)
            }
            Self::Path { from, to } => from.unwrap_or(first) == first && to.unwrap_or(last) == last,
        };
        has_ends
            && route.len() == graph.len()
            && !seen.contains(&false)
            && route.windows(2).all(|pair| graph.has_edge(pair[0], pair[1]))
    }
}
