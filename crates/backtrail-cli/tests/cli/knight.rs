//! `backtrail knight`. The counts are from OEIS A165134, A001230 and A175855.

use std::collections::HashSet;

use crate::harness::{Folder, run};

type Tour = Vec<[usize; 2]>;

fn is_a_move(from: [usize; 2], to: [usize; 2]) -> bool {
    from[0].abs_diff(to[0]) * from[1].abs_diff(to[1]) == 2
}

/// Runs a command for JSON, and asserts that all it prints are tours of the board.
fn tours(rows: usize, columns: usize, flags: &str) -> Vec<Tour> {
    let json = run(&format!("knight {rows}x{columns} {flags} --format json")).answer();
    let tours: Vec<Tour> = serde_json::from_str(&json).unwrap();
    for tour in &tours {
        let squares: HashSet<_> = tour.iter().collect();
        assert_eq!((tour.len(), squares.len()), (rows * columns, rows * columns));
        assert!(tour.iter().all(|&[row, column]| row < rows && column < columns));
        assert!(tour.windows(2).all(|pair| is_a_move(pair[0], pair[1])));
    }
    tours
}

fn draw(tour: &Tour, rows: usize, columns: usize) -> String {
    let width = tour.len().to_string().len();
    let cell = |square| format!("{:width$}", 1 + tour.iter().position(|&at| at == square).unwrap());
    let line =
        |row| Vec::from_iter((0..columns).map(|column| cell([row, column]))).join(" ") + "\n";
    (0..rows).map(line).collect()
}

#[test]
fn text_is_the_board_with_move_numbers() {
    for (rows, columns, flags) in [(3, 4, "--all"), (10, 12, "--limit 3"), (10, 12, ""), (1, 1, "")]
    {
        let boards = tours(rows, columns, flags).into_iter().map(|tour| draw(&tour, rows, columns));
        run(&format!("knight {rows}x{columns} {flags}")).prints(&Vec::from_iter(boards).join("\n"));
    }
    run("knight 1 --all --format jsonl").prints("[[0,0]]\n");
}

#[test]
fn the_order_of_the_listing_is_the_documented_one() {
    run("knight 3x4 --start 0,0 --all").prints(concat!(
        " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n\n",
        " 1  4  7 10\n 8 11  2  5\n 3  6  9 12\n"
    ));
}

#[test]
fn every_mode_heeds_the_start_and_closes_the_tour() {
    for mode in ["", "--any", "--first", "--limit 5"] {
        let tours = tours(8, 8, &format!("{mode} --closed --start b4"));
        assert_eq!(tours.len(), if mode == "--limit 5" { 5 } else { 1 });
        assert!(tours.iter().all(|tour| tour[0] == [4, 1] && is_a_move(tour[0], tour[63])));
    }
}

#[test]
fn the_first_tours_of_large_boards_come_at_once() {
    for (rows, columns, flags) in [(20, 20, ""), (20, 20, "--closed"), (4, 20, ""), (50, 50, "")] {
        assert_eq!(tours(rows, columns, &format!("{flags} --limit 5")).len(), 5);
    }
    assert_eq!(tours(300, 300, "").len(), 1);
    run("knight 20 --count --limit 100").prints("100\n");
}

#[test]
fn counts_are_the_published_ones() {
    run("knight 5 --count").prints("1728\n");
    run("knight 6 --closed --count --memory 1M").prints("9862\n");
    run("knight 5x6 --closed --count --limit 100").prints("8\n");
}

#[test]
fn a_count_is_resumed_by_the_method_that_saved_it() {
    let (folder, line) = (Folder::new(), "knight 6x7 --closed --count --checkpoint");
    folder.run(&format!("{line} tree --max-nodes 100")).exits(3, "node limit");
    folder.run(&format!("{line} tree --max-nodes 100")).exits(3, "node limit");
    assert_eq!(folder.state("tree")["search"]["problem"], "knight by edges");

    folder.run(&format!("{line} sweep")).prints("1067638\n");
    assert_eq!(folder.state("sweep")["search"]["problem"], "knight by the sweep");
    folder.run(&format!("{line} sweep --max-nodes 100")).prints("1067638\n");
    folder.run("merge sweep").prints("1067638\n");
}

#[test]
fn a_theorem_answers_every_mode_without_a_search() {
    for board in ["101 --closed", "1001 --start 0,1", "4x1000 --start 1,5", "3x6"] {
        for mode in ["", "--any", "--first", "--all"] {
            assert_eq!(run(&format!("knight {board} {mode}")).exits(1, "no solution: "), "");
        }
        assert_eq!(run(&format!("knight {board} --count")).exits(0, "no solution: "), "0\n");
    }
}

#[test]
fn shards_add_up_with_or_without_a_theorem() {
    for (board, count) in [("5", "1728\n"), ("101 --closed", "0\n")] {
        let folder = Folder::new();
        for shard in 1..=2 {
            folder
                .run(&format!("knight {board} --count --shard {shard}/2 --checkpoint {shard}"))
                .answer();
        }
        folder.run("merge 1 2").prints(count);
    }
}

#[test]
fn a_checkpoint_resumes_only_its_own_tours() {
    let folder = Folder::new();
    let line = "knight 5 --all -o tours --checkpoint state";
    folder.run(&format!("{line} --max-nodes 20")).exits(3, "resume");
    folder.run(&format!("{line} --start 0,0")).is_refused("state");
    folder.run(line).prints("");
    run("knight 5 --all").prints(&folder.read("tours"));
}

#[test]
fn the_forecast_of_a_count_says_that_it_cannot_tell() {
    assert!(run("knight 8 --closed --count --estimate").answer().contains("cannot tell"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (line, cause) in [
        ("0", "cannot be 0x0"),
        ("-3", "negative"),
        ("5x", "5x100"),
        ("5x5x5", "5x100"),
        ("99999x99999", "squares"),
        ("8 --start i1", "off the 8x8 board"),
        ("8 --start here", "not a square"),
        ("300 --first", "--any"),
        ("1000 --count", "too many"),
        ("8 --checkpoint state", "--checkpoint does not apply"),
        ("8 --memory 1G", "--count"),
    ] {
        run(&format!("knight {line}")).is_refused(cause);
    }
}
