//! `--sample` on the commands that list.

use std::collections::BTreeSet;

use crate::harness::{Folder, run};

#[test]
fn a_sample_is_different_solutions_of_the_listing_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("graph.txt", "a b\nb c\nc d\nd a\na c\nb d\nd e\ne f\ne a\nf g\ng b\n");
    folder.write("maze.txt", "S..\n...\n..E\n");
    folder.write("cover.dlx", "a b c\na\nb\nc\na b\nb c\na c\n");
    folder.write("puzzle.txt", "1234............\n");
    let commands = [
        "queens 7",
        "queens 8 --distinct",
        "permute a b c d",
        "combine -k 2 a b c d",
        "subsets a b c",
        "knight 3x4",
        "maze maze.txt",
        "cover cover.dlx",
        "sudoku puzzle.txt",
        "graph paths graph.txt --from a --to c",
        "graph cycles graph.txt",
        "graph cycles graph.txt --hamiltonian",
        "graph colour graph.txt -k 4",
        "graph cliques graph.txt",
    ];
    for command in commands {
        let answer = |flags| folder.run(&format!("{command} {flags} --format jsonl")).answer();
        let (all, sample) = (answer("--all"), answer("--sample 2 --seed 5 -j 1"));
        let (all, drawn) = (BTreeSet::from_iter(all.lines()), BTreeSet::from_iter(sample.lines()));
        assert!(drawn.len() == 2 && drawn.is_subset(&all), "{command}: {sample}");
        assert_eq!(answer("--sample 2 --seed 5 -j 3"), sample, "{command}");
    }
}

#[test]
fn a_formula_samples_what_could_not_be_listed() {
    let items = Vec::from_iter((1..=30).map(|item| item.to_string())).join(" ");
    assert_eq!(run(&format!("permute {items} --sample 4 --seed 1")).answer().lines().count(), 4);
}

#[test]
fn what_a_sample_cannot_honour_is_refused() {
    run("queens 6 --sample 0").is_refused("from 1");
    run("queens 6 --sample 1 --count").is_refused("--count");
    run("queens 6 --all --seed 1").is_refused("--sample");
    run("queens 6 --sample 1 --seed 1 --shard 1/2").is_refused("no shard");
    run("queens 6 --sample 1 --seed 1 --estimate").is_refused("no forecast");
}
