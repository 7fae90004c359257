//! `backtrail solve`, where the solver answers or helps the tree.

use crate::harness::{Folder, wait_until};

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

fn folder_with(head: &str, variables: usize, values: usize) -> Folder {
    let (folder, variables) =
        (Folder::new(), list(variables, |v| format!("v{v} = 'range({values})'")));
    folder.write("m", format!("{head}\nvariables = {{ {variables} }}"));
    folder
}

/// Every three neighbours add up to 4 or more, which leaves many ties for the least sum.
fn ties() -> Folder {
    let rules = list(6, |v| format!("'v{v} + v{} + v{} >= 4'", v + 1, v + 2));
    let sum = list(8, |v| format!("v{v}"));
    folder_with(&format!("constraints = [{rules}]\nminimize = 'sum([{sum}])'"), 8, 4)
}

/// Where `guard` fails, the last two variables conflict. The tree meets them only after trying
/// countless orders of the others, with which they share too little state for a count to notice.
fn late_conflict(guard: &str) -> Folder {
    let all = list(30, |v| format!("v{v}"));
    let rules = format!("'all_different({all})', '{guard} or v28 < v29', '{guard} or v29 < v28'");
    let chain = list(27, |v| format!("'v{v} != v{0}', 'v{0} != v{v}', 'v{v} - v{0} != 0'", v + 1));
    folder_with(&format!("constraints = [{rules}, {chain}]"), 30, 40)
}

/// A Golomb ruler with 16 marks. One is soon found, and the shortest is far out of reach.
fn ruler() -> Folder {
    let gaps = list(15, |at| list(at + 1, |from| format!("v{} - v{from}", at + 1)));
    let rising = list(15, |v| format!("'v{v} < v{}'", v + 1));
    folder_with(
        &format!("constraints = ['all_different({gaps})', {rising}]\nminimize = 'v15'"),
        16,
        900,
    )
}

fn objective(line: &str) -> i64 {
    line.rsplit(' ').next().unwrap().trim().parse().unwrap()
}

#[test]
fn the_best_is_the_same_on_any_number_of_threads() {
    let folder = ties();
    let best = folder.run("solve m -j 1 --stats").exits(0, "conflicts: ").to_owned();
    assert_eq!(objective(&best), 9);
    folder.run("solve m --best -j 3").prints(&best);
}

#[test]
fn the_first_of_the_best_is_the_one_that_the_tree_finds() {
    let folder = ties();
    let first = folder.run("solve m --best --shard 1/1 --stats").exits(0, "nodes: ").to_owned();
    assert_eq!(folder.run("solve m --best --first --stats").exits(0, "conflicts: "), first);
    folder.run("solve m --first --best --max-nodes 1000000").prints(&first);
}

#[test]
fn every_question_finds_a_late_conflict() {
    let folder = late_conflict("False");
    folder.run("solve m --first --max-nodes 100000").exits(3, "node limit");
    for mode in ["", "--any", "--first", "--all", "--limit 2", "--sample 1 --seed 1"] {
        let ended = folder.run(&format!("solve m {mode} --format json --timeout 100"));
        assert_eq!(ended.exits(1, "no solution"), "[]\n", "{mode}");
    }
    for _ in 0..2 {
        folder.run("solve m --count --checkpoint c --timeout 100").prints("0\n");
    }
}

#[test]
fn the_solver_skips_to_the_first_solutions_in_order() {
    let folder = late_conflict("v0 > 0");
    folder.run("solve m --first --max-nodes 100000").exits(3, "node limit");
    let row = |last: usize| format!("1,0,{},{last}\n", list(27, |v| (v + 2).to_string()));
    let rows = |flags: &str| {
        let table = folder.run(&format!("solve m {flags} --format csv --timeout 100")).answer();
        table.split_once('\n').unwrap().1.to_owned()
    };
    assert_eq!(rows("--first"), row(29).replace(' ', ""));
    assert_eq!(rows("--limit 3"), [row(29), row(30), row(31)].concat().replace(' ', ""));
    let long = rows("--limit 1001");
    assert!(long.starts_with(&rows("--limit 1000")) && long.lines().count() == 1001);
}

#[test]
fn only_the_tree_refuses_a_billion_values() {
    let folder = folder_with("constraints = '3 * v0 <= 10**9'\nmaximize = 'v0'", 1, 1_000_000_000);
    folder.run("solve m").prints("v0=333333333  # objective: 333333333\n");
    for mode in ["--count", "--first", "--all", "--sample 1 --seed 1", "--shard 1/2"] {
        folder.run(&format!("solve m {mode}")).is_refused("`v0` has more than 10000000 values");
    }
}

#[test]
fn a_model_that_neither_method_can_take_is_refused_with_both_causes() {
    let ended = folder_with("maximize = '10**18 * v0'", 1, 1_000_000_000).run("solve m");
    ended.is_refused("the objective's numbers are too large");
    ended.is_refused("`v0` has more than 10000000 values");
}

