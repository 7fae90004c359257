//! Tours as text.

use std::io::{self, Write};

use backtrail::Printer;

use super::list::Endings;
use super::{Listing, Tours};
use crate::square::write_list;
use crate::{Format, Square};

/// Writes one of `tours`. Text is the board, with each square's place in the tour, from 1. JSON and
/// CSV list the squares in order.
///
/// ```
/// use backtrail_problems::{Format, Square, knight};
///
/// let mut json = Vec::new();
/// knight::write(Format::Json, &knight::Tours::new(1, 1)?, &[Square::new(0, 0)], &mut json)?;
/// assert_eq!(json, b"[[0,0]]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
///
/// It may panic if a square is off the board.
pub fn write(
    format: Format,
    tours: &Tours,
    tour: &[Square],
    mut out: impl Write,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    if format.has_commas() {
        write_list(format, tour.iter().copied(), &mut bytes)?;
    } else {
        let width = cell_width(tours);
        bytes = blank_board(tours);
        for (place, square) in (1..).zip(tour) {
            let number = square.row * tours.columns + square.column;
            write_flush_right(place, &mut bytes[number * width..][..width - 1]);
        }
    }
    out.write_all(&bytes)
}

/// Prints the solutions of a [`Listing`].
#[derive(Clone, Debug)]
pub struct TourPrinter {
    format: Format,
    template: Option<Template>,
    endings: Endings,
}

impl TourPrinter {
    /// A printer for any board.
    pub fn new(format: Format) -> Self {
        Self { format, template: None, endings: Endings::default() }
    }
}

impl Printer<Listing> for TourPrinter {
    #[inline]
    fn print(&mut self, listing: &Listing, out: &mut Vec<u8>) {
        Template::cached(&mut self.template, self.format, listing.tours())
            .print(listing.path(), out);
    }

    fn print_subtree(
        &mut self,
        listing: &Listing,
        at_most: u64,
        separator: &[u8],
        out: &mut Vec<u8>,
    ) -> Option<u64> {
        let found = self.endings.find(listing, at_most)?;
        let template = Template::cached(&mut self.template, self.format, listing.tours());
        let mut path = listing.path().to_vec();
        let print = |path: &Vec<u16>| {
            out.extend_from_slice(separator);
            template.print(path, out);
        };
        found.for_each(&mut path, |path| path, print);
        Some(found.count())
    }
}

/// The pieces from which every tour of one board is put together.
#[derive(Clone, Debug)]
struct Template {
    format: Format,
    tours: Tours,
    /// As text, the number of each place in a tour. As a list, each square and a comma.
    words: Vec<Vec<u8>>,
    blank_board: Vec<u8>,
}

impl Template {
    #[inline]
    fn cached<'a>(cache: &'a mut Option<Self>, format: Format, tours: &Tours) -> &'a Self {
        cache.take_if(|template| template.tours != *tours);
        cache.get_or_insert_with(|| Self::new(format, tours))
    }

    fn new(format: Format, tours: &Tours) -> Self {
        let word = |index: usize| {
            let mut word = Vec::new();
            if format.has_commas() {
                let square = Square::new(index / tours.columns, index % tours.columns);
                square.write(format, &mut word).expect("writing to memory cannot fail");
                word.push(b',');
            } else {
                word.resize(cell_width(tours) - 1, b' ');
                write_flush_right(index + 1, &mut word);
            }
            word
        };
        let words = (0..tours.rows * tours.columns).map(word).collect();
        Self { format, tours: *tours, words, blank_board: blank_board(tours) }
    }

    #[inline]
    fn print(&self, path: &[u16], out: &mut Vec<u8>) {
        if self.format.has_commas() {
            if self.format.is_json() {
                out.push(b'[');
            }
            for &square in path {
                out.extend_from_slice(&self.words[usize::from(square)]);
            }
            out.pop_if(|last| *last == b',');
            return out.extend_from_slice(self.format.brackets()[1]);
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

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

fn write_flush_right(mut number: usize, field: &mut [u8]) {
    for byte in field.iter_mut().rev().take(digits(number)) {
        *byte = b'0' + (number % 10) as u8;
        number /= 10;
    }
}
