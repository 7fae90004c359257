//! Branch and bound: cutting off choices, starting bounds and reports of improvements.

use std::time::Duration;

use backtrail::{
    Checkpoint, Cluster, Objective, Problem, RemoteWorker, Search, Shard, check_objective, merge,
};

use crate::failure;

/// Picks ascending numbers that are no neighbours of earlier picks. Many picks tie in cost.
#[derive(Clone)]
struct Picks {
    clashes: Vec<u64>,
    picks: Vec<u64>,
    /// Added to the bound, which makes it wrong.
    excess: u64,
}

const PICKS: usize = 5;

fn picks(seed: u64) -> Picks {
    let mut random = fastrand::Rng::with_seed(seed);
    let clashes = (0..24).map(|_| random.u64(..) & random.u64(..)).collect();
    Picks { clashes, picks: Vec::new(), excess: 0 }
}

impl Problem for Picks {
    type Choice = u64;
    type Choices = std::ops::Range<u64>;
    type Solution = Vec<u64>;

    fn choices(&self) -> Self::Choices {
        self.picks.last().map_or(0, |last| last + 1)..if self.is_solution() { 0 } else { 24 }
    }

    fn is_valid(&self, pick: u64) -> bool {
        self.picks.iter().all(|&earlier| self.clashes[earlier as usize] >> pick & 1 == 0)
    }

    fn make(&mut self, pick: u64) {
        self.picks.push(pick);
    }

    fn undo(&mut self, _: u64) {
        self.picks.pop();
    }

    fn is_solution(&self) -> bool {
        self.picks.len() == PICKS
    }

    fn solution(&self) -> Vec<u64> {
        self.picks.clone()
    }
}

impl Objective for Picks {
    type Cost = u64;

    fn cost(&self) -> u64 {
        self.picks[PICKS - 1]
    }

    fn cuts_off(&self, pick: u64, best: u64) -> bool {
        pick + (PICKS - 1 - self.picks.len()) as u64 + self.excess >= best
    }
}

/// The solutions that beat all before them.
fn records(problem: &Picks) -> Vec<Vec<u64>> {
    let mut records: Vec<Vec<u64>> = Vec::new();
    for solution in Search::new(problem.clone()).solutions() {
        if records.last().is_none_or(|best| solution.last() < best.last()) {
            records.push(solution);
        }
    }
    records
}

/// Does its jobs last first, so that later solutions are found before earlier ones that tie.
struct Backwards(RemoteWorker<Picks>, Vec<String>);

impl Cluster for Backwards {
    fn capacity(&self) -> usize {
        4
    }

    fn send(&mut self, job: String, _: Duration) {
        self.1.push(job);
    }

    fn receive(&mut self, _: Duration) -> Option<String> {
        Some(self.0.work(&self.1.pop()?).unwrap())
    }
}

#[test]
fn cutting_off_keeps_the_first_of_the_best_however_the_work_is_split() {
    for seed in 0..40 {
        let best = records(&picks(seed)).pop();
        let mut worker = RemoteWorker::new(picks(seed), 0).optimizing();
        worker.set_most_nodes(2);
        let searches = [
            Search::new(picks(seed)).threads(1),
            Search::new(picks(seed)).threads(4).slice_nodes(1),
            Search::new(picks(seed)).threads(1).cluster(Backwards(worker, Vec::new())),
        ];
        for search in searches {
            let mut costs = Vec::new();
            let found = search.on_improvement(|state| costs.push(state.cost())).best();
            assert_eq!(found.answer().unwrap(), best, "seed {seed}");
            assert!(costs.is_sorted_by(|earlier, later| earlier > later), "{costs:?}");
            assert_eq!(costs.last(), best.as_ref().and_then(|best| best.last()));
        }
    }
}

#[test]
fn one_thread_reports_every_improvement_and_enters_fewer_nodes() {
    let mut reported = Vec::new();
    let search = Search::new(picks(3)).on_improvement(|state| reported.push(state.solution()));
    let nodes = search.best().stats().nodes;
    assert_eq!(reported, records(&picks(3)));
    assert!(10 * nodes < Search::new(picks(3)).count().stats().nodes);
}

#[test]
fn a_starting_bound_keeps_only_what_beats_it() {
    let best = records(&picks(3)).pop().unwrap();
    let below = |cost| Search::new(picks(3)).parallel().better_than(cost).best().answer().unwrap();
    assert_eq!(below(best[PICKS - 1]), None);
    assert_eq!(below(best[PICKS - 1] + 1), Some(best));
}

#[test]
fn a_checkpoint_belongs_to_its_starting_bound() {
    let folder = tempfile::tempdir().unwrap();
    let file = |number: u64| folder.path().join(number.to_string());
    let shard = |number, cost| {
        let search = Search::new(picks(3)).shard(Shard::new(number, 2).unwrap());
        search.better_than(cost).checkpoint(Checkpoint::new(file(number), "picks", "")).best()
    };
    assert_eq!(shard(1, 0).answer().unwrap(), None);
    assert!(failure(shard(1, 20)).contains("it has another starting bound"));
    shard(2, 20).answer().unwrap();
    assert!(merge([file(1), file(2)]).unwrap_err().to_string().contains("starting bound"));
}

#[test]
fn the_checker_finds_a_cut_that_loses_a_solution() {
    check_objective(picks(3)).unwrap();
    let violation = check_objective(Picks { excess: 1, ..picks(3) }).unwrap_err().to_string();
    assert!(violation.contains("would lose"), "{violation}");
}
