//! Packings in pictures and traces.

use std::collections::BTreeSet;

use backtrail::{Label, Picture, Problem, Tone};

use super::{Packing, Puzzle};
use crate::view::Illustrated;

/// The colours that [`Tone::Piece`] cycles through.
const COLOURS: usize = 12;

/// The board with these placements on it, and its layers side by side.
pub fn picture(puzzle: &Puzzle, placed: &[usize]) -> Option<Picture> {
    let [layers, rows, columns] = puzzle.board.size;
    let width = layers * (columns + 1) - 1;
    let mut picture = Picture::new(rows, width)?;
    for at in 0..rows * width {
        picture.write((at / width, at % width), "", Tone::Blocked);
    }
    for (cell, &is_spare) in (0..).zip(&puzzle.board.is_spare) {
        picture.write(square(puzzle, cell), if is_spare { "?" } else { "" }, Tone::Faint);
    }
    let names = short_names(puzzle);
    for placement in placed.iter().map(|&number| &puzzle.placements[number]) {
        let squares = placement.cells.iter().map(|&cell| square(puzzle, cell));
        let mut beside = Vec::new();
        for at in squares.clone().map(|(row, column)| row * width + column) {
            let neighbours = [at.wrapping_sub(width), at.wrapping_sub(1), at + 1, at + width];
            beside.extend(neighbours.iter().filter_map(|&at| picture.tones().get(at)));
        }
        // It has its piece's colour, under a number that no neighbour has, to get its own outline.
        let numbers = ((placement.piece % COLOURS) as u8..=u8::MAX).step_by(COLOURS);
        let tone = numbers.chain(0..=u8::MAX).map(Tone::Piece).find(|tone| !beside.contains(tone));
        for square in squares {
            picture.write(square, &names[placement.piece], tone.unwrap_or(Tone::Chosen));
        }
    }
    Some(picture)
}

fn square(puzzle: &Puzzle, cell: u32) -> (usize, usize) {
    let [layer, row, column] = puzzle.board.cells[cell as usize].map(|at| at as usize);
    (row, layer * (puzzle.board.size[2] + 1) + column)
}

/// More than two characters would stretch the cells, so names are cut if that tells them apart.
fn short_names(puzzle: &Puzzle) -> Vec<String> {
    let short: Vec<String> = puzzle.names().map(|name| name.chars().take(2).collect()).collect();
    let is_clear = short.iter().collect::<BTreeSet<_>>().len() == short.len();
    if is_clear { short } else { puzzle.names().map(str::to_owned).collect() }
}

/// A search of `puzzle` for a trace, and the pieces that are forced before any choice.
pub fn illustrated(puzzle: &Puzzle, packing: Packing) -> (impl Problem<Choice = u32>, Vec<String>) {
    let forced = packing.placed().into_iter().map(|number| name(puzzle, number)).collect();
    let illustrated = Illustrated {
        problem: packing.into(),
        label: |packing: &mut _, choice| Some(label(puzzle, packing, choice)),
        draw: |packing: &Packing| picture(puzzle, &packing.placed()),
    };
    (illustrated, forced)
}

fn name(puzzle: &Puzzle, placement: usize) -> String {
    puzzle.pieces[puzzle.placements[placement].piece].name.to_string()
}

fn label(puzzle: &Puzzle, packing: &mut Packing, choice: u32) -> Label {
    let (is_case, before) = (packing.case().is_none(), packing.placed().len());
    packing.make(choice);
    let mut added = packing.placed().into_iter().skip(before);
    packing.undo(choice);
    let label = if is_case {
        format!("case {}", choice + 1).into()
    } else if let Some(number) = added.next() {
        Label::at(square(puzzle, puzzle.placements[number].cells[0]), name(puzzle, number))
    } else {
        Label::from("skip it")
    };
    let forced = added.map(|number| name(puzzle, number));
    label.forcing(forced).because("some cell or piece has no placement left")
}
