//! Text into cells, each one byte: its character, or one of the codes here.

use super::Alphabet;
use crate::table::{self, SEPARATORS};

/// An empty field, or a space in a drawn grid.
pub(super) const EMPTY: u8 = b' ';
/// Something that can be no value in any alphabet.
pub(super) const UNREADABLE: u8 = 127;
/// A number of two digits is this plus its value.
pub(super) const NUMBER: u8 = 128;

pub(super) fn is_blank(cell: u8) -> bool {
    matches!(cell, b'.' | b'0' | b'_' | b'X' | b'x' | b'*' | b'-' | b'?' | b'~' | EMPTY)
}

/// The text with every character replaced by the ASCII one that plays its part.
pub(super) fn to_ascii(text: &[u8]) -> Vec<u8> {
    let mut text = String::from_utf8_lossy(text).replace("\\n", " ");
    if text.contains("e+0") || text.contains("E+0") {
        text = text.split_inclusive(SEPARATORS).map(without_exponent).collect();
    }
    let plain = text.chars().filter_map(|character| match character {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '\t' | ' '..='~' => Some(character as u8),
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => Some(b'|'),
        '─'..='╿' => Some(b'+'),
        '·' | '•' | '∙' | '⋅' | '□' | '・' => Some(b'.'),
        '‐'..='―' | '−' => Some(b'-'),
        '‘'..='‟' => Some(b'"'),
        '！'..='～' => Some((u32::from(character) - 0xfee0) as u8),
        _ if character.is_whitespace() => Some(b' '),
        _ => Some(UNREADABLE),
    });
    plain.collect()
}

/// A field such as NumPy's `1.200e+01,` as `12,`.
fn without_exponent(field: &str) -> String {
    let number = field.trim_end_matches(SEPARATORS);
    match number.parse::<f64>() {
        Ok(value) if number.contains('+') && value < 100.0 => {
            format!("{value}{}", &field[number.len()..])
        }
        _ => field.to_owned(),
    }
}

pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_separator = |byte: &u8| matches!(byte, b'\t' | b' '..=b'"' | b'\''..=b')' | b'+' | b',' | b'/' | b':'..=b'>' | b'|');
    text.split(is_separator).filter(|word| !word.is_empty()).map(|word| match word {
        b"null" | b"None" | b"nil" | b"NULL" | b"NaN" | b"nan" | b"NA" => b".",
        _ => word,
    })
}

/// Whether each word is a cell, as in `12 . 3`, and not a group of them, as in `12. ..3`.
pub(super) fn are_single_cells(words: &[&[u8]]) -> bool {
    let count =
        |lengths: &[usize]| words.iter().filter(|word| lengths.contains(&word.len())).count();
    let decimals = words.iter().filter(|word| word.len() <= 4 && word.ends_with(b".0")).count();
    (count(&[1]) * 2 >= words.len() && words.len() > 2)
        || (words.len() >= 9 && count(&[1, 2]) == words.len())
        || (decimals > 0 && decimals + count(&[1]) == words.len())
        || are_floats(words)
}

/// Whether the words are like NumPy's `5. 3. 0. nan`, where a dot after a digit is no blank.
fn are_floats(words: &[&[u8]]) -> bool {
    let is_float = |word: &&[u8]| {
        matches!(word, [b'.'] | [b'0'..=b'9', b'.'] | [b'-' | b'1' | b'2', b'0'..=b'9', b'.'])
    };
    words.len() >= 4 && words.iter().all(is_float) && words.iter().any(|word| word.len() == 2)
}

/// Whether the text is like `5 3 # # 7`, where `#` stands for a blank and starts no comment.
pub(super) fn has_hash_as_blank(text: &[u8]) -> bool {
    let words: Vec<_> = words(text).collect();
    let symbols = words.concat();
    let hashes = symbols.iter().filter(|&&symbol| symbol == b'#').count();
    let digits = symbols.iter().filter(|symbol| matches!(symbol, b'1'..=b'9')).count();
    let is_spaced = words.len() >= 4 && words.len() == symbols.len();
    let is_one_line = words.len() == 1 && hashes.min(digits) >= 16;
    hashes + digits == symbols.len()
        && digits > 0
        && hashes > usize::from(symbols[0] == b'#')
        && (is_spaced || is_one_line)
}

