//! Writes the exact cover problem of filling a rectangle with the twelve pentominoes.
//!
//! `cargo run -p backtrail-examples --example pentominoes -- 6 10`

use std::collections::BTreeSet;
use std::error::Error;

const PIECES: &str = "F:.##/##./.#. I:##### L:#.../#### N:##../.### P:##/##/#. T:###/.#./.#. \
                      U:###/#.# V:#../#../### W:##./.##/..# X:.#./###/.#. Y:.#../#### Z:#../###/..#";

/// The ways to turn and flip a piece, each moved to the top left corner.
fn orientations(picture: &str) -> BTreeSet<BTreeSet<(i32, i32)>> {
    let mut cells = Vec::new();
    for (line, row) in picture.split('/').zip(0..) {
        cells.extend(line.match_indices('#').map(|(column, _)| (row, column as i32)));
    }
    let orient = |turn: u32| {
        for (row, column) in &mut cells {
            (*row, *column) =
                if turn.is_multiple_of(2) { (*column, *row) } else { (-*row, *column) };
        }
        let (top, left) = cells.iter().fold((5, 5), |(a, b), &(r, c)| (r.min(a), c.min(b)));
        cells.iter().map(|(row, column)| (row - top, column - left)).collect()
    };
    (0..8).map(orient).collect()
}

fn problem(rows: i32, columns: i32) -> String {
    let squares = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let name = |(row, column)| format!(" {row},{column}");
    let pieces = || PIECES.split_whitespace().filter_map(|piece| piece.split_once(':'));

    let mut text =
        format!("| Use each pentomino once, and each square of {rows}x{columns} once.\n");
    text += &pieces().map(|(letter, _)| letter).collect::<Vec<_>>().join(" ");
    text.extend(squares().map(name));
    for (letter, picture) in pieces() {
        for shape in orientations(picture) {
            for (top, left) in squares() {
                let placed = shape.iter().map(|(row, column)| (top + row, left + column));
                if placed.clone().all(|(row, column)| row < rows && column < columns) {
                    text += &format!("\n{letter}{}", placed.map(name).collect::<String>());
                }
            }
        }
    }
    text + "\n"
}

fn main() -> Result<(), Box<dyn Error>> {
    let side = |place| std::env::args().nth(place).ok_or("give the rows and the columns");
    print!("{}", problem(side(1)?.parse()?, side(2)?.parse()?));
    Ok(())
}

#[test]
fn it_writes_the_example() {
    assert!(problem(3, 20).lines().eq(include_str!("pentominoes.dlx").lines()));
}
