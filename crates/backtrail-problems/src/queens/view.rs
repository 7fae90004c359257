//! Queens in pictures and traces.

use std::ops::Range;

use backtrail::{Label, Pattern, Picture, Problem, Tone};

use super::textbook::attacks;
use super::{Board, Listing};
use crate::Square;

/// Attacked squares are dotted on boards up to this size.
const LARGEST_DOTTED: usize = 32;

/// A solution of `board`, unless that is empty or too large to draw.
pub fn picture(board: &Board, columns: &[usize]) -> Option<Picture> {
    let queens = columns.iter().enumerate().map(|(row, &column)| Square::new(row, column));
    draw(board, &queens.collect::<Vec<_>>())
}

/// Any listing for a trace, such as a distinct one. It tries every square of a line, as the
/// [textbook](super::textbook) does.
pub fn illustrated(listing: impl Listing) -> impl Problem<Choice = u32> {
    Illustrated { board: listing.turned_board().turned_for(listing.order()), listing }
}

struct Illustrated<P> {
    board: Board,
    listing: P,
}

impl<P: Listing> Illustrated<P> {
    fn square(&self, line: usize, offset: u32) -> Square {
        self.listing.order().square(line, offset as usize)
    }
}

impl<P: Listing> Problem for Illustrated<P> {
    type Choice = u32;
    type Choices = Range<u32>;
    type Solution = Vec<usize>;

    fn choices(&self) -> Range<u32> {
        let size = self.board.size();
        0..if self.listing.placed().len() < size { size as u32 } else { 0 }
    }

    fn is_valid(&self, offset: u32) -> bool {
        self.listing.choices().into_iter().any(|safe| safe == offset)
            && self.listing.is_valid(offset)
    }

    fn make(&mut self, offset: u32) {
        self.listing.make(offset);
    }

    fn undo(&mut self, offset: u32) {
        self.listing.undo(offset);
    }

    fn is_solution(&self) -> bool {
        self.listing.is_solution()
    }

    fn solution(&self) -> Vec<usize> {
        self.listing.solution()
    }

    fn label(&self, offset: u32) -> Option<Label> {
        let size = self.board.size();
        Some(self.square(self.listing.placed().len(), offset).label(size, size))
    }

    fn picture(&self) -> Option<Picture> {
        let placed = self.listing.placed().iter().enumerate();
        let queens: Vec<_> = placed.map(|(line, &offset)| self.square(line, offset)).collect();
        draw(&self.board, &queens)
    }
}

pub(super) fn draw(board: &Board, queens: &[Square]) -> Option<Picture> {
    let size = board.size();
    let mut picture = Picture::new(size, size)?;
    picture.set_pattern(Pattern::Chess);
    if queens.len() < size && size <= LARGEST_DOTTED {
        for (row, column) in (0..size * size).map(|cell| (cell / size, cell % size)) {
            if queens.iter().any(|&queen| attacks(queen, Square::new(row, column))) {
                picture.write((row, column), "·", Tone::Faint);
            }
        }
    }
    queens.iter().for_each(|queen| picture.write(queen.pair(), "♛", Tone::Chosen));
    board.fixed().for_each(|queen| picture.write(queen.pair(), "♛", Tone::Given));
    board.banned().for_each(|square| picture.write(square.pair(), "", Tone::Blocked));
    Some(picture)
}