/// The cells of a row or of a whole puzzle.
pub(super) fn cells(text: &[u8], words: &[&[u8]]) -> Vec<u8> {
    let written = || match are_single_cells(words) {
        true if are_floats(words) => words.iter().map(|word| float_cell(word)).collect(),
        true => words.iter().map(|word| cell(word)).collect(),
        false => words.concat(),
    };
    let with_gaps = drawn_cells(text).or_else(|| fields(text));
    with_gaps.filter(|cells| cells.contains(&EMPTY)).unwrap_or_else(written)
}

/// Whether the cells count up from 0, 1 or A, as the labels of rows and columns do.
pub(super) fn count_up(cells: &[u8]) -> bool {
    let has_i = cells.iter().any(|cell| cell.eq_ignore_ascii_case(&b'I'));
    let number = |&cell: &u8| match cell.to_ascii_uppercase() {
        b'0' => Some(0),
        // Letters often skip I.
        letter @ b'A'..=b'Z' if cells[0].is_ascii_alphabetic() => {
            Some(letter - b'A' + u8::from(has_i || letter < b'I'))
        }
        _ => cell.checked_sub(NUMBER).or(Alphabet::USUAL.value_of(cell)),
    };
    table::counts_up(cells.iter().map(|cell| number(cell).map(usize::from)))
}

/// The text after a label such as `Row 1:` or `r1,`, if it has one.
pub(super) fn after_row_label(text: &[u8]) -> &[u8] {
    let Some(end) = text.iter().position(|byte| b":=,;\t".contains(byte)) else { return text };
    let label = words(&text[..end]).collect::<Vec<_>>().concat().to_ascii_lowercase();
    match label.strip_prefix(b"row").or(label.strip_prefix(b"r")) {
        Some([b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']) => &text[end + 1..],
        _ => text,
    }
}

fn cell(word: &[u8]) -> u8 {
    match *word.strip_suffix(b".0").unwrap_or(word) {
        [symbol] | [b'0', symbol @ b'0'..=b'9'] => symbol,
        [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => NUMBER + (tens - b'0') * 10 + (units - b'0'),
        [b'-', b'1'] => b'.',
        [first, second] if first == second && is_blank(first) => first,
        _ => UNREADABLE,
    }
}

fn float_cell(word: &[u8]) -> u8 {
    cell(word.strip_suffix(b".").filter(|number| !number.is_empty()).unwrap_or(word))
}

fn field(text: &[u8]) -> Option<u8> {
    let mut words = words(text);
    match (words.next(), words.next()) {
        (None, _) => Some(EMPTY),
        (Some(word), None) => Some(cell(word)).filter(|&cell| cell != UNREADABLE),
        _ => None,
    }
}

/// The cells of `5,,3,`.
fn fields(text: &[u8]) -> Option<Vec<u8>> {
    let marks = SEPARATORS.into_iter().filter(|&mark| mark != ' ').map(|mark| mark as u8);
    let mut present = marks.filter(|mark| text.contains(mark));
    present.find_map(|mark| text.split(|&byte| byte == mark).map(field).collect())
}

/// The cells of `| 5   3 |   7   |`, by position, or of `| 5 | | 3 | 7 |`.
fn drawn_cells(text: &[u8]) -> Option<Vec<u8>> {
    let inside = text.trim_ascii().strip_prefix(b"|")?.strip_suffix(b"|")?;
    inside.contains(&b' ').then_some(())?;
    let boxes: Vec<_> =
        inside.split(|&byte| byte == b'|').filter(|part| !part.is_empty()).collect();
    let by_position = |width: usize| {
        let fits = |part: &&[u8]| {
            part.len() == boxes[0].len()
                && part.len() % width == 1
                && part.iter().step_by(width).all(|&byte| byte == b' ')
        };
        let slots = boxes.iter().flat_map(|part| part.chunks_exact(width));
        boxes.iter().all(fits).then(|| slots.map(field).collect())?
    };
    let by_bar = || (boxes.len() >= 4).then(|| boxes.iter().map(|part| field(part)).collect())?;
    // Boxes with cells of two digits are seldom more than one cell off square.
    let is_wide = boxes.len() >= 3 && boxes[0].len() == 3 * boxes.len().max(4) + 1;
    is_wide.then(|| by_position(3)).flatten().or_else(|| by_position(2)).or_else(by_bar)
}

/// The number of boxes that bars cut a row into, if they cut it evenly.
pub(super) fn boxes_across(text: &[u8]) -> Option<usize> {
    let parts = text.split(|&byte| byte == b'|').map(|part| words(part).count());
    let counts: Vec<_> = parts.filter(|&count| count > 0).collect();
    (counts.len() > 1 && counts.iter().all(|&count| count == counts[0])).then_some(counts.len())
}
