//! One tour of any board, in linear time.
//!
//! Backtracking tours a small board at once, and may stall on a large or a narrow one. So only a
//! small block around the start, the *seed*, is searched for a tour. The rest of the board is cut
//! into blocks, and each is spliced into the tour as a *detour*: one move of a neighbouring block
//! gives way to a path through the whole new block. Blocks of one shape share one search.
//!
//! The detours spread like a comb: left and right from the seed, then up and down from each block
//! of that band. None moves the tour's ends, so an open tour keeps its start and a closed one
//! stays closed.
//!
//! Seeds and blocks come in finitely many shapes. The tests try each, with every start that it can
//! hold, which shows that the method works on every board.

mod cut;
mod detour;
mod links;
mod search;

use backtrail::Watch;

use super::Tours;
use crate::Square;
use cut::Cut;
use detour::{Detours, Heading};
use links::Links;

const CORNER: Square = Square::new(0, 0);

/// One of the two squares that a closed tour must visit next to [`CORNER`].
const BY_CORNER: Square = Square::new(1, 2);

/// Finds one of `tours`, the same on every run, in time and memory linear in the board.
///
/// Returns `None` if told to stop, `Some(None)` if there is no such tour, and else its squares in
/// order. A closed tour does not repeat its first square.
///
/// ```
/// use backtrail::Watch;
/// use backtrail_problems::Square;
/// use backtrail_problems::knight::{Tours, find};
///
/// let start = Square::new(3, 57);
/// let tours = Tours::new(4, 100)?.starting_at(start)?;
/// let tour = find(&tours, &Watch::never()).flatten().expect("an outer row starts a tour");
/// assert_eq!((tour[0], tour.len()), (start, 400));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find(tours: &Tours, watch: &Watch<'_>) -> Option<Option<Vec<Square>>> {
    if tours.obstacle().is_some() {
        return Some(None);
    }
    // The work is done with the board on its longer side.
    let is_upright = tours.rows > tours.columns;
    let turn = |square: Square| if is_upright { square.transposed() } else { square };
    let (rows, columns) = (tours.rows.min(tours.columns), tours.rows.max(tours.columns));
    let start = turn(tours.start.unwrap_or(CORNER));

    // A closed tour serves any start, so one is built wherever there is one.
    let is_closed = tours.closed().obstacle().is_none();
    let (down, across) = Cut::board(rows, columns, if is_closed { CORNER } else { start });
    let seed = match is_closed {
        true => closed_seed(&down, &across, watch)?,
        false => open_seed(&down, &across, start, watch)?,
    };
    let Some(seed) = seed else {
        assert!(down.is_whole() && across.is_whole(), "a seed cut from a board has a tour");
        return Some(None);
    };

    let mut links = Links::new(rows, columns);
    links.toggle_path(seed);
    spread(&mut links, &down, &across, watch)?;
    links.follow(start, turn, watch).map(Some)
}

/// A closed tour of a seed in the corner, which ends on its first square again.
fn closed_seed(down: &Cut, across: &Cut, watch: &Watch<'_>) -> Option<Option<Vec<Square>>> {
    let squares = search::rectangle(down.seed(), across.seed());
    let path = search::path(&squares, CORNER, |end| end == BY_CORNER, watch)?;
    Some(path.map(|path| [path, vec![CORNER]].concat()))
}

/// A tour of the seed that passes through the corners from which detours may hang.
fn open_seed(
    down: &Cut,
    across: &Cut,
    start: Square,
    watch: &Watch<'_>,
) -> Option<Option<Vec<Square>>> {
    let can_end = |Square { row, column }| {
        let is_corner = down.is_rim(row) && across.is_rim(column);
        !(is_corner && (down.faces_block(row) || across.faces_block(column)))
    };
    search::path(&search::rectangle(down.seed(), across.seed()), start, can_end, watch)
}

/// Splices every other block into the tour of the seed.
fn spread(links: &mut Links, down: &Cut, across: &Cut, watch: &Watch<'_>) -> Option<()> {
    let mut detours = Detours::new(watch);
    for block in across.blocks() {
        detours.splice(links, Heading::Across, block, down.seed())?;
    }
    for block in down.blocks() {
        for columns in across.blocks().map(|block| block.lines()).chain([across.seed()]) {
            detours.splice(links, Heading::Down, block, columns)?;
        }
    }
    Some(())
}
