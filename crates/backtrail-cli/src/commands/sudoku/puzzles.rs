//! The puzzles of a file, of standard input or of the argument itself.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use backtrail_catalog::batch::Source;
use backtrail_problems::Error;
use backtrail_problems::sudoku::{Alphabet, Entry, Reader, Shape};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::exit::note;
use crate::input;
use crate::table_flags::TableFlags;

/// A puzzle, or what is wrong where there should be one.
pub type Item = Result<Entry, Error>;

pub struct Puzzles {
    /// What messages call the input.
    pub name: String,
    reader: Reader<Box<dyn Read + Send>>,
    /// A second handle on the reader's file, which shares its position.
    file: Option<File>,
    peeked: Vec<Item>,
    has_more: bool,
    has_any: bool,
}

impl Puzzles {
    pub fn open(
        path: &Path,
        shape: Option<Shape>,
        alphabet: Option<Alphabet>,
        table: TableFlags,
    ) -> Result<Self> {
        let (mut name, mut file) = (input::name(path), None);
        let bytes: Box<dyn Read + Send> = match path.to_str() {
            Some("-") => {
                if io::stdin().is_terminal() {
                    note("type or paste a puzzle; Ctrl-D ends the input");
                }
                Box::new(io::stdin())
            }
            Some(text) if looks_like_a_puzzle(text) && !path.exists() => {
                name = "the argument".to_owned();
                Box::new(Cursor::new(text.to_owned()))
            }
            _ => {
                let opened = File::open(path).with_context(|| format!("cannot read {name}"))?;
                file = opened.try_clone().ok();
                Box::new(opened)
            }
        };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes);
        let reader = Reader::new(Box::new(text) as _).table(table.options());
        let reader = alphabet
            .into_iter()
            .fold(shape.into_iter().fold(reader, Reader::shape), Reader::alphabet);
        Ok(Self { name, reader, file, peeked: Vec::new(), has_more: true, has_any: false })
    }

    /// The puzzle, if the input has nothing else. It is still there to be read.
    pub fn only_one(&mut self) -> Result<Option<Entry>> {
        let mut items = std::mem::take(&mut self.peeked);
        while items.len() < 2 && self.read_some(&mut items)? {}
        self.peeked = items;
        Ok(if let [Ok(entry)] = self.peeked.as_slice() { Some(entry.clone()) } else { None })
    }

    /// The same, for a `flag` that needs there to be just one.
    pub fn the_one(&mut self, flag: &str) -> Result<Entry> {
        match (self.only_one()?, self.peeked.as_slice()) {
            (Some(entry), _) => Ok(entry),
            (_, [Err(error), ..] | [_, Err(error), ..]) => bail!(located(&self.name, error)),
            _ => bail!("{flag} applies to a search of one puzzle, and {} has more", self.name),
        }
    }
}

pub fn located(name: &str, error: &Error) -> String {
    format!("{name}:{}: {error}", error.line().unwrap_or(1))
}

impl Source for Puzzles {
    type Item = Item;
    type Error = anyhow::Error;

    fn read_some(&mut self, items: &mut Vec<Item>) -> Result<bool> {
        if self.peeked.is_empty() && self.has_more {
            let read = self.reader.read_some(items);
            self.has_more = read.with_context(|| format!("cannot read {}", self.name))?;
        }
        items.append(&mut self.peeked);
        self.has_any |= !items.is_empty();
        ensure!(self.has_any || self.has_more, "{} holds no puzzle", self.name);
        Ok(self.has_more)
    }

    fn share_read(&self) -> Option<f64> {
        let mut file = self.file.as_ref()?;
        let (read, size) = (file.stream_position().ok()?, file.metadata().ok()?.len());
        (1..=size).contains(&read).then(|| read as f64 / size as f64)
    }
}

/// Whether the text has more digits and blanks than any file name would.
fn looks_like_a_puzzle(text: &str) -> bool {
    let cells =
        text.bytes().filter(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'_' | b'x' | b'X')).count();
    cells >= 16 && !text.contains(['/', '\\']) && (cells == text.len() || text.len() >= 80)
}
