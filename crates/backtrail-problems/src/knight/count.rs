//! Counting tours, along a frontier that crosses the board's shorter way.

use super::Tours;
use crate::frontier::{Ends, Graph, check_size};
use crate::{Error, PathCounting, Square};

/// The search that counts `tours`.
///
/// ```
/// use backtrail::Search;
/// use backtrail_problems::knight::{Tours, counting};
///
/// let search = Search::new(counting(&Tours::new(6, 6)?.closed())?);
/// assert_eq!(search.count().answer()?, 9862);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn counting(tours: &Tours) -> Result<PathCounting, Error> {
    let Tours { rows, columns, start, is_closed } = *tours;
    let (width, squares) = (rows.min(columns), rows * columns);
    let colour = |square: usize| (square / width + square % width) % 2;
    let start = start.map(|start| match columns <= rows {
        true => start.row * width + start.column,
        false => start.column * width + start.row,
    });
    let is_odd = squares % 2 == 1;
    if width < 3 || is_odd && (is_closed || start.is_some_and(|start| colour(start) == 1)) {
        return Ok(PathCounting::trivial(squares == 1 && !is_closed));
    }
    check_size(2 * width + 1, squares)?;

    // A knight changes colour with each move, which settles the colours of a tour's two ends.
    let bits = |of: &dyn Fn(usize) -> u8| (0..squares).map(colour).map(of).collect();
    let ends = match start {
        _ if is_closed => Ends::None,
        None if is_odd => Ends::Free(bits(&|colour| if colour == 0 { 0b11 } else { 0 })),
        None => Ends::Free(bits(&|colour| 1 << colour)),
        Some(start) => {
            let last_colour = colour(start) ^ usize::from(!is_odd);
            let mut bits: Vec<u8> = bits(&|colour| (colour == last_colour).into());
            bits[start] = 0;
            Ends::From(start as u32, bits)
        }
    };
    let upright = Tours { rows: squares / width, columns: width, ..*tours };
    let later = |square: usize| {
        let targets = upright.moves(Square::new(square / width, square % width));
        let numbers = targets.map(|to| to.row * width + to.column);
        numbers.filter(|&number| number > square).map(|number| number as u32).collect()
    };
    let graph = Graph { later: (0..squares).map(later).collect(), ends, visits_all: true };
    Ok(PathCounting::new(&graph)?.on_board(width as u32))
}
