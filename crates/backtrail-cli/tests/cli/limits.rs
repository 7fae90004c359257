//! Limits on solutions, nodes and time.

use crate::harness::{ENDLESS, run};

#[test]
fn reaching_the_limit_on_solutions_is_success() {
    run("queens 6 --limit 2 --format columns").prints("1 3 5 0 2 4\n2 5 1 4 0 3\n");
    run("queens 6 --limit 0 --format json").prints("[]\n");
    run("queens 6 --limit 100").prints(&run("queens 6").answer());
    run("queens 8 --count --limit 5").prints("5\n");
    run("queens 22 --count --limit 2").prints("2\n");
}

#[test]
fn a_partial_count_is_never_printed() {
    assert_eq!(run("queens 12 --count --max-nodes 10").exits(3, "node limit"), "");
    assert_eq!(run(&format!("{ENDLESS} --timeout 10ms")).exits(3, "time limit"), "");
}

#[test]
fn giving_up_is_not_reported_as_no_solution() {
    let ended = run("queens 20 --first --max-nodes 5 --format json");
    assert_eq!(ended.exits(3, "before the search was complete"), "");
}

#[test]
fn a_stopped_listing_is_a_prefix_of_the_whole() {
    let whole = run("queens 10").answer();
    let ended = run("queens 10 --max-nodes 5000 -j 1");
    let part = ended.exits(3, "node limit");
    assert!(!part.is_empty() && whole.starts_with(part));
    assert!(whole.starts_with(run("queens 10 --max-nodes 5000 -j 4").exits(3, "node limit")));
}

#[test]
fn a_stopped_json_listing_is_still_json() {
    let ended = run("queens 10 --max-nodes 5000 -j 1 --format json");
    let boards: Vec<Vec<String>> = serde_json::from_str(ended.exits(3, "node limit")).unwrap();
    assert!((1..724).contains(&boards.len()));
}
