//! Where answers go, and what happens when they cannot get there.

use std::io::Read;

use crate::harness::{Folder, run, sorted_lines};

const MODES: [&str; 4] = ["--all", "--first", "--any", "--count"];

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    for line in [
        "queens 11",
        "queens 10 --by columns --distinct --format json",
        "queens 11 --limit 1000",
        "queens 18 --first",
        "queens 12 --count",
        "permute a b c d e f g h",
        "permute a b a c b d e f g --distinct --order lex --format jsonl",
        "combine -k 8 a b c d e f g h i j k l m n o p q r",
        "subsets a b c d e f g h i j k l m n o p --skip 1000",
    ] {
        let expected = run(&format!("{line} -j 1")).answer();
        for threads in [2, 3, 16] {
            run(&format!("{line} -j {threads}")).prints(&expected);
        }
    }
}

#[test]
fn an_unordered_listing_has_the_same_solutions() {
    let [ordered, unordered] =
        ["", "--unordered"].map(|flag| run(&format!("queens 11 --format jsonl -j 4 {flag}")));
    assert_eq!(sorted_lines(&unordered.answer()), sorted_lines(&ordered.answer()));
}

#[test]
fn a_file_is_replaced_by_what_standard_output_would_get() {
    let folder = Folder::new();
    for mode in MODES {
        folder.write("out", "older and longer ".repeat(100));
        folder.run(&format!("queens 6 {mode} -o out")).prints("");
        folder.run(&format!("queens 6 {mode} -o -")).prints(&folder.read("out"));
    }
}

#[test]
fn a_run_with_no_answer_to_write_leaves_the_file_alone() {
    let folder = Folder::new();
    folder.write("out", "precious");
    folder.run("queens 5000 -o out").is_refused("too large");
    folder.run("queens 12 --count --max-nodes 3 -o out").exits(3, "node limit");
    assert_eq!(folder.read("out"), "precious");
}

#[test]
fn an_unwritable_file_is_refused_before_the_search() {
    run("queens 40 --count -o absent/out").is_refused("cannot write absent/out");
}

#[test]
fn the_output_may_not_replace_the_input_or_the_checkpoint() {
    let (folder, board) = (Folder::new(), ".Q..\n....\n....\n....\n");
    folder.write("input", board);
    for line in ["queens --board input", "permute --file input", "queens 4 --checkpoint input"] {
        folder.run(&format!("{line} -o ./input")).is_refused("would overwrite");
        assert_eq!(folder.read("input"), board);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    let lines = MODES.map(|mode| format!("queens 8 {mode}"));
    for line in lines.iter().map(String::as_str).chain(["permute a b", "queens 8 --estimate"]) {
        folder.run(&format!("{line} -o /dev/full")).is_refused("cannot write /dev/full: No space");
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let running = crate::harness::Running::start(folder.command(line).stdout(full));
        running.finish().is_refused("cannot write the output: No space");
    }
    folder.run("queens 8 --count -o /dev/full").is_refused("the answer \"92\"");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    for line in [
        "permute a b c d e f g h i j k l m n o p q r s t -j 1",
        "permute a b c d e f g h i j k l m n o p q r s t -j 4 --format json",
        "queens 5000 --any",
    ] {
        let mut running = folder.start(line);
        running.child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let ended = running.finish();
        assert_eq!((ended.code, ended.stderr.as_str()), (Some(0), ""), "{line}");
    }
}
