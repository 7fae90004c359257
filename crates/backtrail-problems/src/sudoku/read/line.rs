//! What a piece of text is: whole puzzles, a row of a grid, a border or prose.
//!
//! The tests are loose on purpose. Whatever looks nearly like cells is taken as cells, so that a
//! typing mistake becomes an error and not a title.

use super::cells::{self, EMPTY, NUMBER, UNREADABLE, is_blank};
use super::split::{Edge, Piece};
use super::values::nearest_side;
use super::{Alphabet, Fault, Options, Shape, damage};
use crate::table;

pub(super) const SHORTEST_ROW: usize = 4;
/// A row may have a label, and a trailing comma.
const LONGEST_ROW: usize = Shape::MAX_SIDE + 2;

pub(super) enum Line {
    /// The cells of each.
    Puzzles(Vec<Vec<u8>>),
    /// The remains of a puzzle.
    Damaged(Fault),
    Row(Row),
    /// A blank line, a comment or a border.
    Gap,
    /// What stands between the elements of an array.
    Punctuation,
    Prose,
}

pub(super) struct Row {
    pub(super) cells: Vec<u8>,
    pub(super) line: u64,
    pub(super) boxes_across: Option<usize>,
    /// It could as well be a count or a serial number.
    pub(super) may_be_caption: bool,
    /// It could as well be a whole 4 × 4 puzzle.
    pub(super) may_be_puzzle: bool,
    /// The number of other lines between it and the row above.
    pub(super) gap: usize,
}

impl Row {
    /// Whether it is as likely a border or a margin as a row of blanks.
    pub(super) fn is_filler(&self) -> bool {
        self.cells.is_empty() || is_filler(&self.cells)
    }

    /// Whether it could number the columns.
    pub(super) fn counts_up(&self) -> bool {
        let cells: Vec<_> = self.cells.iter().copied().filter(|&cell| cell != EMPTY).collect();
        cells.len() >= SHORTEST_ROW && cells::count_up(&cells)
    }
}

fn is_filler(cells: &[u8]) -> bool {
    matches!(cells.first(), Some(b'-' | b'*' | b'_' | b'~' | &EMPTY))
        && cells.iter().all(|&cell| cell == cells[0])
}

pub(super) fn classify(text: &[u8], piece: &Piece, options: Options) -> Line {
    let text = cells::after_row_label(text);
    let is_whole_line = (piece.before, piece.after) == (Edge::Line, Edge::Line);
    let is_field = piece.before == Edge::Key || (piece.before == Edge::Item && !piece.is_in_array);
    if piece.after == Edge::Limit {
        return Line::Damaged(Fault::LongLine);
    } else if text.trim_ascii().is_empty() && !text.starts_with(b"\t\t\t") && is_whole_line {
        return Line::Gap;
    } else if matches!(text.trim_ascii(), b"" | b",") && !is_whole_line {
        return Line::Punctuation;
    } else if is_border(text)
        || without_comment(text.trim_ascii()).is_empty() && text.contains(&b'#')
    {
        return Line::Gap;
    }
    // Before any remark is cut off, since a puzzle may follow its number, as in `Puzzle #3`.
    let words: Vec<_> = cells::words(text).collect();
    if let Some(puzzles) = whole_words(&words, is_field, options) {
        let is_record = !is_field && !piece.is_in_array;
        let fault = lone_solution(&puzzles).and_then(|it| damage::beside(it, text, is_record));
        return fault.map_or(Line::Puzzles(puzzles), Line::Damaged);
    }
    let text = without_comment(text);
    let words: Vec<_> = cells::words(text).collect();
    let cells = cells::cells(text, &words);
    // A spreadsheet pads its rows to the width of the whole sheet.
    let is_padded = cells.contains(&EMPTY) && !matches!(cells.len(), 36 | 37 | 64 | 65 | 80..);
    let is_heading =
        words.len() > LONGEST_ROW && table::counts_up(words.iter().map(|it| number(it)));
    if let Some(fault) = damage::rounded_number(text) {
        return Line::Damaged(fault);
    } else if cells.len() <= LONGEST_ROW || is_padded {
        if !is_field && (is_row(&words, &cells, options) || is_fragment(&cells)) {
            return Line::Row(row(text, &words, cells, piece.line, options));
        }
    } else if is_filler(&cells) || is_heading {
        return Line::Gap;
    } else if damage::are_pencil_marks(&cells) {
        return Line::Damaged(Fault::PencilMarks);
    } else if let Some(puzzle) = split_puzzle(&words, cells, options) {
        return Line::Puzzles(vec![puzzle]);
    }
    damage::in_prose(&words).map_or(Line::Prose, Line::Damaged)
}

