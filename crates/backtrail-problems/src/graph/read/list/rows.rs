//! The text of a list into rows of cells.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord};

use super::words;
use crate::Error;
use crate::graph::read::filled_lines;
use crate::table::{SAMPLE, SEPARATORS, declared_separator};

/// What may stand between the ends of an edge that leads one way, and of one that leads both ways.
pub(super) const ARROWS: &[&str] = &["->", "→", "=>", "-->"];
pub(super) const LINES: &[&str] = &["-", "--", "<->"];

/// The cells of all rows, end to end, so that a cell costs no allocation.
pub(super) struct Cells {
    pub separator: u8,
    /// Whether the rows are written `a: b c`.
    pub has_colons: bool,
    /// Whether an edge is written `a -> b`.
    pub has_arrows: bool,
    /// The first line such as `#a,b`, which was left out as a comment.
    pub hashtag_line: Option<usize>,
    fields: StringRecord,
    spans: Vec<Span>,
}

#[derive(Clone, Copy)]
struct Span {
    line: usize,
    start: usize,
    len: usize,
    has_attributes: bool,
    is_two_way: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    fields: &'a StringRecord,
    span: &'a Span,
}

impl Cells {
    pub fn split(text: &str) -> Result<Self, Error> {
        let declared = declared_separator(text);
        let text = declared.map_or(text, |(_, rest)| rest);
        let lines = || filled_lines(text).filter(|(line, _)| !is_comment(line) && !is_ruled(line));
        let sample: Vec<_> = lines().take(SAMPLE).map(|(line, _)| line).collect();
        let has_colons = words::have_heads(&sample);
        let separator = declared.map_or_else(|| words::separator(&sample), |(mark, _)| mark);
        let (fields, spans) = (StringRecord::new(), Vec::new());
        let mut this =
            Self { separator, has_colons, has_arrows: false, hashtag_line: None, fields, spans };
        if separator != b' ' && !has_colons {
            this.read_csv(text)?;
            this.drop_margin();
            return Ok(this);
        }
        let mut cells = Vec::new();
        for (mut row, line) in lines() {
            cells.clear();
            if has_colons && let Some((head, rest)) = words::head(row) {
                cells.push(head.into());
                row = rest;
            }
            if has_colons && row.contains(',') {
                cells.extend(row.split(',').map(|cell| words::unquoted(cell).into()));
            } else {
                words::split(row, &mut cells).map_err(|error| error.at(line))?;
            }
            this.add(&mut cells, line);
        }
        Ok(this)
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        self.spans.iter().map(|span| Row { fields: &self.fields, span }).collect()
    }

    fn read_csv(&mut self, text: &str) -> Result<(), Error> {
        // Comments go first, as a quote in one would take in the rows below.
        let (mut kept, mut numbers) = (String::new(), Vec::new());
        let is_hashtag =
            |cell: &str| cell.starts_with('#') && cell[1..].starts_with(char::is_alphanumeric);

        for (row, line) in crate::text::lines(text).map(crate::text::without_bom).zip(1..) {
            if is_hashtag(row) && row.contains(char::from(self.separator)) {
                self.hashtag_line.get_or_insert(line);
            } else if !row.trim().is_empty() && !is_comment(row.trim()) && !is_ruled(row) {
                let uncommented = row.split_once(" # ").filter(|(row, _)| !row.contains('"'));
                kept.extend([uncommented.map_or(row, |(row, _)| row), "\n"]);
                numbers.push(line);
            }
        }
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.separator);
        let (mut reader, mut record) = (builder.from_reader(kept.as_bytes()), StringRecord::new());
        // Text in memory, with rows of any length, gives the reader nothing to fail on.
        while reader.read_record(&mut record).unwrap_or(false) {
            let (index, start) = record.position().map_or((0, 0), |it| (it.line() - 1, it.byte()));
            let line = numbers[index as usize];
            let raw = &kept[start as usize..reader.position().byte() as usize];
            let spans_lines = |cell: &str| cell.contains('\n');
            if spans_lines(record.as_slice())
                && (raw.matches('"').count() % 2 == 1 || record.iter().take(2).any(spans_lines))
            {
                return Err(words::unclosed_quote().at(line));
            }
            if let Some(line) = self.hashtag_line.filter(|_| record.iter().take(2).any(is_hashtag))
            {
                let message = "this line could be a comment or an edge: \
                               remove it, or put its first name in quotes";
                return Err(Error::new(message).at(line));
            }
            let mut cells = words::joined(&record, self.separator);
            // networkx does not quote its attributes, whatever the separator.
            if cells.len() > 3 && cells[2].starts_with('{') && raw.trim_end().ends_with('}') {
                cells.truncate(2);
                cells.extend(raw.find('{').map(|at| raw[at..].trim_end().into()));
            }
            self.add(&mut cells, line);
        }
        Ok(())
    }

    fn add(&mut self, cells: &mut Vec<Cow<str>>, line: usize) {
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let is_two_way = cells.len() > 2 && LINES.contains(&&*cells[1]);
        if is_two_way || (cells.len() > 2 && ARROWS.contains(&&*cells[1])) {
            self.has_arrows |= !is_two_way;
            cells.remove(1);
        }
        let has_attributes =
            matches!(&cells[..], [_, .., last] if last.starts_with('{') && last.ends_with('}'));
        if !cells.is_empty() {
            let (start, len) = (self.fields.len(), cells.len() - usize::from(has_attributes));
            self.spans.push(Span { line, start, len, has_attributes, is_two_way });
            cells.iter().for_each(|cell| self.fields.push_field(cell));
        }
    }

    /// Leaves out the empty columns at the left.
    fn drop_margin(&mut self) {
        let is_empty = |&at: &usize| self.fields[at].is_empty();
        let margin = |span: &Span| (span.start..span.start + span.len).take_while(is_empty).count();
        let margin = self.spans.iter().map(margin).min().unwrap_or(0);
        for span in &mut self.spans {
            (span.start, span.len) = (span.start + margin, span.len - margin);
        }
    }
}

impl<'a> Row<'a> {
    pub fn line(self) -> usize {
        self.span.line
    }

    /// The number of its cells, up to the last that is filled, and without its attributes.
    pub fn len(self) -> usize {
        self.span.len
    }

    /// Whether it is written `a -- b` or `a <-> b`.
    pub fn is_two_way(self) -> bool {
        self.span.is_two_way
    }

    /// A cell, which is empty past the end.
    pub fn cell(self, column: usize) -> &'a str {
        if column < self.len() { &self.fields[self.span.start + column] } else { "" }
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(move |column| self.cell(column))
    }

    /// The dictionary that networkx writes after an edge.
    pub fn attributes(self) -> Option<&'a str> {
        self.span.has_attributes.then(|| &self.fields[self.span.start + self.len()])
    }
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//") || line.starts_with("```")
}

/// Whether a line is like `-----`, or Markdown's `|---|:--|`.
fn is_ruled(line: &str) -> bool {
    line.chars().all(|mark| "-=+:".contains(mark) || SEPARATORS.contains(&mark))
        && (line.contains("---") || line.contains("==="))
}
