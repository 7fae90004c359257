//! Every way to place each piece.

use std::ops::Range;

use sha2::{Digest, Sha256};

use super::drawing::{Drawing, Piece, Shape};
use super::geometry::{Cell, Flips, orientations};
use crate::Error;
use crate::text::excerpt;

/// The most cells in all the placements together, with one more for each placement.
pub(super) const MOST_ENTRIES: usize = 1 << 22;
/// The most cells that are looked at to find them.
const MOST_STEPS: usize = 1 << 28;

/// A drawing with its placements, which are numbered from 0. A solution is some of those numbers.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) board: Shape,
    pub(super) pieces: Vec<Piece>,
    /// The pieces in the order of their placements, with the numbers of those. Pieces with one copy
    /// and few placements come first, since symmetry is best broken on them.
    pub(super) groups: Vec<(usize, Range<usize>)>,
    pub(super) placements: Vec<Placement>,
    obstacle: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Placement {
    pub piece: usize,
    /// Numbers of the board's cells, ascending.
    pub cells: Vec<u32>,
}

impl Puzzle {
    /// It fails if there are no pieces, or too many placements.
    pub fn new(drawing: Drawing, flips: Flips) -> Result<Self, Error> {
        let Drawing { board, pieces } = drawing;
        if pieces.is_empty() {
            return Err(Error::new("there are no pieces; draw each below a line `piece NAME`"));
        }
        let mut obstacle = wrong_area(&board, &pieces);
        let mut lists =
            if obstacle.is_none() { place(&board, &pieces, flips)? } else { Vec::new() };
        if let Some(piece) = lists.iter().position(Vec::is_empty) {
            obstacle = Some(format!("piece {} fits nowhere", excerpt(&pieces[piece].name)));
            lists.clear();
        }
        lists.sort_by_key(|list| (pieces[list[0].piece].copies > 1, list.len()));
        let (mut groups, mut placements) = (Vec::new(), Vec::new());
        for list in lists {
            groups.push((list[0].piece, placements.len()..placements.len() + list.len()));
            placements.extend(list);
        }
        let mut puzzle = Self { board, pieces, groups, placements, obstacle };
        puzzle.obstacle = puzzle.obstacle.take().or_else(|| puzzle.unreached_cell());
        Ok(puzzle)
    }

    /// Why there is no solution, where that shows without a search.
    pub fn obstacle(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    /// The names of the pieces, in the order in which they were drawn.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().map(|piece| piece.name.as_str())
    }

    /// The board's cells in order: each a row and a column, after its layer if there are several.
    pub fn cells(&self) -> impl Iterator<Item = &[i32]> {
        (0..self.board.cells.len()).map(|cell| self.position(cell))
    }

    /// Each placement, as the numbers of its piece and of its cells.
    pub fn placements(&self) -> impl Iterator<Item = (usize, &[u32])> {
        self.placements.iter().map(|placement| (placement.piece, placement.cells.as_slice()))
    }

    /// A short text that differs whenever the tree or the printed solutions do, for checkpoints.
    pub fn identity(&self) -> String {
        let Shape { size, cells, is_spare } = &self.board;
        let pieces: Vec<_> = self.pieces.iter().map(|piece| (&piece.name, piece.copies)).collect();
        let placements: Vec<_> = self.placements().collect();
        let all = serde_json::to_vec(&(size, cells, is_spare, &pieces, placements));
        let hash = Sha256::digest(all.expect("numbers and strings are JSON"));
        let hash: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
        format!("cells={} pieces={} sha256={hash}", cells.len(), pieces.len())
    }

    pub(super) fn position(&self, cell: usize) -> &[i32] {
        &self.board.cells[cell][usize::from(self.board.size[0] == 1)..]
    }

    /// Puts the placements of a solution in the order of their pieces, and then of their cells.
    pub(super) fn sort(&self, solution: &mut [usize]) {
        solution.sort_unstable_by_key(|&number| (self.placements[number].piece, number));
    }

    fn unreached_cell(&self) -> Option<String> {
        let mut is_settled = self.board.is_spare.clone();
        for &cell in self.placements.iter().flat_map(|placement| &placement.cells) {
            is_settled[cell as usize] = true;
        }
        let cell = is_settled.iter().position(|is_settled| !is_settled)?;
        let [layer, row, column] = self.board.cells[cell];
        let layer = if self.board.size[0] > 1 { format!(" of layer {layer}") } else { "".into() };
        Some(format!("no piece can cover the cell {row},{column}{layer}"))
    }
}

fn wrong_area(board: &Shape, pieces: &[Piece]) -> Option<String> {
    let area: u64 = pieces.iter().map(|it| it.copies as u64 * it.cells.len() as u64).sum();
    let room = board.cells.len() as u64;
    let needed = board.is_spare.iter().filter(|is_spare| !**is_spare).count() as u64;
    let cells = if area == 1 { "cell" } else { "cells" };
    if area > room {
        Some(format!("the pieces have {area} {cells}, and the board only {room}"))
    } else if area < needed {
        Some(format!(
            "the pieces have only {area} {cells}, and the board has {needed} to fill; \
             ? marks a cell that may stay empty"
        ))
    } else {
        None
    }
}

/// The placements of each piece, in order.
fn place(board: &Shape, pieces: &[Piece], flips: Flips) -> Result<Vec<Vec<Placement>>, Error> {
    let size = board.size.map(|side| side as i32);
    let index = |[layer, row, column]: Cell| ((layer * size[1] + row) * size[2] + column) as usize;
    let mut numbers = vec![None; board.size.iter().product()];
    board.cells.iter().zip(0..).for_each(|(&cell, number)| numbers[index(cell)] = Some(number));
    let number_at = |cell: Cell| {
        let is_inside = (0..3).all(|axis| (0..size[axis]).contains(&cell[axis]));
        if is_inside { numbers[index(cell)] } else { None }
    };
    let is_flat = board.cells.iter().all(|cell| cell[0] == board.cells[0][0]);

    let (mut lists, mut entries, mut steps, mut cells) = (Vec::new(), 0, 0, Vec::new());
    for (piece, Piece { cells: drawn, .. }) in pieces.iter().enumerate() {
        let mut list = Vec::new();
        for shape in orientations(drawn, flips, is_flat) {
            let far = [0, 1, 2].map(|axis| shape.iter().map(|it| it[axis]).max().unwrap_or(0));
            for anchor in &board.cells {
                let shift = [0, 1, 2].map(|axis| anchor[axis] - shape[0][axis]);
                let moved = |cell: &Cell| [0, 1, 2].map(|axis| cell[axis] + shift[axis]);
                cells.clear();
                if (0..3).all(|axis| shift[axis] >= 0 && shift[axis] + far[axis] < size[axis]) {
                    cells.extend(shape.iter().map_while(|cell| number_at(moved(cell))));
                }
                steps += cells.len() + 1;
                if cells.len() == shape.len() {
                    entries += cells.len() + 1;
                    list.push(Placement { piece, cells: cells.clone() });
                }
                if entries > MOST_ENTRIES || steps > MOST_STEPS {
                    return Err(Error::new("the pieces have too many placements on this board"));
                }
            }
        }
        list.sort_unstable();
        lists.push(list);
    }
    Ok(lists)
}
