//! Queens in pictures and traces.

use backtrail::{Label, Pattern, Picture, Problem, Tone};

use super::textbook::{Queens, attacks};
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
pub fn illustrated(listing: impl Listing) -> impl Problem<Choice = Square, Solution = Vec<usize>> {
    let board = listing.turned_board().turned_for(listing.order());
    Illustrated { textbook: Queens::new(&board, listing.order()), listing }
}

struct Illustrated<P> {
    textbook: Queens,
    listing: P,
}

impl<P: Listing> Illustrated<P> {
    fn offset(&self, square: Square) -> u32 {
        self.listing.order().square(square.row, square.column).column as u32
    }
}

impl<P: Listing> Problem for Illustrated<P> {
    type Choice = Square;
    type Choices = Vec<Square>;
    type Solution = Vec<usize>;

    fn choices(&self) -> Vec<Square> {
        self.textbook.choices()
    }

    fn is_valid(&self, square: Square) -> bool {
        let offset = self.offset(square);
        self.listing.choices().into_iter().any(|safe| safe == offset)
            && self.listing.is_valid(offset)
    }

    fn make(&mut self, square: Square) {
        self.textbook.make(square);
        self.listing.make(self.offset(square));
    }

    fn undo(&mut self, square: Square) {
        self.textbook.undo(square);
        self.listing.undo(self.offset(square));
    }

    fn is_solution(&self) -> bool {
        self.listing.is_solution()
    }

    fn solution(&self) -> Vec<usize> {
        self.listing.solution()
    }

    fn label(&self, square: Square) -> Option<Label> {
        let label = self.textbook.label(square)?;
        let is_copy = self.textbook.is_valid(square) && !self.is_valid(square);
        let reason = "it leads to no board that is the first of its turned and mirrored images";
        Some(if is_copy { label.because(reason) } else { label })
    }

    fn picture(&self) -> Option<Picture> {
        self.textbook.picture()
    }
}

/// What a trace calls a queen on `square`, with the reason if it cannot stand there.
pub(super) fn label(board: &Board, square: Square, attacker: Option<Square>) -> Label {
    let named = |square: Square| square.label(board.size(), board.size());
    if board.is_banned(square) {
        return named(square).because("the square is banned");
    }
    let Some(queen) = attacker else { return named(square) };
    let line = match (queen.row == square.row, queen.column == square.column) {
        (true, _) => "the row",
        (_, true) => "the column",
        _ => "a diagonal",
    };
    let reason = format!("the queen on {} attacks it along {line}", named(queen).text);
    named(square).because(reason).blaming(queen.pair())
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
