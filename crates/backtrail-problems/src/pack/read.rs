//! A file's blocks: each a heading, and the rows of a drawing below it.

use std::str::FromStr;

use super::drawing::{Drawing, Row, Shape};
use crate::Error;
use crate::text::{excerpt, lines};

const MOST_BYTES: usize = 4 << 20;

struct Block<'a> {
    line: usize,
    /// The name and the copies, unless it is the board.
    piece: Option<(&'a str, usize)>,
    rows: Vec<Row<'a>>,
}

impl FromStr for Drawing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.len() > MOST_BYTES {
            return Err(Error::new(format!("a puzzle may have at most {} MiB", MOST_BYTES >> 20)));
        }
        let blocks = blocks(text)?;
        let placed = |block: &Block, error: Error| {
            let line = error.line().unwrap_or(block.line);
            error.at(line)
        };
        let mut boards = blocks.iter().filter(|block| block.piece.is_none());
        let Some(block) = boards.next() else {
            return Err(Error::new("there is no board; draw one below a line that says `board`"));
        };
        if let Some(second) = boards.next() {
            let message = "this is a second board; layers stand side by side, parted by |";
            return Err(Error::new(message).at(second.line));
        }
        let board = Shape::of_board(&block.rows).map_err(|error| placed(block, error))?;
        let mut drawing = Self { board, pieces: Vec::new() };
        for block in &blocks {
            if let Some((name, copies)) = block.piece {
                drawing
                    .add_rows(name, copies, &block.rows)
                    .map_err(|error| placed(block, error))?;
            }
        }
        Ok(drawing)
    }
}

fn blocks(text: &str) -> Result<Vec<Block<'_>>, Error> {
    let (mut blocks, mut is_open) = (Vec::<Block>::new(), false);
    for (line, text) in (1..).zip(lines(text)) {
        let text = text.split_once("//").map_or(text, |(before, _)| before);
        let words: Vec<_> = text.trim().trim_end_matches(':').split_whitespace().collect();
        let starts_with = |word| words.first().is_some_and(|it| it.eq_ignore_ascii_case(word));
        if starts_with("board") || starts_with("piece") {
            let piece =
                heading(starts_with("board"), &words[1..]).map_err(|error| error.at(line))?;
            blocks.push(Block { line, piece, rows: Vec::new() });
            is_open = true;
            continue;
        }
        let is_row = text.chars().all(|mark| mark.is_whitespace() || "#.?|".contains(mark));
        match blocks.last_mut() {
            // A comment ends a drawing too, since it may be a heading that was put aside.
            last if text.trim().is_empty() => is_open &= last.is_some_and(|it| it.rows.is_empty()),
            Some(block) if is_open => block.rows.push((line, text)),
            _ if is_row => {
                let message = "this row has no heading, `board` or `piece NAME`; a drawing has no \
                               blank lines, and its layers stand side by side, parted by |";
                return Err(Error::new(message).at(line));
            }
            None => {}
            Some(_) if is_remark(text) => {}
            Some(_) => {
                let found = excerpt(text.trim());
                let message = format!("expected `board` or `piece NAME`, found {found}");
                return Err(Error::new(message).with_advice("a comment starts with //").at(line));
            }
        }
    }
    Ok(blocks)
}

/// Whether a line between two drawings is words after a `#`.
fn is_remark(text: &str) -> bool {
    text.trim_start().starts_with('#') && text.contains(char::is_alphabetic)
}

/// The name and the copies of a piece, from the `words` after the first.
fn heading<'a>(is_board: bool, words: &[&'a str]) -> Result<Option<(&'a str, usize)>, Error> {
    match *words {
        [] if is_board => Ok(None),
        _ if is_board => Err(Error::new(
            "`board` stands alone, with its drawing below; a comment starts with //",
        )),
        [name] => Ok(Some((name, 1))),
        [name, copies] => match copies.trim_start_matches(['x', 'X', '×']).parse() {
            Ok(copies) => Ok(Some((name, copies))),
            Err(_) => Err(Error::new(format!(
                "{} is not a number of copies; a piece's name is one word",
                excerpt(copies)
            ))),
        },
        _ => {
            Err(Error::new("expected `piece NAME` or `piece NAME COPIES`, with a name of one word"))
        }
    }
}