/// Whether these are a few digits: a caption, or a row that lost some cells.
fn is_fragment(cells: &[u8]) -> bool {
    let is_cell = |&cell: &u8| cell.is_ascii_digit() || cell >= NUMBER || is_blank(cell);
    (1..SHORTEST_ROW).contains(&cells.len()) && cells.iter().all(is_cell) && !is_filler(cells)
}

fn without_comment(text: &[u8]) -> &[u8] {
    let is_start =
        |&at: &usize| text[at] == b'#' && (at == 0 || text[at - 1].is_ascii_whitespace());
    let start = (0..text.len()).find(is_start).filter(|_| !cells::has_hash_as_blank(text));
    &text[..start.unwrap_or(text.len())]
}

fn number(word: &[u8]) -> Option<usize> {
    str::from_utf8(word).ok()?.parse().ok()
}

fn row(text: &[u8], words: &[&[u8]], cells: Vec<u8>, line: u64, options: Options) -> Row {
    let has_letter = cells.iter().any(|&cell| cell.is_ascii_alphabetic() && !is_blank(cell));
    let is_number = matches!(words, [word] if word[0] != b'0' && number(word).is_some());
    Row {
        boxes_across: cells::boxes_across(text),
        may_be_caption: cells.len() < SHORTEST_ROW
            || cells.len() < 9 && (is_number || has_letter) && !cells.contains(&EMPTY),
        may_be_puzzle: cells.len() == 16
            && !text.contains(&b'|')
            && !is_filler(&cells)
            && strangers(&cells, 4, options).is_empty(),
        cells,
        line,
        gap: 0,
    }
}

/// The complete grid among these, if no other is nearly as long.
fn lone_solution(grids: &[Vec<u8>]) -> Option<&[u8]> {
    let longest = grids.iter().max_by_key(|grid| grid.len())?;
    let peers = grids.iter().filter(|grid| grid.len() * 4 >= longest.len() * 3).count();
    (peers == 1 && !longest.iter().any(|&cell| is_blank(cell))).then_some(longest)
}

fn is_border(text: &[u8]) -> bool {
    let has = |symbols: &[u8]| text.iter().any(|byte| symbols.contains(byte));
    let is_dotted_row = has(b".") && !has(b"-=") && text.contains(&b' ');
    let mut symbols = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    // A rule is too long for a row of `--`, and may be as long as an empty grid.
    let is_rule =
        symbols.clone().count() > 2 * LONGEST_ROW && symbols.all(|it| b"-*~".contains(it));
    !text.iter().any(u8::is_ascii_alphanumeric)
        && !is_dotted_row
        && (is_rule
            || has(b"+=") && !has(b".")
            || has(b"~") && has(b"-*_")
            || has(b"-=") && has(b".*:'"))
}

/// The cells that are neither blank nor likely values in a grid of this side.
fn strangers(cells: &[u8], side: usize, options: Options) -> Vec<u8> {
    let fits = |alphabet: Alphabet, cell| {
        alphabet.value_of(cell).is_some_and(|value| usize::from(value) <= side)
    };
    let is_value = |cell| match options.alphabet {
        Some(alphabet) => fits(alphabet, cell),
        None if cell >= NUMBER => side > 9,
        None => fits(Alphabet::USUAL, cell) || side > 9 && fits(Alphabet::LETTERS, cell),
    };
    cells.iter().copied().filter(|&cell| !is_blank(cell) && !is_value(cell)).collect()
}

/// Whether the cells are values and blanks, but for a few mistakes or one unknown symbol.
fn are_mostly_cells(cells: &[u8], side: usize, options: Options) -> bool {
    let mut strangers = strangers(cells, side, options);
    strangers.retain(|cell| !cell.is_ascii_digit() && *cell < NUMBER);
    let is_one_symbol = strangers.iter().all(|&cell| cell == strangers[0] && cell != UNREADABLE);
    let is_capitalised = |run: &[u8]| {
        run[0].is_ascii_uppercase() && run[1..].iter().all(|&c| c.is_ascii_lowercase() && c != b'x')
    };
    (strangers.len() <= (cells.len() / 10).max(1) || is_one_symbol && strangers.len() < cells.len())
        && (options.alphabet.is_some() || !cells.windows(4).any(is_capitalised))
}

