//! Reading and writing Sudoku.

mod damage;
mod faults;
mod layouts;
mod properties;
mod sheets;

use std::io::Read;

use backtrail_problems::Error;
use backtrail_problems::sudoku::{Entry, Puzzle, Reader, Shape};
use fastrand::Rng;

const PUZZLE: &str =
    "2..5.7..1.6..9..3...1..4..7.4..7..1.6..9.2..5..2..5..8.5..8..2.7..1.3..6..3..6..9";
const SOLUTION: &str =
    "234567891567891234891234567345678912678912345912345678456789123789123456123456789";

fn drain(mut reader: Reader<impl Read>) -> Vec<Result<Entry, Error>> {
    let mut outcomes = Vec::new();
    while reader.read_some(&mut outcomes).unwrap() {}
    outcomes
}

/// Each puzzle as a line, and each error as `LINE: MESSAGE`.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let show = |outcome: Result<Entry, Error>| match outcome {
        Ok(entry) => entry.puzzle.to_string(),
        Err(error) => format!("{}: {error}", error.line().unwrap()),
    };
    drain(Reader::new(text.as_ref())).into_iter().map(show).collect()
}

/// The rows of a one-line puzzle, with `between` between their cells.
fn rows(line: &str, between: &str) -> Vec<String> {
    let cells: Vec<_> = line.chars().map(String::from).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(between)).collect()
}

fn drawn(line: &str) -> String {
    let mut text = Vec::new();
    line.parse::<Puzzle>().unwrap().write_grid(Default::default(), &mut text);
    String::from_utf8(text).unwrap()
}

/// A valid grid with about this share of its cells given.
fn random_puzzle(shape: Shape, share: f64, rng: &mut Rng) -> Puzzle {
    let side = shape.side();
    let mut values: Vec<_> = (1..=side as u8).collect();
    rng.shuffle(&mut values);
    let cell = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
        if rng.f64() < share { values[(shift + column) % side] } else { 0 }
    };
    Puzzle::new(shape, &(0..side * side).map(cell).collect::<Vec<_>>()).unwrap()
}

/// `PUZZLE` in many layouts, each of which can be repeated.
fn layouts() -> Vec<String> {
    let zeros = PUZZLE.replace('.', "0");
    let nested = |line: &str| format!("[[{}]]", rows(line, ", ").join("], ["));
    let pretty = |text: String| text.replace(", ", ",\n  ").replace('[', "[\n").replace(']', "\n]");
    let layouts = [
        PUZZLE.to_owned(),
        format!("{zeros},{SOLUTION},27,1.5"),
        format!("{SOLUTION};{PUZZLE}"),
        format!("9f86d081884c7d659a2feaa0c55ad015 {zeros}  2.6"),
        format!("<game data='{zeros}' />"),
        format!(r#"{{"puzzle":"{PUZZLE}","solution":"{SOLUTION}","status":"unique"}}"#),
        format!(r#"{{"id": 1234, "board": {}, "solution": {}}}"#, nested(&zeros), nested(SOLUTION)),
        rows(PUZZLE, "").join(" "),
        rows(PUZZLE, "").join("+"),
        rows(&zeros, ",").join(","),
        rows(PUZZLE, "").join("\n") + "\n",
        format!("Grid 07\n{}", rows(&zeros, "").join("\n")),
        rows(PUZZLE, " ").join("\n\n") + "\n",
        rows(PUZZLE, ",").join("\n").replace('.', "") + "\n",
        rows(PUZZLE, "\t").join("\n").replace('.', "x"),
        rows(&zeros, ";").join(";\n") + ";\n========",
        format!("<grid>\n<row>{}</row>\n</grid>", rows(&zeros, "").join("</row>\n  <row id='2'>")),
        format!("<row cells=\"{}\"/>\n", rows(PUZZLE, "").join("\"/>\n<row cells=\"")),
        format!("<tr><td>{}</td></tr>\n", rows(PUZZLE, "</td><td>").join("</td></tr>\n<tr><td>"))
            .replace('.', ""),
        drawn(PUZZLE),
        drawn(PUZZLE).replace('.', " "),
        drawn(PUZZLE).replace('|', "│").replace('-', "─").replace('+', "┼").replace('.', "·"),
        nested(&zeros),
        nested(&zeros).replace("], ", ".]\n ").replace(", ", ". ").replace("]]", ".]]"),
        format!(
            "int board[][] = {};",
            nested(&zeros).replace("], ", "],\n ").replace('[', "{").replace(']', "}")
        ),
        PUZZLE.replace('.', "~"),
        rows(PUZZLE, " ").join("\n").replace('.', "~") + "\n",
        nested(&zeros).replace('0', "-1"),
        format!("board = {}", nested(&zeros).replace('0', "None").replace("], ", "],\n ")),
        pretty(nested(&zeros).replace('0', "null")),
        pretty(format!("[{}]", rows(&zeros, ", ").join(", "))),
        format!("[\"{}\"]", rows(PUZZLE, "").join("\", \"")),
    ];
    layouts.map(|layout| layout + "\n").into()
}
