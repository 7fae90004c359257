//! The ways people write puzzles.

use super::*;

#[test]
fn every_layout_reads_with_every_line_ending() {
    for layout in layouts() {
        for ending in ["\n", "\r\n", "\r"] {
            assert_eq!(read(layout.repeat(3).replace('\n', ending)), [PUZZLE; 3], "{layout}");
        }
        assert_eq!(
            read(format!("\u{feff}{}", layout.trim_end()).repeat(2)),
            [PUZZLE; 2],
            "{layout}"
        );
    }
}

#[test]
fn any_usual_blank_is_blank_even_in_empty_rows() {
    let sparse = format!("{0}{1}{0}{2}", ".".repeat(9), &PUZZLE[9..36], &PUZZLE[45..]);
    for blank in ["0", "_", "X", "x", "*", "-", "?", "~"] {
        let line = sparse.replace('.', blank);
        for text in [rows(&line, "").join("\n"), rows(&line, " ").join("\n"), line] {
            assert_eq!(read(&text), [sparse.as_str()], "{text}");
        }
    }
}

#[test]
fn titles_counts_and_column_numbers_are_not_puzzles() {
    let titles = ["1465", "49151", "Top95 of 2006", "2006-08-03", "GRID 01", "quizzes,solutions"];
    for title in titles.into_iter().chain(["9 9", "[easy]", "---------", "Collection20110626"]) {
        for body in [PUZZLE.to_owned(), rows(PUZZLE, "").join("\n"), drawn(PUZZLE)] {
            assert_eq!(read(format!("{title}\n{body}")), [PUZZLE], "{title}\n{body}");
        }
    }
    let labelled = |labels: &str| -> String {
        let rows = labels.chars().zip(rows(PUZZLE, " "));
        rows.map(|(label, row)| format!("{label} | {row}\n")).collect()
    };
    let plain = rows(PUZZLE, " ").join("\n") + "\n";
    for body in [plain, drawn(PUZZLE), labelled("123456789"), labelled("ABCDEFGHI")] {
        let text = format!("  1 2 3 4 5 6 7 8 9\n{body}\n");
        assert_eq!(read(text.repeat(2)), [PUZZLE; 2], "{text}");
    }
}

#[test]
fn a_complete_grid_is_a_puzzle_unless_it_is_beside_one() {
    assert_eq!(read(format!("{PUZZLE}\n{SOLUTION}\n")), [PUZZLE, SOLUTION]);
    assert_eq!(read(format!("{SOLUTION},{SOLUTION}\n")), [SOLUTION]);
    assert_eq!(read(format!("{PUZZLE},{PUZZLE}\n")), [PUZZLE; 2]);
}

#[test]
fn a_labelled_solution_after_a_puzzle_is_left_out() {
    let solutions = [
        format!("Solution:\n{}", rows(SOLUTION, "").join("\n")),
        format!("Solution 1\n\n{}", drawn(SOLUTION)),
        format!("Answer:\n{SOLUTION}"),
        format!("  solution: {SOLUTION}"),
        format!("solution:{SOLUTION}"),
        format!("solution = \"{SOLUTION}\""),
        format!("solved = [[{}]]", rows(SOLUTION, ", ").join("], [")),
    ];
    for solution in solutions {
        for puzzle in [PUZZLE.to_owned(), drawn(PUZZLE)] {
            let text = format!("{puzzle}\n{solution}\n").repeat(2) + SOLUTION;
            assert_eq!(read(&text), [PUZZLE, PUZZLE, SOLUTION], "{text}");
        }
        assert_eq!(read(solution), [SOLUTION]);
    }
}

#[test]
fn a_mention_of_solutions_hides_no_puzzle() {
    assert_eq!(read(format!("{PUZZLE}\nSolution:\n{PUZZLE}\n")), [PUZZLE; 2]);
    for note in ["Solutions: 1", "Solution:\nPuzzle 2", "solution,puzzle"] {
        assert_eq!(read(format!("{PUZZLE}\n{note}\n{SOLUTION}\n")), [PUZZLE, SOLUTION]);
    }
}

