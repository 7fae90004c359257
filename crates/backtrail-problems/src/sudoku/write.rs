//! A puzzle as a line, or as a drawn grid.

use std::fmt;

use super::{Alphabet, Puzzle};

impl Puzzle {
    /// Appends one character a cell, with `.` for a blank and no newline.
    ///
    /// The default alphabet stands in for decimal numbers, and for one with too few symbols.
    #[inline]
    pub fn write_line(&self, alphabet: Alphabet, out: &mut Vec<u8>) {
        match <&[u8; 81]>::try_from(self.cells()) {
            // A fixed length and no table, so that this compiles to a few vector operations.
            Ok(cells) if alphabet.starts_with_digits() => {
                let mut line = [0; 81];
                for (symbol, &value) in line.iter_mut().zip(cells) {
                    *symbol = if value == 0 { b'.' } else { b'0' + value };
                }
                out.extend_from_slice(&line);
            }
            _ => out.extend(self.symbols(&alphabet)),
        }
    }

    /// Appends the grid with borders around its boxes, and a final newline.
    ///
    /// ```
    /// use backtrail_problems::sudoku::{Alphabet, Puzzle};
    ///
    /// let mut text = Vec::new();
    /// "1..4..1..3..4..3".parse::<Puzzle>().unwrap().write_grid(Alphabet::default(), &mut text);
    /// assert!(text.starts_with(b"+-----+-----+\n| 1 . | . 4 |\n"));
    /// ```
    pub fn write_grid(&self, alphabet: Alphabet, out: &mut Vec<u8>) {
        let shape = self.shape();
        let width = if alphabet.is_decimal() && shape.side() > 9 { 2 } else { 1 };
        let dashes = "-".repeat(shape.box_columns() * (width + 1) + 1);
        let border = format!("+{dashes}").repeat(shape.box_rows()) + "+\n";

        out.extend_from_slice(border.as_bytes());
        for (cell, (&value, symbol)) in self.cells().iter().zip(self.symbols(&alphabet)).enumerate()
        {
            if cell % shape.side() == 0 {
                out.push(b'|');
            }
            match (width, value) {
                (1, _) => out.extend([b' ', symbol]),
                (_, ..10) => out.extend([b' ', b' ', symbol]),
                _ => out.extend([b' ', b'0' + value / 10, b'0' + value % 10]),
            }
            let ends = |length| (cell + 1).is_multiple_of(length);
            if ends(shape.box_columns()) {
                out.extend_from_slice(b" |");
            }
            if ends(shape.side()) {
                out.push(b'\n');
            }
            if ends(shape.side() * shape.box_rows()) {
                out.extend_from_slice(border.as_bytes());
            }
        }
    }

    fn symbols(&self, alphabet: &Alphabet) -> impl Iterator<Item = u8> {
        let side = self.shape().side();
        let symbols = alphabet.symbols(side).or(Alphabet::USUAL.symbols(side)).unwrap_or_default();
        self.cells().iter().map(|&value| match value {
            0 => b'.',
            _ => symbols[usize::from(value) - 1],
        })
    }
}

impl fmt::Display for Puzzle {
    /// One line in the default alphabet.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.symbols(&Alphabet::USUAL).map(char::from).collect::<String>())
    }
}
