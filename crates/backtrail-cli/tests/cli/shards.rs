//! `--shard` and `backtrail merge`.

use crate::graph::complete;
use crate::harness::{Ended, Folder, run, sorted_lines};

fn run_shard(folder: &Folder, line: &str, number: u64, of: u64) -> Ended {
    let threads = 1 + number % 3;
    folder.run(&format!("{line} --shard {number}/{of} --checkpoint s{number} -j {threads}"))
}

/// Runs every shard, each of which may have no solution, and joins what they print.
fn run_shards(folder: &Folder, line: &str, of: u64) -> String {
    let printed = |number| {
        let ended = run_shard(folder, line, number, of);
        if ended.code == Some(0) {
            ended.stdout
        } else {
            ended.exits(1, &format!("no solution in shard {number}/{of}")).to_owned()
        }
    };
    (1..=of).map(printed).collect()
}

fn merge_line(of: u64) -> String {
    (1..=of).rev().fold("merge".to_owned(), |line, number| format!("{line} s{number}"))
}

#[test]
fn merged_counts_are_the_whole_count() {
    for (line, count) in [
        ("queens 12 --count", "14200\n"),
        ("queens 11 --count --distinct", "341\n"),
        ("queens 8 --count --fix b4 --fix d5", "2\n"),
        ("queens 8 --count --limit 50", "50\n"),
        ("queens 3 --count", "0\n"),
        ("permute a b c d e f g h i j k l --count --skip 600", "479001000\n"),
        ("subsets a b c d e f g h i j k l --count", "4096\n"),
    ] {
        for of in [1, 5] {
            let folder = Folder::new();
            run_shards(&folder, line, of);
            folder.run(&merge_line(of)).prints(count);
        }
    }
}

#[test]
fn the_merged_first_is_the_whole_first_in_any_format() {
    for line in ["queens 10 --first", "combine -k 3 a b c d e f --skip 7 --first"] {
        let folder = Folder::new();
        run_shards(&folder, line, 4);
        for format in ["text", "json", "jsonl"] {
            let whole = run(&format!("{line} --format {format}")).answer();
            folder.run(&format!("{} --format {format}", merge_line(4))).prints(&whole);
        }
        folder.run(&format!("{} --format svg", merge_line(4))).is_refused("no format \"svg\"");
    }
}

#[test]
fn shards_that_all_found_nothing_merge_to_no_solution() {
    let folder = Folder::new();
    run_shards(&folder, "queens 3 --first", 2);
    assert_eq!(folder.run("merge s1 s2").exits(1, "no solution"), "");
    assert_eq!(folder.run("merge s1 s2 --format json").exits(1, "no solution"), "[]\n");
}

#[test]
fn there_may_be_more_shards_than_subtrees() {
    for (line, answer) in
        [("queens 4 --count", "2\n"), ("queens 0 --count", "1\n"), ("permute a b --first", "a b\n")]
    {
        let folder = Folder::new();
        run_shards(&folder, line, 20);
        folder.run(&merge_line(20)).prints(answer);
    }
}

#[test]
fn the_shards_of_a_graph_hold_each_solution_once() {
    for line in [
        "graph paths k8 --from 0 --to 7",
        "graph cycles k8",
        "graph cycles k8 --hamiltonian --all",
        "graph colour ring -k 4 --all",
        "graph cliques ring",
    ] {
        let folder = Folder::new();
        folder.write("k8", complete(8));
        folder
            .write("ring", String::from_iter((0..7).map(|at| format!("{at} {}\n", (at + 1) % 7))));
        let (shares, whole) = (run_shards(&folder, line, 3), folder.run(line).answer());
        assert!(sorted_lines(&shares) == sorted_lines(&whole), "{line}");
    }
}

#[test]
fn the_shards_of_a_listing_hold_each_solution_once() {
    for (line, of) in [
        ("queens 10 --format columns", 3),
        ("queens 9 --distinct --by columns --format jsonl", 4),
        ("permute a b c d e f g h --skip 100", 3),
        ("subsets a b c d e f g h i j k l m", 2),
        ("subsets a b", 9),
    ] {
        let folder = Folder::new();
        let (shares, whole) = (run_shards(&folder, line, of), run(line).answer());
        assert!(sorted_lines(&shares) == sorted_lines(&whole), "{line}");
        folder.run(&merge_line(of)).is_refused("join their outputs");
    }
}

#[test]
fn missing_and_repeated_shards_are_named() {
    let folder = Folder::new();
    run_shards(&folder, "queens 8 --count", 5);
    folder.run("merge s2 s5").is_refused("missing, of 5 shards: 1, 3-4");
    folder.write("copy", folder.read("s2"));
    folder.run("merge s1 s2 s3 s4 s5 copy").is_refused("shard 2/5 is repeated: s2 and copy");
    folder.run("merge s1 s6").is_refused("cannot read s6");
}

#[test]
fn an_unfinished_shard_is_named_until_it_is_resumed() {
    let (folder, line) = (Folder::new(), "queens 12 --count");
    run_shard(&folder, line, 1, 2).exits(0, "");
    run_shard(&folder, &format!("{line} --max-nodes 10"), 2, 2).exits(3, "node limit");
    folder.run("merge s1 s2").is_refused("shard 2/2 is unfinished: s2");
    run_shard(&folder, line, 2, 2).exits(0, "");
    folder.run("merge s1 s2").prints("14200\n");
}

#[test]
fn a_shard_of_another_search_is_named() {
    for (line, of, cause) in [
        ("queens 9 --count", 2, "its input"),
        ("queens 8 --first", 2, "its mode"),
        ("queens 8 --count", 3, "it is shard 2/3, not one of 2"),
    ] {
        let folder = Folder::new();
        run_shard(&folder, "queens 8 --count", 1, 2).exits(0, "");
        run_shard(&folder, line, 2, of).exits(0, "");
        folder.run("merge s1 s2").is_refused(&format!("s2 is of another search than s1: {cause}"));
    }
}

#[test]
fn merge_writes_to_a_file_but_never_over_a_shard() {
    let folder = Folder::new();
    run_shards(&folder, "queens 8 --count", 2);
    folder.run("merge s1 s2 -o s2").is_refused("would overwrite s2");
    folder.run("merge s1 s2 -o total").prints("");
    assert_eq!(folder.read("total"), "92\n");
}
