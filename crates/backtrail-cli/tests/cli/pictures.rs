//! `--format svg` and `--trace`. The page itself is tested in a browser, from Python.

use crate::harness::{Folder, run};

#[test]
fn solutions_make_a_sheet() {
    let count = |line: &str, part: &str| {
        run(&format!("{line} --format svg")).answer().matches(part).count()
    };
    assert_eq!(count("queens 6", "♛"), 24);
    assert_eq!(count("queens 8 --distinct --limit 3", "♛"), 24);
    assert_eq!(count("queens 50 --any", "♛"), 50);
    assert_eq!(count("knight 5 --limit 2", "<polyline"), 2);
    assert_eq!(count("sudoku 1..4..1..3..4..3", "bold"), 6);
    assert_eq!(count("sudoku 1..4............ --limit 5", "bold"), 10);
    run("queens 11 --format svg").is_refused("add --limit");
    run("queens 8 --count --format svg").is_refused("does not apply");
    run("queens 8 --shard 1/2 --format svg").is_refused("does not apply");
    assert_eq!(run("queens 3 --format svg").exits(1, "no solution"), "");
}

#[test]
fn a_trace_changes_no_answer_and_replaces_no_input() {
    let folder = Folder::new();
    folder.run("queens 10 --count --trace page.html --trace-nodes 9").prints("724\n");
    assert!(folder.read("page.html").contains("<title>10 queens</title>"));
    folder.write("maze", "S.E\n");
    folder.run("maze maze --trace maze").is_refused("overwrite");
    folder.run("maze maze --trace page -o page").is_refused("overwrite");
    assert_eq!(folder.read("maze"), "S.E\n");
}
