//! The scheduling of a large cluster, simulated: the engine is real, and the clock is not.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use backtrail::{Cluster, Problem, RemoteWorker, Search};

use crate::table::{Target, report};

const WORKERS: usize = 1000;

/// A node stands for a millisecond, and each job costs its worker so many more.
const OVERHEAD: u64 = 20;
const NODES: u64 = 300_000_000;

pub fn run() {
    let end = AtomicU64::new(0);
    let cluster = Simulation {
        worker: RemoteWorker::new(Lopsided(vec![(NODES, 1)]), 0),
        free_at: vec![Reverse(0); WORKERS].into(),
        reports: BinaryHeap::new(),
        now: &end,
    };
    let outcome = Search::new(Lopsided(vec![(NODES, 1)])).cluster(cluster).count();
    assert_eq!(outcome.answer().expect("no limit"), NODES);
    let (ideal, taken) = (NODES as f64 / WORKERS as f64 / 1e3, end.into_inner() as f64 / 1e3);
    report(
        "Simulated: 1,000 workers on a lopsided tree, ideal / taken",
        ideal,
        taken,
        Target::AtLeast(0.8),
    );
}

/// For each node on the path: the size of its subtree, and a seed. Every node is a solution. It has
/// up to four children, of which one is usually far the largest.
struct Lopsided(Vec<(u64, u64)>);

impl Lopsided {
    fn children(&self) -> [(u64, u64); 4] {
        let (size, seed) = self.0[self.0.len() - 1];
        let (mut random, mut left) = (fastrand::Rng::with_seed(seed), size - 1);
        let mut children = [(); 4].map(|()| {
            let share = (left as f64 * random.f64().powi(8)) as u64;
            left -= share;
            (share, random.u64(..))
        });
        children[random.usize(..4)].0 += left;
        children
    }
}

impl Problem for Lopsided {
    type Choice = (u64, u64);
    type Choices = std::iter::Filter<std::array::IntoIter<(u64, u64), 4>, fn(&(u64, u64)) -> bool>;
    type Solution = ();

    fn choices(&self) -> Self::Choices {
        self.children().into_iter().filter(|child| child.0 > 0)
    }
    fn make(&mut self, child: (u64, u64)) {
        self.0.push(child);
    }
    fn undo(&mut self, _: (u64, u64)) {
        self.0.pop();
    }
    fn is_solution(&self) -> bool {
        true
    }
    fn solution(&self) {}
}

/// Does each job at once, and holds its report back until a worker would have finished it.
struct Simulation<'a> {
    worker: RemoteWorker<Lopsided>,
    free_at: BinaryHeap<Reverse<u64>>,
    reports: BinaryHeap<Reverse<(u64, String)>>,
    now: &'a AtomicU64,
}

impl Cluster for Simulation<'_> {
    fn capacity(&self) -> usize {
        2 * WORKERS
    }

    fn send(&mut self, job: String, time: Duration) {
        self.worker.set_most_nodes(time.as_millis() as u64);
        let report = self.worker.work(&job).expect("a job of this search");
        let parsed: serde_json::Value = serde_json::from_str(&report).expect("a report");
        let nodes = parsed["report"]["Ok"]["nodes"].as_u64().expect("a number of nodes");
        let Reverse(free_at) = self.free_at.pop().expect("a worker");
        let end = free_at.max(self.now.load(Relaxed)) + OVERHEAD + nodes;
        self.free_at.push(Reverse(end));
        self.reports.push(Reverse((end, report)));
    }

    fn receive(&mut self, _: Duration) -> Option<String> {
        let Reverse((end, report)) = self.reports.pop()?;
        self.now.store(end, Relaxed);
        Some(report)
    }
}
