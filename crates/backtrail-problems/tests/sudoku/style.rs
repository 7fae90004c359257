//! Answers as they are written.

use backtrail_problems::Format;
use backtrail_problems::sudoku::{Alphabet, Puzzle, Style};

const PUZZLE: &str = "1..4..1..3..4..3";
const SOLUTION: &str = "1234341223414123";

fn written(format: Format, is_grid: bool, solutions: u64) -> String {
    let [puzzle, solution] = [PUZZLE, SOLUTION].map(|line| line.parse::<Puzzle>().unwrap());
    let (style, mut out) = (Style::new(format, Alphabet::USUAL, is_grid), Vec::new());
    style.write(&puzzle, (solutions > 0).then_some(&solution), solutions, &mut out);
    String::from_utf8(out).unwrap()
}

#[test]
fn only_text_draws_a_grid() {
    assert!(written(Format::Text, true, 1).starts_with("+-----+-----+\n| 1 2 | 3 4 |\n"));
    assert_eq!(written(Format::Text, false, 1), format!("{SOLUTION}\n"));
    assert_eq!(written(Format::Line, true, 1), format!("{SOLUTION}\n"));
    assert_eq!(written(Format::Line, true, 0), "no solution\n");
}

#[test]
fn a_record_has_the_puzzle_a_solution_and_the_status() {
    assert_eq!(written(Format::Csv, true, 2), format!("{PUZZLE},{SOLUTION},multiple\n"));
    assert_eq!(written(Format::Csv, false, 0), format!("{PUZZLE},,none\n"));
    let unique = format!(r#"{{"puzzle":"{PUZZLE}","solution":"{SOLUTION}","status":"unique"}}"#);
    assert_eq!(written(Format::Json, true, 1), unique);
    let none = format!(r#"{{"puzzle":"{PUZZLE}","solution":null,"status":"none"}}"#);
    assert_eq!(written(Format::JsonLines, false, 0), none + "\n");
}
