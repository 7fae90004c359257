use backtrail_problems::Simd;
use backtrail_problems::sudoku::{Order, Puzzle, Shape, SolutionPrinter, Sudoku};

use crate::harness::{conforms, prints_alike};

/// The first rows of a valid grid, with the cells for which `is_blank` holds cleared.
fn patterned(shape: Shape, rows: usize, is_blank: impl Fn(usize) -> bool) -> Puzzle {
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let value = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        let value = (row % height * width + row / height + column) % side + 1;
        if row < rows && !is_blank(cell) { value as u8 } else { 0 }
    };
    Puzzle::new(shape, &Vec::from_iter((0..side * side).map(value))).unwrap()
}

#[test]
fn small_grids_conform() {
    let (four, six) = (Shape::for_side(4).unwrap(), Shape::for_side(6).unwrap());
    assert_eq!(conforms(&Sudoku::new(&Puzzle::empty(four), Order::Reading)), 288);
    assert_eq!(conforms(&Sudoku::new(&patterned(four, 4, |_| false), Order::Reading)), 1);
    assert_eq!(conforms(&Sudoku::new(&Puzzle::new(four, &[1; 16]).unwrap(), Order::Fewest)), 0);
    let puzzle = patterned(six, 3, |_| false);
    assert_eq!(
        conforms(&Sudoku::new(&puzzle, Order::Fewest)),
        conforms(&Sudoku::new(&puzzle, Order::Reading))
    );
}

#[test]
fn the_kernels_conform_on_every_instruction_set() {
    let puzzle = patterned(Shape::CLASSIC, 7, |cell| cell % 9 < 2);
    let printer = SolutionPrinter::new(|grid: &Puzzle, out: &mut Vec<u8>| out.extend(grid.cells()));
    for simd in Simd::available() {
        assert!(conforms(&Sudoku::new(&puzzle, Order::Fewest).with_simd(simd)).to_u64() > Some(10));
        prints_alike(&Sudoku::new(&puzzle, Order::Reading).with_simd(simd), &printer);
    }
}