#[test]
fn a_killed_run_keeps_its_best_and_its_bound() {
    let folder = ruler();
    let running = folder.start("solve m --checkpoint c --checkpoint-every 1ms -j 1");
    let saved = || folder.state("c")["state"]["positions"][15].as_i64();
    wait_until(|| folder.path("c").exists() && saved().is_some());
    folder.run("solve m --checkpoint c").is_refused("in use by another search");
    drop(running);

    let saved = saved().unwrap();
    let resumed = folder.run("solve m --checkpoint c --max-nodes 1");
    assert!(objective(resumed.exits(3, "best so far")) <= saved);
    resumed.exits(3, ", gap ");
    folder.run("solve m --checkpoint c --any").is_refused("its mode is \"best\"");
    folder.run("solve m --checkpoint c --count").is_refused("another search");
    folder.run("merge c").is_refused("unfinished");
}

#[test]
fn a_finished_checkpoint_answers_without_a_search() {
    let folder = ties();
    let best = folder.run("solve m --checkpoint c").answer();
    assert_eq!(folder.run("solve m --checkpoint c --stats").exits(0, "decisions: 0\n"), best);
    folder.run("merge c").prints(&best);

    folder.write("m", folder.read("m").replace(">= 4", ">= 5"));
    folder.run("solve m --checkpoint c").is_refused("another search");
    folder.write("c", folder.read("c").replace("positions", "Positions"));
    folder.run("solve m --checkpoint c").is_refused("checksum");
}

#[test]
fn a_checkpoint_of_the_tree_resumes_on_the_tree() {
    let folder = ties();
    folder.run("solve m --checkpoint c --max-nodes 3").exits(3, "node limit");
    let first = folder.run("solve m --best --first").answer();
    assert_eq!(folder.run("solve m --checkpoint c --stats").exits(0, "nodes: "), first);
}

#[test]
fn the_tree_answers_where_the_numbers_are_too_large_for_the_solver() {
    // The objective has too many cases to be ranked by a table.
    let folder = folder_with("constraints = 'v0 + v1 <= 5'\nmaximize = '10**18 * v0 + v1'", 2, 300);
    let best = "v0=5 v1=0  # objective: 5000000000000000000\n";
    for flags in ["", "--best --first", "--checkpoint c", "--checkpoint c"] {
        assert_eq!(folder.run(&format!("solve m {flags} --stats")).exits(0, "nodes: "), best);
    }
}

#[test]
fn equal_prices_are_not_tried_in_every_combination() {
    let rule = format!("constraints = 'sum([{}]) == 20'", list(40, |v| format!("v{v}")));
    let mixed = list(40, |v| format!("{} * v{v}", [0.1, 0.7, 0.1, 0.1][v % 4]));
    let sorted = list(40, |v| format!("{} * v{v}", if v < 30 { 0.1 } else { 0.7 }));
    for (sum, least) in
        [(format!("sum([{mixed}])"), "2.0"), (sorted.replace(',', " +"), "2.0000000000000004")]
    {
        let folder = folder_with(&format!("{rule}\nminimize = '{sum}'"), 40, 2);
        let best = folder.run("solve m --timeout 60").answer();
        assert!(best.ends_with(&format!("objective: {least}\n")), "{best}");
    }
}

#[test]
fn a_checkpoint_resumes_without_what_another_flattening_learnt() {
    let folder = ruler();
    let running = folder.start("solve m --checkpoint c --checkpoint-every 1ms -j 1");
    let saved = || folder.state("c")["state"]["positions"][15].as_i64();
    wait_until(|| folder.path("c").exists() && saved().is_some());
    drop(running);

    // Taken in, the empty clause would prove the saved solution optimal.
    let mut state = folder.state("c");
    let snapshot = &mut state["state"]["snapshot"];
    snapshot["model"] = (snapshot["model"].as_u64().unwrap() ^ 1).into();
    snapshot["clauses"] = serde_json::json!([[]]);
    for snapshot in [snapshot.clone(), "in another form".into()] {
        state["state"]["snapshot"] = snapshot;
        let body = format!("{state}\n");
        let checksum = crc32fast::hash(body.as_bytes());
        folder.write("c", format!("backtrail checkpoint 1 crc32 {checksum:08x}\n{body}"));
        let before = saved().unwrap();
        let resumed = folder.run("solve m --checkpoint c --max-nodes 1");
        assert!(objective(resumed.exits(3, "best so far")) <= before);
    }
}

#[test]
fn a_stopped_run_keeps_the_objectives_that_it_has_proven() {
    let folder = ruler();
    folder.write("m", folder.read("m").replace("minimize = 'v15'", "minimize = ['v0', 'v15']"));
    let running = folder.start("solve m --checkpoint c --checkpoint-every 1ms -j 1");
    wait_until(|| folder.path("c").exists() && folder.state("c")["state"]["rank"] == 1);
    drop(running);

    let resumed = folder.run("solve m --checkpoint c --max-nodes 1 --report r");
    let length = objective(resumed.exits(3, "objective 2: best "));
    let report: serde_json::Value = serde_json::from_str(&folder.read("r")).unwrap();
    assert_eq!(report["status"], "feasible");
    assert_eq!(report["objective"], serde_json::json!([0, length]));
    assert_eq!(report["bound"][0], 0);
    assert!(report["bound"][1].as_i64().unwrap() < length);
}
