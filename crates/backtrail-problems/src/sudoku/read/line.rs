//! What a piece of text is: whole puzzles, a row of a grid, a border or prose.
//!
//! The tests are loose on purpose. Whatever looks nearly like cells is taken as cells, so that a
//! typing mistake becomes an error and not a title.

use super::cells::{self, EMPTY, NUMBER, UNREADABLE, is_blank};
use super::split::Piece;
use super::values::nearest_side;
use super::{Alphabet, Fault, Options, Shape, damage, labels};

pub(super) const SHORTEST_ROW: usize = 4;
/// A row may have a label, and a trailing comma.
const LONGEST_ROW: usize = Shape::MAX_SIDE + 2;

pub(super) enum Line {
    /// The cells of each.
    Puzzles(Vec<Vec<u8>>),
    /// The remains of a puzzle.
    Damaged(Fault),
    Row(Row),
    Border,
    /// Too few cells for a row.
    Fragment(Row),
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
    pub(super) is_after_gap: bool,
}

impl Row {
    fn new(cells: Vec<u8>, line: u64) -> Self {
        let (may_be_caption, may_be_puzzle, is_after_gap) = (false, false, false);
        Self { cells, line, boxes_across: None, may_be_caption, may_be_puzzle, is_after_gap }
    }

    /// Its only symbol, if that makes it as likely a border or padding as a row of blanks.
    pub(super) fn filler(&self) -> Option<u8> {
        filler(&self.cells)
    }
}

fn filler(cells: &[u8]) -> Option<u8> {
    let first = *cells.first()?;
    (matches!(first, b'-' | b'*' | b'_' | b'~' | EMPTY) && cells.iter().all(|&cell| cell == first))
        .then_some(first)
}

pub(super) fn classify(text: &[u8], piece: &Piece, options: Options) -> Line {
    let text = labels::after_row_label(text).unwrap_or(text);
    if text.trim_ascii() == b"," || text.is_empty() {
        return Line::Punctuation;
    }
    if is_border(text) || is_rule(text) {
        return Line::Border;
    }
    let words: Vec<_> = cells::words(text).collect();
    if let Some(puzzles) = whole_words(&words, piece.is_field, options) {
        let is_whole_line = !piece.is_field && !piece.is_listed;
        let fault = lone_solution(&puzzles).and_then(|it| damage::beside(it, text, is_whole_line));
        return fault.map_or(Line::Puzzles(puzzles), Line::Damaged);
    }
    let text = without_comment(text);
    if let Some(fault) = damage::rounded_number(text) {
        return Line::Damaged(fault);
    }
    let words: Vec<_> = cells::words(text).collect();
    match classify_cells(text, &words, piece, options) {
        Line::Prose => damage::in_prose(&words).map_or(Line::Prose, Line::Damaged),
        line => line,
    }
}

/// What text is that has no puzzle in a single word.
fn classify_cells(text: &[u8], words: &[&[u8]], piece: &Piece, options: Options) -> Line {
    let cells = cells::cells(text, words);
    if filler(&cells).is_some() && cells.len() > LONGEST_ROW && cells.len() != 81 {
        return Line::Border;
    }
    if cells.len() > LONGEST_ROW {
        return split_puzzle(words, cells, options).map_or(Line::Prose, Line::Puzzles);
    }
    if cells.len() < SHORTEST_ROW && !text.iter().any(u8::is_ascii_alphanumeric) {
        return Line::Border;
    }
    let has_letter = cells.iter().any(|&cell| cell.is_ascii_alphabetic() && !is_blank(cell));
    if cells.len() < SHORTEST_ROW && !piece.is_field && !has_letter {
        return Line::Fragment(Row::new(cells, piece.line));
    }
    if piece.is_field || !is_row(words, &cells, options) {
        return Line::Prose;
    }
    let is_number = words.len() == 1 && cells.iter().all(u8::is_ascii_digit) && cells[0] != b'0';
    Line::Row(Row {
        boxes_across: cells::boxes_across(text),
        may_be_caption: cells.len() < 9 && (is_number || has_letter),
        may_be_puzzle: cells.len() == 16
            && !text.contains(&b'|')
            && filler(&cells).is_none()
            && strangers(&cells, 4, options).is_empty(),
        ..Row::new(cells, piece.line)
    })
}

fn without_comment(text: &[u8]) -> &[u8] {
    let start = text.windows(2).position(|pair| pair == b" #");
    start.filter(|_| !cells::has_hash_as_blank(text)).map_or(text, |start| &text[..start])
}

/// The complete grid among these, if no other is nearly as long.
fn lone_solution(grids: &[Vec<u8>]) -> Option<&[u8]> {
    let longest = grids.iter().max_by_key(|grid| grid.len())?;
    let peers = grids.iter().filter(|grid| grid.len() * 4 >= longest.len() * 3).count();
    (peers == 1 && !longest.iter().any(|&cell| is_blank(cell))).then_some(longest)
}

/// Whether the text is a rule, too long for a row of `--`. It may be as long as an empty grid.
fn is_rule(text: &[u8]) -> bool {
    let mut symbols = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    symbols.clone().count() > 2 * LONGEST_ROW && symbols.all(|symbol| b"-*~".contains(symbol))
}

fn is_border(text: &[u8]) -> bool {
    let has = |symbols: &[u8]| text.iter().any(|byte| symbols.contains(byte));
    let is_dotted_row = has(b".") && !has(b"-=") && text.contains(&b' ');
    !text.iter().any(u8::is_ascii_alphanumeric)
        && !is_dotted_row
        && (has(b"+=") && !has(b".") || has(b"~") && has(b"-*_") || has(b"-=") && has(b".*:'"))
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
                && filler(word).is_none()
                && strangers(word, 4, options).len() <= usize::from(word.len() == 16)
        }
        ..=LONGEST_ROW => false,
        length => {
            let dots = word.iter().filter(|&&cell| cell == b'.').count();
            (filler(word).is_none() || length == 81)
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
fn split_puzzle(words: &[&[u8]], cells: Vec<u8>, options: Options) -> Option<Vec<Vec<u8>>> {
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
    Some(vec![cells])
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
