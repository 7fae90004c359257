//! A damaged puzzle is reported, and never dropped, merged or replaced by its solution.

use super::*;

const TINY: &str = "1..4..1..3..4..3";

/// The error for a line between two good puzzles.
fn error_for(line: &str) -> String {
    let found = read(format!("{PUZZLE}\n{line}\n{PUZZLE}\n"));
    assert!(found.len() == 3 && found[0] == PUZZLE && found[2] == PUZZLE, "{line}: {found:?}");
    found[1].clone()
}

#[test]
fn a_very_short_row_is_a_bad_row() {
    for line in [TINY.to_owned(), TINY.replace('.', "0")] {
        let good = rows(&line, "");
        let shortened = |row: usize| {
            let mut bad = good.clone();
            bad[row].pop();
            bad.join("\n")
        };
        let error = |row: usize| format!("{}: the row has 3 cells, expected 4", row + 1);
        for first in 0..4 {
            let text = format!("{}\n\n{}\n", shortened(first), good.join("\n"));
            assert_eq!(read(text), [&error(first), TINY]);
            for second in 0..4 {
                let text = format!("{}\n\n{}\n", shortened(first), shortened(second));
                assert_eq!(read(text), [error(first), error(5 + second)]);
            }
        }
    }
}

#[test]
fn rows_left_over_from_a_broken_grid_do_not_join_the_next() {
    for (line, band) in [(TINY, 4), (PUZZLE, 9), (PUZZLE, 3)] {
        let good = rows(&line.replace('.', "0"), "");
        let show = |rows: &[String]| {
            rows.chunks(band).map(|band| band.join("\n") + "\n\n").collect::<String>() + "\n"
        };
        // Without its first row, a grid is merely short.
        for row in 1..good.len() {
            for garbled in ["oops, lost", "00", "0"] {
                let mut bad = good.clone();
                bad[row] = garbled.to_owned();
                let text = show(&bad) + &show(&good);
                let found = read(&text);
                let (last, errors) = found.split_last().unwrap();
                assert_eq!(last, line, "{text}");
                assert!(!errors.is_empty() && errors.iter().all(|it| it.contains("row")), "{text}");
            }
        }
    }
}

#[test]
fn a_puzzle_cut_short_beside_its_solution_is_reported() {
    for line in [PUZZLE.to_owned(), PUZZLE.replace('.', "0")] {
        for length in (8..81).chain([0]) {
            let error = format!("2: the grid has {length} cells, expected 81");
            assert_eq!(error_for(&format!("{},{SOLUTION}", &line[..length])), error);
            assert_eq!(error_for(&format!("7,{},{SOLUTION},easy", &line[..length])), error);
        }
    }
}

#[test]
fn an_id_beside_a_complete_grid_is_not_a_damaged_puzzle() {
    for id in ["7", "1000000", "20240131", "2024-01-31", "0000183b305c", "1706659200", "2.5"] {
        assert_eq!(read(format!("{id},{SOLUTION}\n{SOLUTION},{id},\n")), [SOLUTION; 2], "{id}");
    }
}

#[test]
fn a_field_cut_short_is_reported() {
    for line in [PUZZLE.to_owned(), PUZZLE.replace('.', "0")] {
        for length in 15..81 {
            assert!(error_for(&format!("1,{},easy", &line[..length])).starts_with("2: "));
        }
    }
}

#[test]
fn hashes_dates_and_ratings_are_not_damaged_puzzles() {
    let notes = "9f86d081884c7d659a2feaa0c55ad015, made 2024-01-31 10:00:00, ED=11.9/1.2/1.2";
    assert_eq!(read(format!("{PUZZLE},{notes}\n{PUZZLE},2.34568E+80\n")), [PUZZLE; 2]);
    assert_eq!(read(format!("Digits 1..9 of 6.67e+21 grids, made 31.01.2024\n{PUZZLE}")), [PUZZLE]);
}

#[test]
fn a_puzzle_that_became_a_number_blames_the_spreadsheet() {
    for solution in [SOLUTION, "2.34568E+80", "easy"] {
        assert!(error_for(&format!("2.00507E+80,{solution}")).starts_with("2: a spreadsheet"));
    }
}

