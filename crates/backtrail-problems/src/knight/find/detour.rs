//! Splicing a block into a tour.
//!
//! A corner has only two moves within its block, so a path that does not end there makes both.
//! Here `a` is such a corner, and the new block lies to the right:
//!
//! ```text
//! . a | . . . .
//! . . | c . . .
//! b . | d . . .
//! ```
//!
//! The move from `b` to `a` gives way to a move from `b` to `c`, a path through the new block from
//! `c` to `d`, and a move from `d` to `a`. That path passes through the block's far corners, so the
//! next block can hang from it in turn. A block above or below takes a corner's other move.
//!
//! Four rows need more. A tour of them first covers one *half* of the squares, those of one colour
//! in the outer rows and of the other in the inner rows, and then the other half. So a block gets
//! two detours, one for each half, which mirror each other and hang from both corners.

use std::collections::btree_map::{BTreeMap, Entry};
use std::ops::Range;

use backtrail::Watch;

use super::cut::Block;
use super::links::Links;
use super::search;
use crate::Square;

const BLOCKS_PER_POLL: usize = 1024;

/// A square as its distance from the corner's side of the block, and its steps into the block.
type Place = (usize, isize);

const A: Place = (0, -1);
const B: Place = (2, -2);

/// The way in which a row of blocks leads from or to the seed.
#[derive(Clone, Copy)]
pub(super) enum Heading {
    Across,
    Down,
}

/// Splices blocks, and searches once for each shape.
pub(super) struct Detours<'a> {
    by_shape: BTreeMap<(usize, usize), Vec<Place>>,
    spliced: usize,
    watch: &'a Watch<'a>,
}

impl<'a> Detours<'a> {
    pub(super) fn new(watch: &'a Watch<'a>) -> Self {
        Self { by_shape: BTreeMap::new(), spliced: 0, watch }
    }

    /// Leads the tour through the squares where `block` crosses `band`. `None` if told to stop.
    pub(super) fn splice(
        &mut self,
        links: &mut Links,
        heading: Heading,
        block: Block,
        band: Range<usize>,
    ) -> Option<()> {
        self.spliced += 1;
        if self.spliced.is_multiple_of(BLOCKS_PER_POLL) && self.watch.should_stop() {
            return None;
        }
        let circuit = match self.by_shape.entry((band.len(), block.depth)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(circuit(band.len(), block.depth, self.watch)?),
        };
        let square = |line, steps| match heading {
            Heading::Across => Square::new(line, block.line(steps)),
            Heading::Down => Square::new(block.line(steps), line),
        };
        links.toggle_path(circuit.iter().map(|&(side, steps)| square(band.start + side, steps)));
        if band.len() == 4 {
            let mirrored = |&(side, steps): &Place| square(band.end - 1 - side, steps);
            links.toggle_path(circuit.iter().map(mirrored));
        }
        Some(())
    }
}

/// The moves that a splice toggles: the one that gives way, then the detour.
fn circuit(breadth: usize, depth: usize, watch: &Watch<'_>) -> Option<Vec<Place>> {
    let mut squares = search::rectangle(0..breadth, 0..depth);
    let (entry, exit) = if breadth == 4 {
        squares.retain(|square| matches!(square.row, 1 | 2) == search::is_light(*square));
        (Square::new(3, 0), Square::new(1, 1))
    } else {
        (Square::new(1, 0), Square::new(2, 0))
    };
    let path = search::path(&squares, entry, |end| end == exit, watch)?;
    let path = path.expect("every shape of block has a detour");
    let places = path.iter().map(|square| (square.row, square.column as isize));
    Some([A, B].into_iter().chain(places).chain([A]).collect())
}
