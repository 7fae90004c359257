//! Solutions as text.

use std::io::{self, BufWriter, Write};

use backtrail::Printer;

use super::Listing;

/// How a solution is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of `.` and `Q`, each ending in a newline.
    Text,
    /// The same rows as a JSON array of strings, with no newline.
    Json,
    /// The same array, and a newline.
    JsonLines,
    /// The column of each row's queen, from 0, with spaces between and a newline after.
    Columns,
}

impl Format {
    /// Writes one solution, buffered, holding no more than a row in memory.
    ///
    /// ```
    /// use backtrail_problems::queens::Format;
    ///
    /// let mut json = Vec::new();
    /// Format::Json.write(&[1, 3, 0, 2], &mut json)?;
    /// assert_eq!(json, br#"[".Q..","...Q","Q...","..Q."]"#);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn write(self, columns: &[usize], out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let [open, between, close] = self.punctuation(columns.len());
        let mut squares = Vec::new();
        out.write_all(open)?;
        for (row, &column) in columns.iter().enumerate() {
            if row > 0 {
                out.write_all(between)?;
            }
            if self == Self::Columns {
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
    fn punctuation(self, size: usize) -> [&'static [u8]; 3] {
        match (self, size) {
            (Self::Text, 0) => [b"", b"", b""],
            (Self::Text, _) => [b"", b"\n", b"\n"],
            (Self::Json, 0) => [b"[", b"", b"]"],
            (Self::Json, _) => [b"[\"", b"\",\"", b"\"]"],
            (Self::JsonLines, 0) => [b"[", b"", b"]\n"],
            (Self::JsonLines, _) => [b"[\"", b"\",\"", b"\"]\n"],
            (Self::Columns, _) => [b"", b" ", b"\n"],
        }
    }
}

/// Prints the solutions of any [`Listing`]. It allocates for its first board only.
#[derive(Clone, Debug)]
pub struct BoardPrinter {
    format: Format,
    /// The size that `blank` and `numbers` are made for.
    size: Option<usize>,
    /// A whole board with no queens, to copy and then mark.
    blank: Vec<u8>,
    /// Each column's number and a space, padded so that it is copied as one word, and its length.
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
        let [open, between, close] = self.format.punctuation(size);
        self.size = Some(size);
        self.blank = [open, &vec![vec![b'.'; size]; size].join(between), close].concat();
        self.numbers = (0..size).map(padded_number).collect();
    }

    fn print_squares(&self, out: &mut Vec<u8>) {
        let [open, between, _] = self.format.punctuation(self.columns.len());
        let (start, stride) = (out.len() + open.len(), self.columns.len() + between.len());
        out.extend_from_slice(&self.blank);
        let squares = &mut out[start..];
        for (row, &column) in self.columns.iter().enumerate() {
            squares[row * stride + column] = b'Q';
        }
    }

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
    fn print(&mut self, problem: &P, out: &mut Vec<u8>) {
        problem.copy_solution(&mut self.columns);
        if self.size != Some(self.columns.len()) {
            self.prepare(self.columns.len());
        }
        match self.format {
            Format::Text | Format::Json | Format::JsonLines => self.print_squares(out),
            Format::Columns => self.print_numbers(out),
        }
    }
}

fn padded_number(number: usize) -> ([u8; 8], usize) {
    let digits = number.to_string();
    let mut padded = [b' '; 8];
    padded[..digits.len()].copy_from_slice(digits.as_bytes());
    (padded, digits.len() + 1)
}
