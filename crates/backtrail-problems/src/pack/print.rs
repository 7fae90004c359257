//! A solution as text, JSON or CSV.

use unicode_width::UnicodeWidthStr;

use super::Puzzle;
use crate::Format;
use crate::text::csv_field;

/// Appends a solution, which is the numbers of its placements.
pub fn write(format: Format, puzzle: &Puzzle, solution: &[usize], out: &mut Vec<u8>) {
    if !format.has_commas() {
        return draw(puzzle, solution, out);
    }
    let fields: Vec<_> = if format.is_json() {
        solution.iter().map(|&number| json(puzzle, number)).collect()
    } else {
        let (labels, owners) = labelled(puzzle, solution);
        let field = |at: usize| csv_field(&labels[at], false);
        owners.into_iter().map(|owner| owner.map(field).unwrap_or_default()).collect()
    };
    let [open, close] = format.brackets();
    out.extend([open, fields.join(",").as_bytes(), close].concat());
}

fn json(puzzle: &Puzzle, number: usize) -> String {
    let placement = &puzzle.placements[number];
    let name = serde_json::Value::from(puzzle.pieces[placement.piece].name.as_str());
    let cells = placement.cells.iter().map(|&cell| puzzle.position(cell as usize));
    format!(r#"{{"piece":{name},"cells":{}}}"#, cells.collect::<serde_json::Value>())
}

/// A label for each placement, such as `L:2` for a second copy, and which one covers each cell.
fn labelled(puzzle: &Puzzle, solution: &[usize]) -> (Vec<String>, Vec<Option<usize>>) {
    let (mut labels, mut owners) = (Vec::new(), vec![None; puzzle.board.cells.len()]);
    let mut used = vec![0; puzzle.pieces.len()];
    for placement in solution.iter().map(|&number| &puzzle.placements[number]) {
        placement.cells.iter().for_each(|&cell| owners[cell as usize] = Some(labels.len()));
        used[placement.piece] += 1;
        let piece = &puzzle.pieces[placement.piece];
        labels.push(match piece.copies {
            1 => piece.name.clone(),
            _ => format!("{}:{}", piece.name, used[placement.piece]),
        });
    }
    (labels, owners)
}

fn draw(puzzle: &Puzzle, solution: &[usize], out: &mut Vec<u8>) {
    let ((labels, owners), [layers, rows, columns]) =
        (labelled(puzzle, solution), puzzle.board.size);
    let width = labels.iter().map(|label| label.width()).max().unwrap_or(0).max(1);
    let mut grid = vec!["."; rows * layers * columns];
    for (cell, owner) in puzzle.board.cells.iter().zip(owners) {
        let [layer, row, column] = cell.map(|at| at as usize);
        grid[(row * layers + layer) * columns + column] = owner.map_or("?", |at| &labels[at]);
    }
    for row in grid.chunks(layers * columns) {
        let mut padding = 0;
        for (at, label) in row.iter().enumerate() {
            out.resize(out.len() + padding, b' ');
            if at > 0 && at % columns == 0 {
                out.extend(b"| ");
            }
            out.extend(label.as_bytes());
            padding = width - label.width() + 1;
        }
        out.push(b'\n');
    }
}
