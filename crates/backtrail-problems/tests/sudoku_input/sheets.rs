//! Grids as spreadsheets and data frames save them.

use backtrail_problems::table::Options;

use super::*;

/// The rows of a puzzle with empty fields for blanks, each between `left` and `right`.
fn sheet(line: &str, left: &str, right: &str) -> String {
    rows(line, ",").iter().map(|row| format!("{left}{}{right}\n", row.replace('.', ""))).collect()
}

fn indexed(text: &str) -> String {
    text.lines().enumerate().map(|(index, row)| format!("{index},{row}\n")).collect()
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    for separator in [",", ";", "\t", "|"] {
        let text = text.replace(',', separator);
        assert_eq!(read(&text), expected, "\n{text}");
    }
}

#[test]
fn margins_spacers_and_titles_are_left_out() {
    for line in [PUZZLE.to_owned(), PUZZLE.replace('.', "0")] {
        for (left, right) in [("", ""), (",", ""), ("", ","), (",,", ",,,"), (",", &",".repeat(20))]
        {
            let (grid, empty) = (sheet(&line, left, right), format!("{left},,,,,,,,{right}\n"));
            check(&format!("{empty}{grid}"), &[PUZZLE]);
            check(&format!("sep=,\nMonday{empty}{empty}{grid}{}", empty.repeat(99)), &[PUZZLE]);
            check(&format!("{grid}{empty}").repeat(9), &[PUZZLE; 9]);
            check(&grid.repeat(3), &[PUZZLE; 3]);
        }
    }
}

#[test]
fn a_title_does_not_show_how_blanks_are_written() {
    for title in ["9x9", "1.", "v1.0.2"] {
        check(&format!("{title}\n{}", sheet(PUZZLE, "", "")).repeat(2), &[PUZZLE; 2]);
    }
}

#[test]
fn a_remark_or_a_blank_line_may_come_anywhere() {
    let grid = sheet(PUZZLE, "", "");
    let lines: Vec<_> = grid.lines().collect();
    for remark in ["", "# checked", "checked by Ann,,,,,,,,"] {
        for row in 0..=9 {
            let text = [&lines[..row], &[remark], &lines[row..]].concat().join("\n");
            check(&format!("{text}\n\n{grid}"), &[PUZZLE; 2]);
        }
    }
}

#[test]
fn the_heading_and_index_of_a_data_frame_are_left_out() {
    let floats: String = sheet(PUZZLE, "", "")
        .chars()
        .map(|it| if it.is_ascii_digit() { format!("{it}.0") } else { it.to_string() })
        .collect();
    for grid in [sheet(PUZZLE, "", ""), sheet(&PUZZLE.replace('.', "0"), "", ""), floats] {
        check(&format!("0,1,2,3,4,5,6,7,8\n{grid}"), &[PUZZLE]);
        check(&format!("A,B,C,D,E,F,G,H,I\n{grid}"), &[PUZZLE]);
        check(&format!(",0,1,2,3,4,5,6,7,8\n{}", indexed(&grid)), &[PUZZLE]);
        check(&format!("row,c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}", indexed(&grid)), &[PUZZLE]);
        check(&indexed(&grid), &[PUZZLE]);
    }
}

#[test]
fn an_empty_row_or_column_of_the_grid_is_kept() {
    for edge in [0, 4, 8] {
        let erase = |(at, cell)| if at / 9 == edge || at % 9 == edge { '.' } else { cell };
        let line: String = PUZZLE.chars().enumerate().map(erase).collect();
        check(&sheet(&line, "", ""), &[&line]);
        check(&sheet(&line, "", "").repeat(2), &[&line, &line]);
        check(&format!(",0,1,2,3,4,5,6,7,8\n{}", indexed(&sheet(&line, "", ""))), &[&line]);
    }
}

#[test]
fn a_grid_that_could_lie_in_two_places_is_refused() {
    let line = format!("1{}2{}", ".".repeat(70), ".".repeat(9));
    assert!(read(format!(",,,,,,,,\n{}", sheet(&line, "", "")))[0].contains("edges unclear"));
}

#[test]
fn numbers_that_could_be_names_or_values_need_an_option() {
    let settled = |text: &str, heading, labels| {
        let reader = Reader::new(text.as_bytes()).table(Options { heading, labels });
        drain(reader).remove(0).unwrap().puzzle.to_string()
    };
    let line = format!("123456789{}", &PUZZLE[9..]);
    let text = sheet(&line, "", "") + ",,,,,,,,\n";
    assert!(read(&text)[0].contains("--heading or --no-heading"));
    assert_eq!(settled(&text, Some(false), None), line);
    assert_eq!(settled(&text, Some(true), None), format!("{}.........", &PUZZLE[9..]));

    let line: String =
        rows(PUZZLE, "").iter().zip(1..).map(|(row, n)| format!("{n}{}", &row[1..])).collect();
    let text = sheet(&line, "", ",");
    assert!(read(&text)[0].contains("--labels or --no-labels"));
    assert_eq!(settled(&text, None, Some(false)), line);
}

#[test]
fn among_letters_x_is_a_value() {
    let puzzle = random_puzzle(Shape::new(5, 5).unwrap(), 0.8, &mut Rng::with_seed(1));
    let letter = |&value: &u8| if value == 0 { '.' } else { char::from(b'a' + value - 1) };
    let line: String = puzzle.cells().iter().map(letter).collect();
    check(&sheet(&line, "", ""), &[&puzzle.to_string()]);
}

#[test]
fn numbers_may_be_written_as_numpy_saves_them() {
    let puzzle = random_puzzle(Shape::new(4, 4).unwrap(), 0.5, &mut Rng::with_seed(1));
    let number = |&value: &u8| format!("{:.18e}", f64::from(value)).replace('e', "e+0");
    let row = |row: &[u8]| row.iter().map(number).collect::<Vec<_>>().join(" ") + "\n";
    assert_eq!(read(puzzle.cells().chunks(16).map(row).collect::<String>()), [puzzle.to_string()]);
}

#[test]
fn a_first_column_that_counts_for_a_while_holds_values() {
    for firsts in ["012000000", "012345670", "123456789"] {
        let cells = PUZZLE.replace('.', "0");
        let rows = firsts
            .chars()
            .zip(rows(&cells, ""))
            .map(|(first, row)| format!("{first}{}", &row[1..]));
        let line: String = rows.collect();
        check(&sheet(&line, "", ""), &[&line.replace('0', ".")]);
    }
}
