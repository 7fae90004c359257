//! Cells into a puzzle, by the alphabet that they are written in.

use super::super::puzzle::wrong_size;
use super::cells::{NUMBER, UNREADABLE, is_blank};
use super::{Alphabet, Entry, Error, Options, Outcome, Puzzle, Shape};

impl Options {
    #[inline]
    pub(super) fn is_given(self, cell: u8) -> bool {
        !is_blank(cell) || self.alphabet.is_some_and(|own| own.value_of(cell).is_some())
    }

    /// Whether a cell could be a blank or a value in a grid of this side.
    #[inline]
    pub(super) fn allows(self, cell: u8, side: usize) -> bool {
        let fits = |alphabet| value(cell, side, alphabet).is_some();
        self.alphabet
            .map_or_else(|| fits(Alphabet::USUAL) || side > 9 && fits(Alphabet::LETTERS), fits)
    }
}

/// The puzzle in these cells. `lines` has the line of each row, or just one for them all.
pub(super) fn entry(cells: &[u8], lines: &[usize], options: Options) -> Outcome {
    let shape = options.shape.unwrap_or_else(|| Shape::nearest(cells.len()));
    let (side, line) = (shape.side(), lines[0]);
    if cells.len() != side * side {
        return Err(wrong_size(cells.len(), side * side).at(line));
    }
    let alphabet = options.alphabet.map_or_else(|| guess_alphabet(cells, side), Ok);
    let alphabet = alphabet.map_err(|message| Error::new(message).at(line))?;
    if !alphabet.covers(shape) {
        let message = format!("the alphabet has too few symbols for a {side}x{side} grid");
        return Err(Error::new(message).at(line));
    }
    let values = cells.iter().enumerate().map(|(index, &cell)| {
        value(cell, side, alphabet)
            .ok_or_else(|| not_a_value(cell, side).at(lines[index / side % lines.len()]))
    });
    let puzzle = Puzzle::from_cells(&values.collect::<Result<Vec<_>, _>>()?, options.shape)?;
    let (is_grid, is_turned) = (lines.len() > 1, puzzle.shape() != shape);
    Ok(Entry { puzzle, line: line as u64, is_grid, alphabet, is_turned })
}

#[inline]
fn value(cell: u8, side: usize, alphabet: Alphabet) -> Option<u8> {
    let value = cell.checked_sub(NUMBER).or_else(|| alphabet.value_of(cell));
    value.filter(|&value| usize::from(value) <= side).or(is_blank(cell).then_some(0))
}

fn not_a_value(cell: u8, side: usize) -> Error {
    let (grid, symbol) = (format!("a {side}x{side} grid"), char::from(cell));
    Error::new(match cell {
        NUMBER.. => format!("the value {} is out of range for {grid}", cell - NUMBER),
        b'1'..=b'9' => format!("the value {symbol} is out of range for {grid}"),
        b'#' => "# starts a comment, so it cannot be a blank: write . or 0".into(),
        UNREADABLE => "a cell holds something that is neither a value nor a blank".into(),
        _ => format!("{symbol:?} is not a value of {grid}; if it is, list them with --alphabet"),
    })
}

fn guess_alphabet(cells: &[u8], side: usize) -> Result<Alphabet, String> {
    let usual = |&cell: &u8| value(cell, side, Alphabet::USUAL).map(usize::from);
    let is_decimal = cells.iter().any(|&cell| cell >= NUMBER);
    let zeros = cells.iter().filter(|&&cell| cell == b'0').count();
    let has_other_blanks = cells.iter().any(|&cell| cell != b'0' && is_blank(cell));
    // Counting from 0 leaves the last symbol unused, and has at most one 0 in a row.
    let may_count_from_zero = zeros > 0 && (zeros <= side || has_other_blanks);
    if side <= 9 {
        Ok(Alphabet::USUAL)
    } else if may_count_from_zero && !cells.iter().any(|cell| usual(cell) == Some(side)) {
        let symbols = &Alphabet::USUAL.to_string()[..side];
        let advice = match is_decimal {
            true => "number the values from 1, and use one kind of blank".into(),
            false => {
                format!("choose with --alphabet 0{} or --alphabet {symbols}", &symbols[..side - 1])
            }
        };
        Err(format!("0 could be a value of this {side}x{side} grid or a blank: {advice}"))
    } else if is_decimal {
        Ok(Alphabet::DECIMAL)
    } else {
        let has_digits = cells.iter().any(|cell| matches!(cell, b'1'..=b'9'));
        let is_usual = has_digits || cells.iter().all(|cell| usual(cell).is_some());
        Ok(if is_usual { Alphabet::USUAL } else { Alphabet::LETTERS })
    }
}
