//! Cells into a puzzle: its size, its alphabet and its boxes.

use super::super::puzzle::Cells;
use super::cells::{NUMBER, UNREADABLE, is_blank};
use super::{Alphabet, Entry, Fault, Options, Outcome, Puzzle, Shape};

/// The side of the grid whose number of cells is nearest to this.
pub(super) fn nearest_side(cell_count: usize) -> usize {
    let sides = (4..=Shape::MAX_SIDE).filter(|&side| Shape::for_side(side).is_ok());
    sides.min_by_key(|side| cell_count.abs_diff(side * side)).unwrap_or(9)
}

/// The puzzle in these cells. `line_of` gives the line of a row, and `drawn` the boxes that its
/// borders show.
pub(super) fn entry(
    cells: &[u8],
    line_of: impl Fn(usize) -> u64,
    drawn: Option<Shape>,
    options: Options,
) -> Outcome {
    let line = line_of(0);
    let side = options.shape.map_or_else(|| nearest_side(cells.len()), Shape::side);
    if cells.len() != side * side {
        return Err(Fault::Cells { found: cells.len(), expected: side * side }.at(line));
    }
    let alphabet = match options.alphabet {
        Some(alphabet) if alphabet.symbols(side).is_none() => Err(Fault::ShortAlphabet(side)),
        Some(alphabet) => Ok(alphabet),
        None => guess_alphabet(cells, side),
    };
    let alphabet = alphabet.map_err(|fault| fault.at(line))?;
    let values = cells.iter().enumerate().map(|(index, &cell)| {
        value(cell, side, &alphabet).map_err(|fault| fault.at(line_of(index / side)))
    });
    let values = values.collect::<Result<Cells, _>>()?;

    let default = Shape::for_side(side).map_err(|_| Fault::Side(side).at(line))?;
    let mut puzzle = Puzzle::from_checked(options.shape.or(drawn).unwrap_or(default), values);
    let mut is_turned = false;
    if options.shape.or(drawn).is_none() && default != default.turned() && puzzle.clash().is_some()
    {
        let turned = Puzzle::from_checked(default.turned(), Cells::from_slice(puzzle.cells()));
        if turned.clash().is_none() {
            (puzzle, is_turned) = (turned, true);
        }
    }
    Ok(Entry { puzzle, line, is_grid: false, alphabet, is_turned })
}

fn guess_alphabet(cells: &[u8], side: usize) -> Result<Alphabet, Fault> {
    if side <= 9 {
        return Ok(Alphabet::USUAL);
    }
    let usual = |cell| Alphabet::USUAL.value_of(cell).map(usize::from);
    let is_decimal = cells.iter().any(|&cell| cell >= NUMBER);
    let has_last = |&cell: &u8| usual(cell) == Some(side) || cell == NUMBER + side as u8;
    let zeros = cells.iter().filter(|&&cell| cell == b'0').count();
    let has_other_blanks = cells.iter().any(|&cell| cell != b'0' && is_blank(cell));
    // Counting from 0 leaves the last symbol unused, and has at most one 0 in a row.
    if zeros > 0 && (zeros <= side || has_other_blanks) && !cells.iter().any(has_last) {
        let symbols = String::from_utf8_lossy(Alphabet::USUAL.symbols(side).unwrap_or_default());
        return Err(match is_decimal {
            true => Fault::NumbersFromZero,
            false => Fault::AmbiguousZero { side, symbols: symbols.into() },
        });
    }
    let is_late_letter =
        |&cell: &u8| !is_blank(cell) && usual(cell).is_none_or(|value| value > side);
    let has_digits = cells.iter().any(|cell| matches!(cell, b'1'..=b'9'));
    Ok(if is_decimal {
        Alphabet::DECIMAL
    } else if !has_digits && cells.iter().any(is_late_letter) {
        Alphabet::LETTERS
    } else {
        Alphabet::USUAL
    })
}

fn value(cell: u8, side: usize, alphabet: &Alphabet) -> Result<u8, Fault> {
    let known = cell.checked_sub(NUMBER).or_else(|| alphabet.value_of(cell));
    match known {
        Some(value) if usize::from(value) <= side => Ok(value),
        _ if is_blank(cell) => Ok(0),
        Some(value) if !cell.is_ascii_alphabetic() => Err(Fault::Range { value, side }),
        _ if cell == b'#' => Err(Fault::HashAsBlank),
        _ if cell == UNREADABLE => Err(Fault::Unreadable),
        _ => Err(Fault::Symbol { symbol: cell.into(), side }),
    }
}
