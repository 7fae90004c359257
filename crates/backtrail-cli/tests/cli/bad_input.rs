//! Bad input ends with status 2, no answer, and a message that names the cause.

use crate::harness::{Folder, Running, run};

#[test]
fn negative_and_absurd_numbers_are_refused() {
    run("queens -1").is_refused("cannot be negative");
    run("queens eight").is_refused("expected a whole number");
    run("queens 99999999999999999999999").is_refused("too large");
    run("queens 99999999999 --any").is_refused("the largest is 10000000");
    run("queens 100 --count").is_refused("the most is 64");
    run("queens 5000").is_refused("--any goes further");
    run("queens 100000 --any").is_refused("use --format columns");
    run("queens 8 --limit -1").is_refused("cannot be negative");
    run("queens 8 -j 0").is_refused("--threads");
    run("queens 8 --timeout soon").is_refused("expected a time");
    run("combine a b -k -1").is_refused("cannot be negative");
    run("permute a b --skip -1").is_refused("0 or more");
}

#[test]
fn missing_arguments_are_named() {
    run("queens").is_refused("<N>");
    run("combine a b").is_refused("-k <K>");
    run("merge").is_refused("<FILE>");
    run("queens 8 --checkpoint-every 1s").is_refused("--checkpoint <FILE>");
}

#[test]
fn a_square_off_the_board_is_refused() {
    for square in ["i1", "a9", "8,0", "0,8"] {
        run(&format!("queens 8 --fix {square}")).is_refused("is off the 8x8 board");
    }
    run("queens 8 --fix middle").is_refused("middle");
}

#[test]
fn a_bad_board_file_is_refused_at_its_line() {
    let folder = Folder::new();
    for (board, cause) in [
        ("....\n....\n...\n....\n", "board:3: the row has length 3, expected 4"),
        ("....\n..K.\n....\n....\n", "board:2: 'K' is not a square"),
        ("....\n....\n", "board:2: the board is 2 high and 4 wide"),
        ("", "board:1: there is no board here"),
    ] {
        folder.write("board", board);
        folder.run("queens --board board").is_refused(cause);
    }
}

#[test]
fn a_board_file_must_agree_with_the_arguments() {
    let folder = Folder::new();
    folder.write("board", "x...\n....\n....\n....\n");
    folder.run("queens 5 --board board").is_refused("size 4, not 5");
    folder.run("queens --board board --fix a4").is_refused("a4");
}

#[test]
fn unreadable_files_are_named() {
    let folder = Folder::new();
    folder.write("latin1", b"tea\ncaf\xe9\n");
    folder.run("permute --file latin1").is_refused("latin1:2: this is not UTF-8");
    folder.run("permute --file absent").is_refused("cannot read absent");
    folder.run("queens --board .").is_refused("cannot read .");
}

#[test]
fn contradictory_flags_are_both_named() {
    for (command, one, other) in [
        ("queens 8", "--count", "--first"),
        ("queens 8", "--all", "--any"),
        ("queens 8", "--first", "--limit 2"),
        ("queens 8", "--count", "--unordered"),
        ("queens 8", "--count", "--format columns"),
        ("queens 8", "--any", "--checkpoint state"),
        ("queens 8", "--any", "--shard 1/2"),
        ("queens 8", "--any", "--max-nodes 5"),
        ("queens 8", "--any", "--estimate"),
        ("queens 8", "--estimate", "--checkpoint state"),
        ("permute a b", "--count", "--separator ,"),
        ("permute a b", "--format json", "--separator ,"),
    ] {
        let ended = run(&format!("{command} {one} {other}"));
        for flag in [one, other] {
            ended.is_refused(flag.split(' ').next().unwrap());
        }
    }
    run("permute a b --file items").is_refused("--file");
}

#[test]
fn a_shard_outside_its_range_is_refused() {
    run("queens 8 --shard 0/3").is_refused("there is no shard 0/3");
    run("queens 8 --shard 4/3").is_refused("there is no shard 4/3");
    run("queens 8 --shard 3").is_refused("expected I/N");
}

#[test]
fn an_unknown_instruction_set_is_refused() {
    let folder = Folder::new();
    let running = Running::start(folder.command("queens 8 --count").env("BACKTRAIL_SIMD", "mmx"));
    running.finish().is_refused("BACKTRAIL_SIMD is \"mmx\"");
}
