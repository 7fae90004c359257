//! Tours as text.

use std::io::{self, Write};

use backtrail::Printer;

use super::list::Endings;
use super::{Listing, Tours};
use crate::Square;

/// How a tour is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The board, with each square's place in the tour, from 1. Each row ends in a newline.
    Text,
    /// The squares in order, as a JSON array of `[row,column]`, with no newline.
    Json,
    /// The same array, and a newline.
    JsonLines,
}

impl Format {
    /// Writes one of `tours`.
    ///
    /// ```
    /// use backtrail_problems::Square;
    /// use backtrail_problems::knight::{Format, Tours};
    ///
    /// let mut json = Vec::new();
    /// Format::Json.write(&Tours::new(1, 1)?, &[Square::new(0, 0)], &mut json)?;
    /// assert_eq!(json, b"[[0,0]]");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// It may panic if a square is off the board.
    pub fn write(self, tours: &Tours, tour: &[Square], mut out: impl Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        if self == Self::Text {
            let width = cell_width(tours);
            bytes = blank_board(tours);
            for (place, square) in (1..).zip(tour) {
                let number = square.row * tours.columns + square.column;
                write_flush_right(place, &mut bytes[number * width..][..width - 1]);
            }
        } else {
            bytes.push(b'[');
            for &square in tour {
                push_element(square, &mut bytes);
            }
            self.close_array(&mut bytes);
        }
        out.write_all(&bytes)
    }

    fn close_array(self, out: &mut Vec<u8>) {
        out.pop_if(|last| *last == b',');
        out.extend_from_slice(if self == Self::JsonLines { b"]\n" } else { b"]" });
    }
}

/// Prints the solutions of a [`Listing`].
#[derive(Clone, Debug)]
pub struct TourPrinter {
    format: Format,
    phrases: Option<Phrases>,
    endings: Endings,
}

impl TourPrinter {
    /// A printer for any board.
    pub fn new(format: Format) -> Self {
        Self { format, phrases: None, endings: Endings::default() }
    }
}

impl Printer<Listing> for TourPrinter {
    fn print(&mut self, listing: &Listing, out: &mut Vec<u8>) {
        Phrases::cached(&mut self.phrases, self.format, listing.tours()).print(listing.path(), out);
    }

    fn print_subtree(
        &mut self,
        listing: &Listing,
        at_most: u64,
        separator: &[u8],
        out: &mut Vec<u8>,
    ) -> Option<u64> {
        let found = self.endings.find(listing, at_most)?;
        let phrases = Phrases::cached(&mut self.phrases, self.format, listing.tours());
        let mut path = listing.path().to_vec();
        let print = |path: &Vec<u16>| {
            out.extend_from_slice(separator);
            phrases.print(path, out);
        };
        found.spell(&mut path, |path| path, print);
        Some(found.count())
    }
}

/// The pieces from which every tour of one board is put together.
#[derive(Clone, Debug)]
struct Phrases {
    format: Format,
    tours: Tours,
    /// As text, the number of each place in a tour. As JSON, the element for each square.
    words: Vec<Vec<u8>>,
    blank_board: Vec<u8>,
}

impl Phrases {
    fn cached<'a>(cache: &'a mut Option<Self>, format: Format, tours: &Tours) -> &'a Self {
        cache.take_if(|phrases| phrases.tours != *tours);
        cache.get_or_insert_with(|| Self::new(format, tours))
    }

    fn new(format: Format, tours: &Tours) -> Self {
        let word = |index: usize| {
            let mut word = Vec::new();
            if format == Format::Text {
                word.resize(cell_width(tours) - 1, b' ');
                write_flush_right(index + 1, &mut word);
            } else {
                push_element(Square::new(index / tours.columns, index % tours.columns), &mut word);
            }
            word
        };
        let words = (0..tours.rows * tours.columns).map(word).collect();
        Self { format, tours: *tours, words, blank_board: blank_board(tours) }
    }

    fn print(&self, path: &[u16], out: &mut Vec<u8>) {
        if self.format != Format::Text {
            out.push(b'[');
            for &square in path {
                out.extend_from_slice(&self.words[usize::from(square)]);
            }
            return self.format.close_array(out);
        }
        let start = out.len();
        out.extend_from_slice(&self.blank_board);
        let board = &mut out[start..];
        for (&square, word) in path.iter().zip(&self.words) {
            let cell = &mut board[usize::from(square) * (word.len() + 1)..][..word.len()];
            // Boards that can be listed whole have two digits, too few to call `memcpy` for.
            match (cell, &word[..]) {
                ([left, right], &[tens, units]) => (*left, *right) = (tens, units),
                (cell, word) => cell.copy_from_slice(word),
            }
        }
    }
}

/// The bytes of a square as text, with the space or newline after it.
fn cell_width(tours: &Tours) -> usize {
    digits(tours.rows * tours.columns) + 1
}

fn blank_board(tours: &Tours) -> Vec<u8> {
    let mut row = vec![b' '; tours.columns * cell_width(tours) - 1];
    row.push(b'\n');
    row.repeat(tours.rows)
}

fn push_element(square: Square, out: &mut Vec<u8>) {
    out.push(b'[');
    for (number, after) in [(square.row, &b","[..]), (square.column, b"],")] {
        out.resize(out.len() + digits(number), b' ');
        write_flush_right(number, out);
        out.extend_from_slice(after);
    }
}

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

fn write_flush_right(mut number: usize, field: &mut [u8]) {
    for byte in field.iter_mut().rev().take(digits(number)) {
        *byte = b'0' + (number % 10) as u8;
        number /= 10;
    }
}
