//! Mistakes are reported where they are, and spare the puzzles around them.

use backtrail_problems::sudoku::Alphabet;

use super::*;

#[test]
fn a_faulty_line_is_reported_between_its_neighbours() {
    let cases = [
        (PUZZLE[1..].to_owned(), "2: the grid has 80 cells, expected 81"),
        (format!("{PUZZLE}."), "2: the grid has 82 cells, expected 81"),
        (format!("{} 3", &PUZZLE[1..]), "2: the grid has 80 cells, expected 81"),
        (format!("{},{SOLUTION}", &PUZZLE[1..]), "2: the grid has 80 cells, expected 81"),
        (PUZZLE.replacen('5', "S", 1), "2: 'S' is not a value of a 9x9 grid"),
        ("1..4..1..3..5..3".to_owned(), "2: the value 5 is out of range for a 4x4 grid"),
        ("z".repeat(100_000), "2: the line goes on for over 64 KB"),
    ];
    for (line, message) in cases {
        let other = if line.len() == 16 { "1..4..1..3..4..3" } else { PUZZLE };
        let found = read(format!("{other}\n{line}\n{other}\n"));
        assert!(found[1].starts_with(message), "{found:?}");
        assert_eq!([&found[..1], &found[2..]], [[other]; 2]);
    }
}

#[test]
fn a_faulty_row_is_named_and_spares_the_next_grid() {
    let good = rows(PUZZLE, "");
    for row in 0..9 {
        for (text, length) in [(good[row][1..].to_owned(), 8), (format!("{}.", good[row]), 10)] {
            let mut bad = good.clone();
            bad[row] = text;
            let message = format!("{}: the row has {length} cells, expected 9", row + 1);
            assert_eq!(read([bad, good.clone()].concat().join("\n")), [&message, PUZZLE]);
        }
    }
}

#[test]
fn a_missing_or_extra_row_spares_the_next_grid() {
    let plain = rows(PUZZLE, "").join("\n");
    for grid in [plain.clone() + "\n\n", plain + "\n=====\n", drawn(PUZZLE)] {
        let lines: Vec<_> = grid.lines().collect();
        for row in (0..lines.len()).filter(|&row| lines[row].contains('.')) {
            for copies in [0, 2] {
                let bad = [&lines[..row], &vec![lines[row]; copies], &lines[row + 1..]].concat();
                let found = read(format!("{}\n{grid}", bad.join("\n")));
                assert_eq!(found.last().unwrap(), PUZZLE, "{bad:#?}");
                assert!(found[found.len() - 2].contains("row"), "{found:?}");
            }
        }
    }
}

#[test]
fn a_zero_that_may_be_a_value_asks_for_an_alphabet() {
    let line = format!("0F{}", ".".repeat(254));
    assert!(read(&line)[0].contains("--alphabet 0123456789ABCDEF or --alphabet 123456789ABCDEFG"));
    let reader = Reader::new(line.as_bytes()).alphabet("0123456789abcdef".parse().unwrap());
    assert_eq!(drain(reader)[0].as_ref().unwrap().puzzle.cells()[..3], [1, 16, 0]);
}

#[test]
fn a_grid_in_unknown_symbols_is_not_taken_for_prose() {
    let grid = rows(PUZZLE, "").join("\n").replace('2', "R").replace('5', "S").replace('7', "T");
    assert!(read(grid)[0].starts_with("1: 'R' is not a value"));
}

#[test]
fn a_time_or_a_date_is_a_title() {
    for title in ["10:30", "09:05", "9:05", "10:30:15", "1/5/2024", "01/05/2024"] {
        for puzzle in [PUZZLE.to_owned(), rows(PUZZLE, "").join("\n"), drawn(PUZZLE)] {
            assert_eq!(read(format!("{title}\n{puzzle}\n{title}\n{puzzle}\n")), [PUZZLE; 2]);
        }
    }
    assert_eq!(read("10:04\n00:10\n03:00\n40:03\n"), ["1..4..1..3..4..3"]);
}

#[test]
fn an_array_that_is_closed_too_early_is_reported() {
    let cells = rows(PUZZLE, ",\n").join(",\n").replace('.', "0");
    let (first, rest) = cells.split_at(8);
    let found = read(format!("{PUZZLE}\n[\n{first}]{rest}\n]\n"));
    assert!(found.len() > 1 && found[1].contains(": "), "{found:?}");
}

#[test]
fn a_fixed_shape_fixes_the_size() {
    let outcomes = drain(Reader::new(PUZZLE.as_bytes()).shape(Shape::new(2, 3).unwrap()));
    assert_eq!(outcomes[0].as_ref().unwrap_err().to_string(), "the grid has 81 cells, expected 36");
}

#[test]
fn binary_input_gives_few_errors() {
    let mut junk = vec![0; 1 << 20];
    Rng::with_seed(1).fill(&mut junk);
    assert!((1..20).contains(&read(junk).len()));
}

#[test]
fn parsing_wants_exactly_one_puzzle() {
    assert_eq!("".parse::<Puzzle>().unwrap_err().to_string(), "there is no puzzle");
    assert_eq!(format!("{PUZZLE}\n{PUZZLE}").parse::<Puzzle>().unwrap_err().line(), Some(2));
}

#[test]
fn an_alphabet_is_enough_different_letters_and_digits() {
    for (text, cause) in [("1-9", "'-' cannot be"), ("123", "not 3"), ("Abca", "'a' comes twice")] {
        assert!(text.parse::<Alphabet>().unwrap_err().to_string().contains(cause));
    }
}
