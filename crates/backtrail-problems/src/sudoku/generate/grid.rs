//! A random full grid, made without a search. Any change here changes every series.
//!
//! Two rows of one band can swap the cells of a column without harm to any column or box. That
//! repeats a value in each row, so they swap where it was before as well, and so on until the cycle
//! closes. Such a *trade* leaves a valid grid, and seldom an equivalent one. Every trade is as
//! likely as its reverse, so many trades, of rows and of columns, tend to an even spread over all
//! the grids that they can reach.

use crate::random::Random;
use crate::sudoku::Shape;
use crate::sudoku::puzzle::Cells;

const TRADES_PER_CELL: usize = 4;

pub(super) fn random_grid(shape: Shape, random: &mut Random) -> Cells {
    let side = shape.side();
    let mut cells = shuffled_pattern(shape, random);
    for _ in 0..TRADES_PER_CELL * shape.cell_count() {
        if random.below(2) == 0 {
            trade(&mut cells, shape, random, |row, place| row * side + place);
        } else {
            trade(&mut cells, shape.turned(), random, |column, place| place * side + column);
        }
    }
    cells
}

/// A grid whose rows are rotations of each other, with its lines and values in a random order.
fn shuffled_pattern(shape: Shape, random: &mut Random) -> Cells {
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let rows = shuffled_lines(width, height, random);
    let columns = shuffled_lines(height, width, random);
    let values = random.order(side);
    let value_at = |cell: usize| {
        let (row, column) = (rows[cell / side], columns[cell % side]);
        values[(row % height * width + row / height + column) % side] as u8 + 1
    };
    (0..shape.cell_count()).map(value_at).collect()
}

/// An order of the lines that keeps each band together.
fn shuffled_lines(bands: usize, lines: usize, random: &mut Random) -> Vec<usize> {
    let order_of_bands = random.order(bands);
    let lines_of = |band| random.order(lines).into_iter().map(move |line| band * lines + line);
    order_of_bands.into_iter().flat_map(lines_of).collect()
}

/// Makes one trade between rows of a grid of this shape, which may be ours turned.
fn trade(cells: &mut [u8], shape: Shape, random: &mut Random, at: impl Fn(usize, usize) -> usize) {
    let (side, height) = (shape.side(), shape.box_rows());
    let band = random.below(shape.box_columns()) * height;
    let (first, second) = (band + random.below(height), band + random.below(height));
    let mut places = [0; Shape::MAX_SIDE + 1];
    for place in 0..side {
        places[usize::from(cells[at(first, place)])] = place;
    }
    let start = random.below(side);
    let mut place = start;
    loop {
        cells.swap(at(first, place), at(second, place));
        place = places[usize::from(cells[at(first, place)])];
        if place == start {
            return;
        }
    }
}
