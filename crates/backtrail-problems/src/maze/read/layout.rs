//! Finding the maze in a text, and telling which kind it is.

use std::ops::Range;

use super::symbols::Notation;
use super::{is_blank, matrix, walls};
use crate::table::Note;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Blocks,
    Walls,
    Array,
    Table,
}

pub(super) struct Layout {
    pub kind: Kind,
    /// Whether its usual symbols are 0 and 1.
    pub has_digits: bool,
    /// The lines from its first visible row to its last. The table reader finds its own.
    pub span: Range<usize>,
    /// The line that gives its size, and the one or two numbers there.
    pub size: Option<(usize, Vec<usize>)>,
}

impl Layout {
    /// `None` if there is nothing but words.
    pub fn of(lines: &[&str], notation: &Notation) -> Option<Self> {
        let is_row =
            |line: &&str| !is_blank(line) && !is_wrapping(line) && !is_title(line, notation);
        let first_from = |from| (from..lines.len()).find(|&line| is_row(&lines[line]));
        let (mut span, mut size) = (0..lines.len(), None);
        let found = first_from(0).zip(lines.iter().rposition(is_row));
        if let Some((top, bottom)) = found {
            span = top..bottom + 1;
            let is_named = lines[top].trim().chars().all(|symbol| notation.has(symbol));
            let numbers = numbers_in(lines[top]).filter(|_| !is_named);
            if let (Some(numbers), Some(next)) = (numbers, first_from(top + 1)) {
                (span.start, size) = (next, Some((top, numbers)));
            }
            if span.start > 0 && is_mistyped_row(lines[span.start - 1], lines[span.start]) {
                span.start -= 1;
            }
            if lines.get(span.end).is_some_and(|line| is_mistyped_row(line, lines[bottom])) {
                span.end += 1;
            }
        }

        let rows = &lines[span.clone()];
        let mut counts = [0_usize; 256];
        rows.iter().flat_map(|row| row.bytes()).for_each(|byte| counts[usize::from(byte)] += 1);
        let count =
            |set: &[u8]| -> usize { set.iter().map(|&byte| counts[usize::from(byte)]).sum() };
        let has_digits = !notation.has(' ') && 2 * count(b"01") > count(b"#Xx%.");
        let is_parted =
            |row: &str| ",;\t".chars().any(|mark| row.contains(mark) && !notation.has(mark));
        let parted = rows.iter().filter(|row| is_parted(row.trim())).count();
        let has_cells = has_digits
            || 2 * parted > rows.iter().filter(|row| !is_blank(row)).count()
            || notation.symbols().any(|(symbol, _)| symbol.chars().count() != 1);

        let kind = match found {
            None if has_cells => Kind::Table,
            None => return None,
            _ if notation.wall.is_empty() && walls::is_drawing(rows) => Kind::Walls,
            _ if has_cells && rows[0].contains('[') => Kind::Array,
            _ if has_cells => Kind::Table,
            _ => Kind::Blocks,
        };
        Some(Self { kind, has_digits, span, size })
    }

    /// Reports the words above and below the maze.
    pub fn notes(&self, lines: &[&str]) -> Vec<Note> {
        let is_size = |line| self.size.as_ref().is_some_and(|size| size.0 == line);
        let has_words =
            |&line: &usize| !is_blank(lines[line]) && !is_wrapping(lines[line]) && !is_size(line);
        let note = |side: Range<usize>| {
            let mut left_out = side.filter(has_words);
            let first = left_out.next()?;
            let message = match left_out.count() {
                0 => "this line was left out as no part of the maze".to_owned(),
                more => format!("this line and {more} more were left out as no part of the maze"),
            };
            Some(Note::new(message).at(first + 1))
        };
        [0..self.span.start, self.span.end..lines.len()].into_iter().filter_map(note).collect()
    }
}

/// The numbers of a line such as `3 5`.
fn numbers_in(line: &str) -> Option<Vec<usize>> {
    let words = line.split([' ', '\t', ',', 'x']).filter(|word| !word.is_empty());
    let numbers: Vec<_> = words.take(3).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    matches!(numbers.len(), 1 | 2).then_some(numbers)
}

/// A Markdown fence, or the line that tells Excel the separator.
fn is_wrapping(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("sep=")
}

/// Whether a line has a word, and is not just a row with a slip in it.
fn is_title(line: &str, notation: &Notation) -> bool {
    let is_foreign = |&letter: &char| !"SEGFOABXsegfox".contains(letter) && !notation.has(letter);
    let is_word = |word: &str| {
        let mut letters = word.chars().filter(is_foreign);
        word.len() >= 3 && letters.next().is_some_and(|first| letters.any(|other| other != first))
    };
    let letters = || line.chars().filter(|character| character.is_alphabetic()).count();
    let squares = || line.bytes().filter(|byte| b"#.+-|01".contains(byte)).count();
    line.split(|character: char| !character.is_alphabetic()).any(is_word)
        && 2 * letters() > squares()
        && !matrix::has_bracketed_row(line)
}

/// Whether a line with a word in it has the shape of the `row` beside it, and some of its symbols.
fn is_mistyped_row(line: &str, row: &str) -> bool {
    let (line, row) = (line.trim(), row.trim());
    let is_shared = |symbol: char| !"SEGFsegf".contains(symbol) && row.contains(symbol);
    line.chars().count() == row.chars().count()
        && !line.contains(' ')
        && (line.contains(['#', '.']) || line.contains(is_shared))
}
