//! What is left of a puzzle that was cut short, emptied or rewritten by a spreadsheet.

use super::Fault;
use super::cells::{self, is_blank};
use super::values::nearest_side;

/// A shorter word is taken for a row number.
const SHORTEST_REMNANT: usize = 8;
/// A shorter run of digits is as likely a serial number or a time.
const SHORTEST_NUMERIC_REMNANT: usize = 15;
/// No count or rating is this large.
const LEAST_EXPONENT: u32 = 30;

/// The fault in text that would otherwise be skipped as prose.
pub(super) fn in_prose(words: &[&[u8]]) -> Option<Fault> {
    let found = words.iter().find(|word| is_remnant(word))?.len();
    // A word that was cut short comes from a larger grid, most often a 9 × 9.
    Some(Fault::Cells { found, expected: nearest_side(found).max(9).pow(2) })
}

/// The fault in the puzzle that should stand beside this complete grid.
pub(super) fn beside(solution: &[u8], text: &[u8], is_whole_line: bool) -> Option<Fault> {
    let agrees = |word: &[u8]| {
        word.len() >= SHORTEST_REMNANT
            && word.iter().zip(solution).all(|(&cell, &value)| is_blank(cell) || cell == value)
    };
    let is_damaged =
        |word: &&[u8]| word.len() * 4 < solution.len() * 3 && (is_remnant(word) || agrees(word));
    let remnant = cells::words(text).find(is_damaged).map(<[u8]>::len);
    let found = remnant.or((is_whole_line && follows_empty_field(solution, text)).then_some(0));
    let cut_short = found.map(|found| Fault::Cells { found, expected: solution.len() });
    rounded_number(text).or(cut_short)
}

/// Whether each group of nine lists the candidates of one cell, with every digit in its own place.
pub(super) fn are_pencil_marks(cells: &[u8]) -> bool {
    let is_in_place = |(&cell, digit)| is_blank(cell) || cell == digit;
    cells.iter().filter(|&&cell| !is_blank(cell)).count() > 9
        && cells.iter().zip((b'1'..=b'9').cycle()).all(is_in_place)
}

/// The fault in `5.3007E+80`.
pub(super) fn rounded_number(text: &[u8]) -> Option<Fault> {
    let is_huge = |run: &[u8]| match *run {
        [b'0'..=b'9', b'E' | b'e', b'+', tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
            u32::from(tens - b'0') * 10 + u32::from(units - b'0') >= LEAST_EXPONENT
        }
        _ => false,
    };
    text.windows(5).any(is_huge).then_some(Fault::Spreadsheet)
}

/// Whether the word is digits and blanks, with more blanks than a date or a number has.
fn is_remnant(word: &[u8]) -> bool {
    let zeros = word.iter().filter(|&&cell| cell == b'0').count();
    let marks = word.iter().filter(|cell| !cell.is_ascii_digit()).count();
    let is_sparse = match marks {
        0 => word.len() >= SHORTEST_NUMERIC_REMNANT && zeros * 3 >= word.len(),
        _ => word.len() >= SHORTEST_REMNANT && (4..word.len()).contains(&marks),
    };
    is_sparse && word.iter().all(|&cell| cell.is_ascii_digit() || is_blank(cell))
}

fn follows_empty_field(grid: &[u8], text: &[u8]) -> bool {
    let fields: Vec<_> = text.split(|byte| b",;\t".contains(byte)).collect();
    fields.windows(2).any(|pair| {
        cells::words(pair[0]).all(|word| word == b".") && cells::words(pair[1]).eq([grid])
    })
}
