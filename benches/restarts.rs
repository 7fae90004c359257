//! What restarts and strategies gain on the examples, in nodes, which do not depend on the machine.

#[path = "../examples/own/quasigroup.rs"]
#[expect(dead_code, reason = "its `main` is for the example")]
mod quasigroup;
#[path = "../examples/own/salesman.rs"]
#[expect(dead_code, reason = "its `main` is for the example")]
mod salesman;

use backtrail::{Outcome, Search, Strategy};

use self::quasigroup::Quasigroup;
use self::salesman::Salesman;
use crate::table::{Target, line, report};

const CAP: u64 = 1_000_000;

pub fn run() {
    let square = |seed| Search::new(Quasigroup::random(20, seed)).max_nodes(CAP);
    let plain = sorted_nodes(|seed| square(seed).any());
    let restarted = sorted_nodes(|seed| square(seed).restarts(0).any());
    let work = "Plain / restarts: 101 Latin squares of order 20";
    for (name, at, target) in [("median", 50, 1.0), ("worst", 100, 10.0)] {
        let [plain, restarted] = [&plain, &restarted].map(|nodes| nodes[at] as f64 / 1000.0);
        let work = format!("{work}, {name}, in thousands of nodes");
        report(&work, plain, restarted, Target::AtLeast(target));
    }
    let [plain, restarted] =
        [plain, restarted].map(|nodes| nodes.iter().filter(|&&nodes| nodes >= CAP).count());
    line(format!("| {work}, unsolved at a million nodes | {plain} / {restarted} | | |"));

    let tour = |seed| Search::new(Salesman::random(40, seed)).max_nodes(CAP);
    let plain = mean_length(|seed| tour(seed).best());
    let limited = mean_length(|seed| tour(seed).strategy(Strategy::Discrepancy).best());
    let work = "Plain / discrepancy: mean length of 10 tours of 40 cities, at a million nodes";
    report(work, plain, limited, Target::AtLeast(1.0));
}

fn sorted_nodes<T>(search: impl Fn(u64) -> Outcome<T>) -> Vec<u64> {
    let mut nodes: Vec<u64> = (0..101).map(|seed| search(seed).stats().nodes).collect();
    nodes.sort_unstable();
    nodes
}

fn mean_length(search: impl Fn(u64) -> Outcome<Option<(u32, Vec<usize>)>>) -> f64 {
    let length = |seed| search(seed).partial().expect("the first descent is a tour").0;
    f64::from((0..10).map(length).sum::<u32>()) / 10.0
}
