//! Text into cells, each one byte: its character, or one of the codes here.

use std::mem;

use super::Alphabet;
use crate::table;

/// An empty field, or a space in a drawn grid.
pub(super) const EMPTY: u8 = b' ';
/// Something that can be no value in any alphabet.
pub(super) const UNREADABLE: u8 = 127;
/// A number of two digits is this plus its value.
pub(super) const NUMBER: u8 = 128;

#[inline]
pub(super) fn is_blank(cell: u8) -> bool {
    matches!(cell, b'.' | b'0' | b'_' | b'X' | b'x' | b'*' | b'-' | b'?' | b'~' | EMPTY)
}

#[inline]
pub(super) fn is_letter(cell: u8) -> bool {
    cell.is_ascii_alphabetic() && !is_blank(cell)
}

/// Whether the cells are as likely a ruled line or a margin as a row of blanks.
#[inline]
pub(super) fn are_filler(cells: &[u8]) -> bool {
    cells.iter().all(|&cell| cell == cells[0] && matches!(cell, b'-' | b'*' | b'_' | b'~' | EMPTY))
}

/// Whether the cells count up from 0, 1 or A, as the names of rows and columns do.
pub(super) fn count_up(cells: &[u8]) -> bool {
    let has_i = cells.iter().any(|cell| cell.eq_ignore_ascii_case(&b'I'));
    let number = |&cell: &u8| match cell.to_ascii_uppercase() {
        b'0' => Some(0),
        // Letters often skip I.
        letter @ b'A'..=b'Z' if cells[0] >= b'A' => {
            Some(letter - b'A' + u8::from(has_i || letter < b'I'))
        }
        _ => cell.checked_sub(NUMBER).or(Alphabet::USUAL.value_of(cell)),
    };
    table::counts_up(cells.iter().map(|cell| number(cell).map(usize::from)))
}

/// The text with every character replaced by the ASCII one that plays its part.
pub(super) fn to_ascii(text: &[u8]) -> String {
    let plain = |character| match character {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '\t' | ' '..='~' => Some(character),
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => Some('|'),
        '─'..='╿' => Some('+'),
        '·' | '•' | '∙' | '⋅' | '□' | '・' => Some('.'),
        '‐'..='―' | '−' => Some('-'),
        '‘'..='‟' => Some('"'),
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0),
        _ => Some(if character.is_whitespace() { ' ' } else { UNREADABLE.into() }),
    };
    String::from_utf8_lossy(text).replace("\\n", " ").chars().filter_map(plain).collect()
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut last = ' ';
    let is_separator = move |mark| match (mem::replace(&mut last, mark), mark) {
        ('e' | 'E', '+') => false,
        _ => matches!(mark, '\t' | ' '..='"' | '\''..=')' | '+' | ',' | '/' | ':'..='>' | '|'),
    };
    text.split(is_separator).filter(|word| !word.is_empty()).map(|word| match word {
        "null" | "None" | "nil" | "NULL" | "NaN" | "nan" | "NA" => ".",
        _ => word,
    })
}

/// The cells of a row or of a whole puzzle, whose `words` are those of `text`.
pub(super) fn of(text: &str, words: &[&str]) -> Vec<u8> {
    let fields = || table::splits(text).find_map(|fields| fields.map(field).collect());
    match drawn(text).or_else(fields) {
        Some(cells) if cells.contains(&EMPTY) => cells,
        _ if are_single(words) => {
            words.iter().map(|word| cell(word).unwrap_or(UNREADABLE)).collect()
        }
        _ => words.concat().into(),
    }
}

/// Whether each word is a cell, as in `12 . 3 7`, and not a group of them, as in `12 .. 3. .7`.
pub(super) fn are_single(words: &[&str]) -> bool {
    let are_pairs = words.len() < 9 && words.iter().all(|word| word.len() == 2);
    let cells = words.iter().filter_map(|word| cell(word)).count();
    words.len() >= 4
        && 2 * cells > words.len()
        && (!are_pairs || words.iter().all(|word| word.ends_with('.')))
}

/// One symbol, or a number such as `12`, `5.`, `5.0` or `1.2e+01`.
fn cell(word: &str) -> Option<u8> {
    if word.contains("e+0") || word.contains("E+0") {
        return cell(&word.parse::<f64>().ok()?.to_string());
    }
    let whole =
        word.strip_suffix(".0").or(word.strip_suffix('.')).filter(|whole| !whole.is_empty());
    match *whole.unwrap_or(word).as_bytes() {
        [symbol] | [b'0', symbol @ b'0'..=b'9'] => Some(symbol),
        [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => {
            Some(NUMBER + (tens - b'0') * 10 + (units - b'0'))
        }
        [b'-', b'1'] => Some(b'.'),
        [first, second] => (first == second && is_blank(first) && whole.is_none()).then_some(first),
        _ => None,
    }
}

fn field(text: &str) -> Option<u8> {
    let mut words = words(text);
    words.next().map_or(Some(EMPTY), cell).filter(|_| words.next().is_none())
}

/// The cells of `| 5   3 |   7   |`, by position, or of `| 5 | | 3 | 7 |`.
fn drawn(text: &str) -> Option<Vec<u8>> {
    let inside = text.trim().strip_prefix('|')?.strip_suffix('|').filter(|it| it.contains(' '))?;
    let boxes: Vec<_> = inside.split('|').filter(|part| !part.is_empty()).collect();
    let by_position = |width: usize| {
        let fits = |part: &&str| {
            let is_spaced = part.bytes().step_by(width).all(|byte| byte == b' ');
            is_spaced && part.len() == boxes[0].len() && part.len() % width == 1
        };
        let slots = boxes
            .iter()
            .flat_map(|part| (1..part.len()).step_by(width).map(|at| &part[at..at + width]));
        boxes.iter().all(fits).then(|| slots.map(field).collect())?
    };
    let by_bar = || (boxes.len() >= 4).then(|| boxes.iter().map(|part| field(part)).collect())?;
    // Boxes with cells of two digits are seldom more than one cell off square.
    let is_wide = boxes.len() >= 3 && boxes[0].len() == 3 * boxes.len().max(4) + 1;
    is_wide.then(|| by_position(3)).flatten().or_else(|| by_position(2)).or_else(by_bar)
}