#[test]
fn a_hash_as_the_blank_is_reported() {
    let empty_column = rows(PUZZLE, "").iter().map(|row| format!(".{}", &row[1..])).collect();
    for line in [PUZZLE.to_owned(), empty_column] {
        for text in [rows(&line, " ").join("\n"), line] {
            assert!(error_for(&text.replace('.', "#")).starts_with("2: # starts a comment"));
        }
    }
    let comments = "# 1 2 3 4 5 6 7 8 9\n# # # # #\n### 1 ###\n";
    assert_eq!(read(format!("{comments}#{PUZZLE}\n{PUZZLE}")), [PUZZLE]);
}

#[test]
fn a_line_cut_short_is_measured_against_the_puzzle_before() {
    for length in 28..81 {
        let error = format!("2: the grid has {length} cells, expected 81");
        assert_eq!(error_for(&PUZZLE[..length]), error);
    }
}

#[test]
fn a_line_cut_to_a_smaller_size_is_no_smaller_puzzle() {
    let sparse = format!("..3....1{}9", ".".repeat(72));
    for length in [16, 36, 64] {
        let cut = &sparse[..length];
        let error = format!("the line has {length} cells, but its neighbour has 81");
        assert!(error_for(cut).contains(&error));
        assert!(read(format!("{cut}\n{PUZZLE}\n"))[0].contains(&error));
        assert!(read(format!("{PUZZLE}\n\nNext\n{cut}\n"))[1].contains(&error));
    }
    let large = format!("G{}", ".".repeat(255));
    assert!(read(format!("{large}\n{PUZZLE}\n{large}\n"))[1].contains("neighbour has 256"));
}

#[test]
fn several_lines_cut_alike_are_no_smaller_puzzles() {
    let sparse = format!("..3....1{}9", ".".repeat(72));
    for (length, copies) in [16, 36, 64].into_iter().flat_map(|it| [(it, 1), (it, 2), (it, 300)]) {
        let cut = format!("{}\n", &sparse[..length]).repeat(copies);
        for before in [String::new(), format!("{PUZZLE}\n")] {
            // The cut lines arrive by themselves, as they may from a pipe.
            let (first, rest) = (before + &cut, format!("{PUZZLE}\n"));
            let found = drain(Reader::new(first.as_bytes().chain(rest.as_bytes())));
            let (good, refused): (Vec<_>, Vec<_>) = found.into_iter().partition(Result::is_ok);
            assert_eq!(refused.len(), copies, "{first}");
            assert!(good.into_iter().all(|entry| entry.unwrap().puzzle.to_string() == PUZZLE));
        }
    }
}

#[test]
fn collections_from_nine_by_nine_up_may_be_joined() {
    let large = format!("G{}", ".".repeat(255));
    let lines = [PUZZLE, &large, PUZZLE, PUZZLE, &large];
    assert_eq!(read(lines.join("\n")), lines);
}

#[test]
fn a_missing_row_among_joined_grids_gives_no_wrong_puzzle() {
    for between in ["\n", "\n\n"] {
        let good = rows(PUZZLE, "").into_iter().cycle().take(27).collect::<Vec<_>>();
        assert_eq!(read(good.join(between)), [PUZZLE; 3]);
        for row in 0..27 {
            let found = read([&good[..row], &good[row + 1..]].concat().join(between));
            assert!(found.len() == 1 && found[0].contains("a row is missing"), "{found:?}");
        }
    }
}

#[test]
fn a_long_run_of_joined_grids_is_passed_on_only_where_it_is_in_step() {
    let mut rng = Rng::with_seed(5);
    let puzzles: Vec<_> =
        (0..3500).map(|_| random_puzzle(Shape::CLASSIC, 0.4, &mut rng).to_string()).collect();
    let mut lines: Vec<_> = puzzles.iter().flat_map(|puzzle| rows(puzzle, "")).collect();
    assert_eq!(read(lines.join("\n")), puzzles);
    lines.remove(25_000);
    let (good, errors): (Vec<_>, Vec<_>) =
        read(lines.join("\n")).into_iter().partition(|found| !found.contains("row"));
    assert!(!good.is_empty() && !errors.is_empty() && puzzles.starts_with(&good));
}

#[test]
fn pencil_marks_are_refused() {
    let marks = |cell: char| match cell {
        '.' => "123456789".to_owned(),
        given => ('1'..='9').map(|digit| if digit == given { digit } else { '.' }).collect(),
    };
    let line = |row: &String| row.chars().map(marks).collect::<Vec<_>>().join(" ") + "\n";
    let found = read(rows(PUZZLE, "").iter().map(line).collect::<String>());
    assert!(found.len() == 9 && found.iter().all(|error| error.contains("pencil")), "{found:?}");
}