#[test]
fn a_rule_as_long_as_a_grid_is_not_an_empty_grid() {
    for rule in ["-", "*", "~", "- "].map(|symbol| symbol.repeat(81)) {
        assert_eq!(read(format!("{rule}\n{PUZZLE}\n{rule}\n")), [PUZZLE]);
    }
}

#[test]
fn rows_may_be_named() {
    for line in [PUZZLE.to_owned(), PUZZLE.replace('.', "0")] {
        let named =
            rows(&line, "").into_iter().zip(1..).map(|(row, n)| format!("Row {n}: {row}\n"));
        assert_eq!(read(named.collect::<String>() + PUZZLE), [PUZZLE; 2]);
    }
}

#[test]
fn only_the_puzzle_section_holds_a_puzzle() {
    let grid = rows(PUZZLE, "").join("\n");
    assert_eq!(read(format!("[Puzzle]\n{grid}\n[Notes]\n{grid}\n{PUZZLE}\n")), [PUZZLE]);
}

#[test]
fn lines_of_16_cells_are_puzzles_or_rows_as_their_values_say() {
    let tiny = "1..4..1..3..4..3";
    assert_eq!(read(format!("{tiny}\n").repeat(16)), [tiny; 16]);
    let large = random_puzzle(Shape::new(4, 4).unwrap(), 0.3, &mut Rng::with_seed(1)).to_string();
    let large = format!(".1..2...........{}", &large[16..]);
    assert_eq!(read(rows(&large, "").join("\n").to_lowercase()), [large]);
    assert!(read("1...............\n".repeat(16))[0].contains("--box"));
}

#[test]
fn boxes_are_turned_where_only_that_avoids_a_clash() {
    let tall = Shape::new(3, 2).unwrap();
    let line = random_puzzle(tall, 1.0, &mut Rng::with_seed(1)).to_string();
    let entry = drain(Reader::new(line.as_bytes())).remove(0).unwrap();
    assert!(entry.is_turned && entry.puzzle.shape() == tall);
}

#[test]
fn an_entry_says_where_it_starts_and_whether_it_is_a_grid() {
    let text = format!("# Two\n{PUZZLE}\n{}[\n\"{PUZZLE}\",\n\"{PUZZLE}\"\n]", drawn(PUZZLE));
    let entries = drain(Reader::new(text.as_bytes())).into_iter().map(Result::unwrap);
    let places: Vec<_> = entries.map(|entry| (entry.line, entry.is_grid)).collect();
    assert_eq!(places, [(2, false), (4, true), (17, false), (18, false)]);
}

#[test]
fn thousands_of_puzzles_may_share_a_line() {
    let record = format!(r#"{{"puzzle":"{PUZZLE}","solution":null,"status":"none"}},"#);
    let game = format!("<game data='{PUZZLE}'/>");
    for item in [record, game, format!("\"{PUZZLE}\","), format!("{PUZZLE} {SOLUTION} ")] {
        assert_eq!(read(item.repeat(2000)), [PUZZLE; 2000], "{item}");
        assert_eq!(read(format!("[{}]", item.repeat(2000))), [PUZZLE; 2000], "{item}");
    }
}

#[test]
fn a_puzzle_is_answered_without_waiting_for_more_input() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("the reader waited");
        }
    }
    for layout in layouts().into_iter().chain(["1..4..1..3..4..3\n\n".to_owned()]) {
        // Only what follows a grid shows that it has no more rows.
        let layout = if layout.lines().count() > 1 { layout + "\n" } else { layout };
        let mut outcomes = Vec::new();
        assert!(Reader::new(layout.as_bytes().chain(Stalled)).read_some(&mut outcomes).unwrap());
    }
}
