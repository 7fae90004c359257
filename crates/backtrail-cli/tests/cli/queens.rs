//! `backtrail queens`. The counts of free boards are from OEIS A000170 and A002562.

use std::collections::HashSet;

use crate::harness::{Folder, run};

/// Reads a line of `--format columns`, and asserts that no two of its queens attack each other.
fn peaceful_columns(line: &str) -> Vec<usize> {
    let columns: Vec<usize> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (size, mut taken) = (columns.len(), HashSet::new());
    for (row, &column) in columns.iter().enumerate() {
        let lines = [('|', column), ('/', row + column), ('\\', size + row - column)];
        assert!(column < size && lines.into_iter().all(|line| taken.insert(line)), "row {row}");
    }
    columns
}

#[test]
fn boards_are_listed_row_by_row_in_each_format() {
    let (first, second) = (r#"[".Q..","...Q","Q...","..Q."]"#, r#"["..Q.","Q...","...Q",".Q.."]"#);
    run("queens 4").prints(".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n");
    run("queens 4 --format json").prints(&format!("[{first},{second}]\n"));
    run("queens 4 --format jsonl").prints(&format!("{first}\n{second}\n"));
    run("queens 4 --format columns").prints("1 3 0 2\n2 0 3 1\n");
}

#[test]
fn placing_by_columns_gives_the_other_order() {
    run("queens 4 --by columns --format columns").prints("2 0 3 1\n1 3 0 2\n");
    run("queens 4 --by columns --first --format columns").prints("2 0 3 1\n");
}

#[test]
fn sizes_zero_and_one_have_one_board() {
    for mode in ["--all", "--first", "--any"] {
        run(&format!("queens 0 {mode} --format json")).prints("[[]]\n");
        run(&format!("queens 1 {mode} --format json")).prints("[[\"Q\"]]\n");
    }
}

#[test]
fn sizes_two_and_three_have_no_solution() {
    for mode in ["--all", "--first", "--any"] {
        assert_eq!(run(&format!("queens 2 {mode}")).exits(1, "no solution"), "");
        assert_eq!(run(&format!("queens 3 {mode} --format json")).exits(1, "no solution"), "[]\n");
    }
}

#[test]
fn counts_are_the_published_ones() {
    let all = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712];
    let distinct = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233];
    for (size, (all, distinct)) in all.into_iter().zip(distinct).enumerate() {
        run(&format!("queens {size} --count")).prints(&format!("{all}\n"));
        run(&format!("queens {size} --count --distinct")).prints(&format!("{distinct}\n"));
    }
}

#[test]
fn distinct_lists_the_first_board_of_each_class() {
    run("queens 5 --distinct --format columns").prints("0 2 4 1 3\n1 4 2 0 3\n");
}

#[test]
fn the_first_board_is_the_one_that_a_listing_starts_with() {
    run("queens 8 --first --format columns").prints("0 4 7 5 2 6 1 3\n");
    run("queens 14 --first").prints(&run("queens 14 --limit 1").answer());
}

#[test]
fn fixed_queens_are_named_in_chess_or_by_row_and_column() {
    run("queens 8 --fix b4 --fix d5 --count").prints("2\n");
    let listing = run("queens 8 --fix 4,1 --fix D5 --format columns").answer();
    let boards: Vec<_> = listing.lines().map(peaceful_columns).collect();
    assert_eq!(boards.len(), 2);
    assert!(boards.iter().all(|columns| (columns[4], columns[3]) == (1, 3)));
}

#[test]
fn a_board_file_fixes_queens_and_bans_squares() {
    let folder = Folder::new();
    folder.write("fixed", "..Q.\n....\n....\n....\n");
    folder.run("queens --board fixed --format columns").prints("2 0 3 1\n");
    let banned = "..x.\n....\n....\n....\n";
    folder.run_with_input("queens 4 --board - --format columns", banned).prints("1 3 0 2\n");
    folder.run_with_input("queens --board - --count", banned).prints("1\n");
}

#[test]
fn a_printed_board_is_a_board_file() {
    let folder = Folder::new();
    for format in ["text", "json", "jsonl"] {
        folder.run(&format!("queens 6 --first --format {format} -o board")).prints("");
        folder.run("queens --board board --format columns").prints("1 3 5 0 2 4\n");
    }
}

#[test]
fn fixed_queens_that_attack_each_other_are_named() {
    for (mode, code, answer) in
        [("--all", 1, ""), ("--first", 1, ""), ("--any", 1, ""), ("--count", 0, "0\n")]
    {
        let ended = run(&format!("queens 8 --fix a1 --fix c3 {mode}"));
        assert_eq!(ended.exits(code, "c3 (5,2) and a1 (7,0) attack each other"), answer);
    }
}

#[test]
fn any_places_a_million_queens() {
    let line = run("queens 1000000 --any --format columns").answer();
    assert_eq!(peaceful_columns(&line).len(), 1_000_000);
}

#[test]
fn any_completes_a_large_board() {
    let fixed = || (0..20).map(|queen| (7 * queen, 3 * queen + 50));
    let flags: String = fixed().map(|(row, column)| format!(" --fix {row},{column}")).collect();
    let line = run(&format!("queens 200 --any --format columns{flags}")).answer();
    let columns = peaceful_columns(&line);
    assert_eq!(columns.len(), 200);
    assert!(fixed().all(|(row, column)| columns[row] == column));
}

#[test]
fn a_slow_first_suggests_any() {
    assert_eq!(run("queens 200 --first --max-nodes 10").exits(3, "--any"), "");
}