/// The puzzles that are written as one word each, among other fields.
fn whole_words(words: &[&[u8]], is_field: bool, options: Options) -> Option<Vec<Vec<u8>>> {
    let is_puzzle = |word: &&[u8]| match word.len() {
        15..=17 => {
            (is_field || words.len() > 1)
                && !is_filler(word)
                && strangers(word, 4, options).len() <= usize::from(word.len() == 16)
        }
        ..=LONGEST_ROW => false,
        length => {
            let dots = word.iter().filter(|&&cell| cell == b'.').count();
            (!is_filler(word) || length == 81)
                && (dots * 4 > length || are_mostly_cells(word, nearest_side(length), options))
        }
    };
    let puzzles: Vec<_> = words.iter().copied().filter(is_puzzle).collect();
    let longest = puzzles.iter().map(|word| word.len()).max()?;
    let is_large_row = |word: &&[u8]| word.len() == 16 && strangers(word, 4, options).len() > 1;
    if longest <= 17 && words.len() >= 15 && words.iter().any(is_large_row) {
        return None;
    }
    // Much shorter words are hashes or serial numbers.
    let counts =
        |word: &&[u8]| word.len() * 4 >= longest * 3 || word.len() >= 36 && word.contains(&b'.');
    Some(puzzles.into_iter().filter(counts).map(<[u8]>::to_vec).collect())
}

/// A puzzle that is written in groups, or a cell at a time, perhaps between words.
fn split_puzzle(words: &[&[u8]], cells: Vec<u8>, options: Options) -> Option<Vec<u8>> {
    let side = nearest_side(cells.len());
    let is_label = |word: &&&[u8]| {
        word.len() > 1 && word.iter().all(u8::is_ascii_alphabetic) && word.len() != words[1].len()
    };
    let (words, mut cells) = match words.len() > 2 && !cells.contains(&EMPTY) {
        true => {
            let words = &words[words.iter().take_while(is_label).count()..];
            let words = &words[..words.len() - words.iter().rev().take_while(is_label).count()];
            (words, cells::cells(b"", words))
        }
        false => (words, cells),
    };
    let is_even = cells::are_single_cells(words)
        || cells.contains(&EMPTY)
        || words.iter().all(|word| word.len() == words[0].len());
    let is_wordy = cells.iter().filter(|cell| cell.is_ascii_lowercase()).count() * 2 > cells.len();
    if cells.len() <= LONGEST_ROW
        || !are_mostly_cells(&cells, side, options)
        || is_wordy && !is_even
    {
        return None;
    }
    if cells.len() == side * side + 1 && cells.iter().position(|&c| c == EMPTY) == Some(side * side)
    {
        cells.pop();
    } else if cells.len() == side * side && !is_even {
        // A short group and a rating must not add up to a puzzle.
        cells[0] = UNREADABLE;
    }
    Some(cells)
}

fn is_row(words: &[&[u8]], cells: &[u8], options: Options) -> bool {
    let has = |symbols: &[u8]| cells.iter().any(|cell| symbols.contains(cell));
    let letters =
        cells.iter().filter(|&&cell| cell.is_ascii_alphabetic() && !is_blank(cell)).count();
    let is_single = cells::are_single_cells(words) || has(&[EMPTY]);
    let is_even = is_single || words.iter().all(|word| word.len() == words[0].len());
    let is_figures =
        !is_even && !has(b"._") && words.len() > 2 && words.iter().any(|word| word.len() > 3);
    let has_repeat = || (1..cells.len()).any(|index| cells[..index].contains(&cells[index]));
    let is_word =
        options.alphabet.is_none() && letters == cells.len() && !is_single && has_repeat();
    let has_words = is_single && words.iter().any(|word| word.len() > 3) && has(&[UNREADABLE]);
    let dots = cells.iter().filter(|&&cell| cell == b'.').count();
    let is_in_other_symbols = dots * 2 > cells.len() && !cells.iter().any(u8::is_ascii_lowercase);
    cells.len() >= SHORTEST_ROW
        && (is_even || letters <= 1)
        && !(is_date(cells) || is_figures || is_word || has_words)
        && (is_in_other_symbols || are_mostly_cells(cells, cells.len(), options))
}

/// Whether the cells are like `2006-08-03` or `03.08.2006`. No row has two kinds of blank.
fn is_date(cells: &[u8]) -> bool {
    let parts = cells.split(|cell| matches!(cell, b'-' | b'.'));
    let lengths: Vec<_> =
        parts.map(|part| part.iter().filter(|c| c.is_ascii_digit()).count()).collect();
    cells.len() == 10 && cells.contains(&b'0') && matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
}
