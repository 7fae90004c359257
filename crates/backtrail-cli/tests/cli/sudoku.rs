//! `backtrail sudoku`, on one puzzle and on batches.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::harness::{Ended, Folder, Running, assert_same_text, run};

const UNIQUE: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const SOLVED: &str =
    "987654321246173985351928746128537694634892157795461832519286473472319568863745219";
const SIX: &str =
    "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
const MANY: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.4...9.........";
const CLASH: &str =
    "11...............................................................................";
const EMPTY: &str =
    ".................................................................................";

fn sudoku(flags: &str, lines: &[&str]) -> Ended {
    let folder = Folder::new();
    folder.write("in", lines.join("\n"));
    folder.run(&format!("sudoku in {flags}"))
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_line_gets_a_line_from_a_file_a_pipe_or_the_argument() {
    let piped = Folder::new().run_with_input("sudoku", UNIQUE);
    for ended in [sudoku("", &[UNIQUE]), piped, run(&format!("sudoku {UNIQUE}"))] {
        ended.prints(&format!("{SOLVED}\n"));
        assert_eq!(ended.stderr, "");
    }
}

#[test]
fn a_grid_gets_a_drawn_grid_unless_a_line_is_asked_for() {
    let grid = ["1...", "..2.", ".3..", "...4"];
    let drawn = "+-----+-----+\n| 1 2 | 4 3 |\n| 3 4 | 2 1 |\n+-----+-----+\n\
                 | 4 3 | 1 2 |\n| 2 1 | 3 4 |\n+-----+-----+\n";
    sudoku("", &grid).prints(drawn);
    sudoku("", &[&grid[..], &[""], &grid].concat()).prints(&[drawn, drawn].join("\n"));
    sudoku("--format line", &grid).prints("1243342143122134\n");
}

#[test]
fn a_flag_settles_whether_a_grid_has_a_heading() {
    let sheet = ["1,2,3,4", ",,1,", ",3,,", "4,,,3", ",,,"];
    sudoku("", &sheet).is_refused("in:1: this row could number the columns");
    sudoku("--no-heading --format line", &sheet).prints("1234341223414123\n");
}

#[test]
fn utf16_reads_as_utf8_does() {
    let folder = Folder::new();
    let text = format!("\u{feff}Title\r\n{UNIQUE}\r\n");
    folder.write("in", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.run("sudoku in").prints(&format!("{SOLVED}\n"));
}

#[test]
fn several_solutions_and_none_are_reported_and_the_batch_goes_on() {
    let ended = sudoku("--format line", &[SIX, CLASH, UNIQUE]);
    ended.exits(1, "in:1: multiple solutions");
    let out = ended.exits(1, "in:2: no solution: 1 is given twice in a row, at 0,0 and 0,1");
    assert_eq!(out.lines().skip(1).collect::<Vec<_>>(), ["no solution", SOLVED]);
}

#[test]
fn records_carry_the_status_in_every_mode() {
    for mode in ["", "--any", "--first"] {
        let records =
            parsed(sudoku(&format!("--format json {mode}"), &[UNIQUE, CLASH, SIX]).exits(1, ""));
        assert_eq!(records[0], json!({"puzzle": UNIQUE, "solution": SOLVED, "status": "unique"}));
        assert_eq!(records[1], json!({"puzzle": CLASH, "solution": null, "status": "none"}));
        assert_eq!(records[2]["status"], "multiple");
    }
    let lines = sudoku("--format jsonl --all", &[SIX]).answer();
    assert_eq!(lines.lines().filter(|line| parsed(line)["status"] == "multiple").count(), 6);
}

#[test]
fn a_bad_puzzle_is_reported_with_its_line_and_the_others_are_answered() {
    let ended = sudoku("", &[UNIQUE, &UNIQUE[1..], CLASH, UNIQUE]);
    assert_eq!(ended.exits(2, "in:2: "), format!("{SOLVED}\nno solution\n{SOLVED}\n"));
}

#[test]
fn input_without_a_puzzle_is_refused_and_leaves_the_output_alone() {
    let folder = Folder::new();
    folder.write("out", "kept");
    for (input, cause) in [("# nothing\n", "in holds no puzzle"), (&UNIQUE[1..], "in:1: ")] {
        folder.write("in", input);
        folder.run("sudoku in -o out --format json").is_refused(cause);
        folder.run("sudoku in --count").is_refused(cause);
        assert_eq!(folder.read("out"), "kept");
    }
    folder.run("sudoku missing").is_refused("cannot read missing");
    folder.run("sudoku in -o in").is_refused("would overwrite in");
    let input = std::fs::File::open(folder.path("in")).unwrap();
    Running::start(folder.command("sudoku -o in").stdin(input)).finish().is_refused("overwrite in");
}

#[test]
fn counts_come_one_a_puzzle_up_to_the_limit() {
    sudoku("--count", &[SIX, CLASH, MANY, UNIQUE]).prints("6\n0\n394987\n1\n");
    sudoku("--count --limit 5", &[SIX, EMPTY, UNIQUE]).prints("5\n5\n1\n");
    sudoku("--count", &[MANY]).prints("394987\n");
    sudoku("--count --limit 20000", &[EMPTY]).prints("20000\n");
}

#[test]
fn listings_ascend_and_start_with_the_first() {
    let all = sudoku("--all", &[SIX]).answer();
    let lines: Vec<_> = all.lines().collect();
    assert!(lines.len() == 6 && lines.is_sorted());
    sudoku("--first", &[SIX, UNIQUE]).prints(&format!("{}\n{SOLVED}\n", lines[0]));
    sudoku("--all", &[SIX, UNIQUE, SIX]).prints(&format!("{all}\n{SOLVED}\n\n{all}"));
    let records = parsed(&sudoku("--limit 2 --format json", &[SIX, UNIQUE, SIX]).answer());
    assert_eq!(records.as_array().unwrap().len(), 5);
}

#[test]
fn long_listings_in_a_batch_keep_their_order() {
    let alone = [MANY, EMPTY].map(|puzzle| sudoku("--limit 30000", &[puzzle]).answer());
    let expected = [&alone[..], &alone].concat().join("\n");
    sudoku("--limit 30000 -j 3", &[MANY, EMPTY, MANY, EMPTY]).prints(&expected);
}

#[test]
fn a_batch_gives_the_same_bytes_on_any_threads_and_instruction_set() {
    let folder = Folder::new();
    let made = folder.run("sudoku --generate 40 --seed 3").answer();
    let loosened = made.replace('5', ".");
    folder.write("in", [made, loosened].concat().repeat(60));
    let expected = folder.run("sudoku in --format json -j 1").answer();
    assert_eq!(parsed(&expected).as_array().unwrap().len(), 4800);
    for (threads, simd) in [(2, "scalar"), (3, "avx2"), (16, "avx512")] {
        let mut command = folder.command(&format!("sudoku in --format json -j {threads}"));
        let output = command.env("BACKTRAIL_SIMD", simd).output().unwrap();
        assert_same_text(&String::from_utf8_lossy(&output.stdout), &expected, simd);
    }
}

#[test]
fn each_puzzle_is_answered_before_the_next_is_sent() {
    let mut running = Folder::new().start("sudoku");
    let mut input = running.child.stdin.take().unwrap();
    let mut answers = BufReader::new(running.child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(input, "{UNIQUE}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), SOLVED);
    }
}

#[test]
fn the_time_limit_ends_a_batch_with_a_prefix_even_while_it_waits_for_input() {
    let ended = sudoku("--count --timeout 1s", &[SIX, EMPTY, SIX]);
    assert_eq!(ended.exits(3, "time limit"), "6\n");

    let folder = Folder::new();
    let mut running = folder.start("sudoku --timeout 100ms --format json");
    let _still_open = running.child.stdin.take();
    assert_eq!(running.finish().exits(3, "time limit"), "[]\n");

    let mut running = folder.start("sudoku --timeout 100ms --count");
    let _still_open = running.child.stdin.take();
    assert_eq!(running.finish().exits(3, "time limit"), "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    sudoku("-o /dev/full", &[UNIQUE; 5000]).is_refused("No space");
}

#[test]
fn one_puzzle_takes_checkpoints_and_shards() {
    let folder = Folder::new();
    folder.write("in", "1.3.5.......2.......................");
    let whole = folder.run("sudoku in --count").answer();
    folder.run("sudoku in --count --checkpoint state --max-nodes 500").exits(3, "resume");
    folder.run("sudoku in --count --checkpoint state").prints(&whole);

    folder.write("in", MANY);
    for (mode, format) in [("count", "text"), ("first", "json")] {
        for shard in 1..=3 {
            let _ = folder
                .run(&format!("sudoku in --{mode} --shard {shard}/3 --checkpoint {mode}{shard}"));
        }
        let whole = folder.run(&format!("sudoku in --{mode} --format {format}")).answer();
        folder.run(&format!("merge {mode}1 {mode}2 {mode}3 --format {format}")).prints(&whole);
    }
}

#[test]
fn flags_that_need_one_search_are_refused_elsewhere() {
    sudoku("--count --checkpoint state", &[SIX, SIX]).is_refused("in has more");
    sudoku("--shard 1/2", &[SIX]).is_refused("--first, --all and --count take it");
    run("sudoku --generate 1 --max-nodes 5").is_refused("does not apply to --generate");
    run("sudoku --generate 1 --count").is_refused("--count");
    sudoku("--seed 1", &[SIX]).is_refused("--seed");
    run("sudoku --seed 1").is_refused("--generate");
    run("sudoku --box 1x9").is_refused("a box cannot be 1x9");
}

#[test]
fn boxes_are_turned_where_only_that_fits_the_givens() {
    let puzzle = "1.......1...........................";
    assert_eq!(sudoku("", &[puzzle]).exits(0, "3x2 boxes are used").len(), 37);
    sudoku("--box 2x3", &[puzzle]).exits(1, "twice in a box");
}

#[test]
fn generated_puzzles_are_unique_and_come_again_from_their_seed() {
    let folder = Folder::new();
    let made = folder.run("sudoku --generate 12 --seed 7 -j 3").answer();
    folder.run_with_input("sudoku --count", &made).prints(&"1\n".repeat(12));
    assert!(made.starts_with(&folder.run("sudoku --generate 5 --seed 7 -j 1").answer()));
    assert_ne!(folder.run("sudoku --generate 12 --seed 8").answer(), made);

    let unseeded = folder.run("sudoku --generate 2 --box 2x3 --format json");
    let seed = unseeded.stderr.split_whitespace().nth(2).unwrap();
    let again = format!("sudoku --generate 2 --box 2x3 --format json --seed {seed}");
    folder.run(&again).prints(&unseeded.answer());
}
