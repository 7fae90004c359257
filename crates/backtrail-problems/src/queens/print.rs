//! Solutions as text.

use std::io::{self, BufWriter, Write};

use backtrail::Printer;

use super::Listing;
use crate::Format;

/// Writes one solution: rows of `.` and `Q` as text or JSON, or the column of each row's queen as
/// columns or CSV. It is buffered, and holds no more than a row in memory.
///
/// ```
/// use backtrail_problems::{Format, queens};
///
/// let mut json = Vec::new();
/// queens::write(Format::Json, &[1, 3, 0, 2], &mut json)?;
/// assert_eq!(json, br#"[".Q..","...Q","Q...","..Q."]"#);
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write(format: Format, columns: &[usize], out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let [open, between, close] = punctuation(format, columns.len());
    let mut squares = Vec::new();
    out.write_all(open)?;
    for (row, &column) in columns.iter().enumerate() {
        if row > 0 {
            out.write_all(between)?;
        }
        if has_numbers(format) {
            write!(out, "{column}")?;
        } else {
            squares.clear();
            squares.extend((0..columns.len()).map(|at| if at == column { b'Q' } else { b'.' }));
            out.write_all(&squares)?;
        }
    }
    out.write_all(close)?;
    out.flush()
}

/// What goes before, between and after the rows.
#[inline]
fn punctuation(format: Format, size: usize) -> [&'static [u8]; 3] {
    match (format, size) {
        (Format::Json, 0) => [b"[", b"", b"]"],
        (Format::Json, _) => [b"[\"", b"\",\"", b"\"]"],
        (Format::JsonLines, 0) => [b"[", b"", b"]\n"],
        (Format::JsonLines, _) => [b"[\"", b"\",\"", b"\"]\n"],
        (Format::Columns, _) => [b"", b" ", b"\n"],
        (Format::Csv, _) => [b"", b",", b"\n"],
        (_, 0) => [b"", b"", b""],
        _ => [b"", b"\n", b"\n"],
    }
}

#[inline]
fn has_numbers(format: Format) -> bool {
    matches!(format, Format::Columns | Format::Csv)
}

/// Prints the solutions of any [`Listing`]. It allocates for its first board only.
#[derive(Clone, Debug)]
pub struct BoardPrinter {
    format: Format,
    /// The size that `blank` and `numbers` are made for.
    size: Option<usize>,
    /// A whole board with no queens, to copy and then mark.
    blank: Vec<u8>,
    /// Each column's number and separator, padded so that it is copied as one word, and its length.
    numbers: Vec<([u8; 8], usize)>,
    columns: Vec<usize>,
}

impl BoardPrinter {
    /// A printer in this format.
    pub fn new(format: Format) -> Self {
        Self { format, size: None, blank: Vec::new(), numbers: Vec::new(), columns: Vec::new() }
    }

    #[cold]
    fn prepare(&mut self, size: usize) {
        let [open, between, close] = punctuation(self.format, size);
        self.size = Some(size);
        self.blank = [open, &vec![vec![b'.'; size]; size].join(between), close].concat();
        self.numbers = (0..size).map(|number| padded(number, between)).collect();
    }

    #[inline]
    fn print_squares(&self, out: &mut Vec<u8>) {
        let [open, between, _] = punctuation(self.format, self.columns.len());
        let (start, stride) = (out.len() + open.len(), self.columns.len() + between.len());
        out.extend_from_slice(&self.blank);
        let squares = &mut out[start..];
        for (row, &column) in self.columns.iter().enumerate() {
            squares[row * stride + column] = b'Q';
        }
    }

    #[inline]
    fn print_numbers(&self, out: &mut Vec<u8>) {
        for &column in &self.columns {
            let (padded, len) = self.numbers[column];
            let end = out.len() + len;
            out.extend_from_slice(&padded);
            out.truncate(end);
        }
        if !self.columns.is_empty() {
            out.pop();
        }
        out.push(b'\n');
    }
}

impl<P: Listing> Printer<P> for BoardPrinter {
    #[inline]
    fn print(&mut self, problem: &P, out: &mut Vec<u8>) {
        problem.copy_solution(&mut self.columns);
        if self.size != Some(self.columns.len()) {
            self.prepare(self.columns.len());
        }
        if has_numbers(self.format) { self.print_numbers(out) } else { self.print_squares(out) }
    }
}

fn padded(number: usize, separator: &[u8]) -> ([u8; 8], usize) {
    let text = [number.to_string().as_bytes(), separator].concat();
    (std::array::from_fn(|at| text.get(at).copied().unwrap_or_default()), text.len())
}
