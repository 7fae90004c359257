//! Restarts, limited discrepancy search and iterative deepening.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use backtrail::{
    Checkpoint, Objective, Outcome, Problem, Search, Shard, Stop, Strategy, Threads, merge,
};

use crate::{failure, uniform};

const STRATEGIES: [Strategy; 2] = [Strategy::Discrepancy, Strategy::Deepening];

/// A random tree with invalid choices, solutions at any depth, and many ties in cost.
#[derive(Clone)]
struct Random {
    seed: u64,
    depth: usize,
    /// One node in so many is a solution.
    rarity: u64,
    path: Vec<u64>,
}

fn random(seed: u64, depth: usize, rarity: u64) -> Random {
    Random { seed, depth, rarity, path: Vec::new() }
}

impl Random {
    fn hash(&self, salt: u64) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.seed, &self.path, salt).hash(&mut hasher);
        hasher.finish()
    }

    fn spent(&self) -> u64 {
        self.path.iter().sum::<u64>() / 3
    }
}

impl Problem for Random {
    type Choice = u64;
    type Choices = std::ops::Range<u64>;
    type Solution = (u64, Vec<u64>);

    fn choices(&self) -> Self::Choices {
        0..if self.path.len() < self.depth { 4 } else { 0 }
    }

    fn is_valid(&self, choice: u64) -> bool {
        !self.hash(choice).is_multiple_of(4)
    }

    fn make(&mut self, choice: u64) {
        self.path.push(choice);
    }

    fn undo(&mut self, _: u64) {
        self.path.pop();
    }

    fn is_solution(&self) -> bool {
        self.hash(4).is_multiple_of(self.rarity)
    }

    fn solution(&self) -> Self::Solution {
        (self.cost(), self.path.clone())
    }
}

impl Objective for Random {
    type Cost = u64;

    fn cost(&self) -> u64 {
        self.spent() + self.hash(5) % 3
    }

    fn bound(&self) -> Option<u64> {
        Some(self.spent())
    }

    fn cuts_off(&self, choice: u64, best: u64) -> bool {
        (self.path.iter().sum::<u64>() + choice) / 3 >= best
    }
}

/// Reaches a number from 1 by adding one or doubling, in a tree with no end.
#[derive(Clone)]
struct Reach {
    target: u64,
    values: Vec<u64>,
    has_bound: bool,
}

fn reach(target: u64) -> Reach {
    Reach { target, values: vec![1], has_bound: true }
}

impl Problem for Reach {
    type Choice = u64;
    type Choices = [u64; 2];
    type Solution = usize;

    fn choices(&self) -> [u64; 2] {
        let last = self.values[self.cost()];
        [last + 1, 2 * last]
    }

    fn make(&mut self, value: u64) {
        self.values.push(value);
    }

    fn undo(&mut self, _: u64) {
        self.values.pop();
    }

    fn is_solution(&self) -> bool {
        self.values.last() == Some(&self.target)
    }

    fn solution(&self) -> usize {
        self.cost()
    }
}

impl Objective for Reach {
    type Cost = usize;

    fn cost(&self) -> usize {
        self.values.len() - 1
    }

    fn bound(&self) -> Option<usize> {
        self.has_bound.then(|| self.cost())
    }
}

/// Runs a search so many `nodes` at a time, through a checkpoint.
fn in_steps<T>(
    tree: &Random,
    nodes: u64,
    run: impl Fn(Search<'_, Random, Threads>) -> Outcome<T>,
) -> T {
    let folder = tempfile::tempdir().unwrap();
    let mut outcomes = (0..1000).map(|step| {
        let checkpoint = Checkpoint::new(folder.path().join("saved"), "random", "");
        let search = Search::new(tree.clone()).threads(1 + step % 3).slice_nodes(40);
        run(search.max_nodes(nodes).checkpoint(checkpoint)).answer()
    });
    outcomes.find(|answer| !matches!(answer, Err(Stop::NodeLimit))).unwrap().unwrap()
}

#[test]
fn a_seed_gives_one_answer_on_any_threads_and_through_checkpoints() {
    let mut differ_from_the_first = 0;
    for seed in 0..12 {
        let tree = random(seed, 12, 1200);
        let answer = Search::new(tree.clone()).restarts(seed).any().answer().unwrap();
        let first = Search::new(tree.clone()).first().answer().unwrap();
        assert_eq!(answer.is_some(), first.is_some());
        differ_from_the_first += usize::from(answer != first);
        if let Some((_, path)) = answer.clone() {
            assert!(Random { path, ..tree.clone() }.is_solution());
        }
        let search = Search::new(tree.clone()).threads(4).slice_nodes(17);
        assert_eq!(search.restarts(seed).any().answer().unwrap(), answer);
        assert_eq!(in_steps(&tree, 700, |search| search.restarts(seed).any()), answer);
    }
    assert!((1..12).contains(&differ_from_the_first));
}

#[test]
fn restarts_prove_that_there_is_no_solution_in_about_twice_the_nodes() {
    let tree = random(1, 9, u64::MAX);
    let plain = Search::new(tree.clone()).any().stats().nodes;
    let outcome = Search::new(tree.clone()).restarts(0).any();
    assert!(plain > 5000 && (plain..plain * 5 / 2).contains(&outcome.stats().nodes));
    assert_eq!(outcome.answer(), Ok(None));
    assert_eq!(Search::new(tree).threads(3).restarts(0).any().answer(), Ok(None));
}

#[test]
fn restarts_shuffle_endless_choices_and_heed_limits() {
    let wide = |seed| Search::new(uniform(u64::MAX, 3)).restarts(seed).any().answer();
    assert_eq!(wide(1), Ok(Some(vec![0, 0, 0])));
    let answer = |seed| Search::new(random(3, 14, 3000)).restarts(seed).any().partial();
    assert!((0..6).map(answer).collect::<HashSet<_>>().len() > 1);

    let search = || Search::new(uniform(u64::MAX, usize::MAX));
    let outcome = search().threads(2).max_nodes(1500).restarts(0).any();
    assert_eq!((outcome.stats().nodes, outcome.answer()), (1500, Err(Stop::NodeLimit)));
    let outcome = search().timeout(Duration::from_millis(10)).restarts(0).any();
    assert_eq!(outcome.answer(), Err(Stop::Timeout));
}

#[test]
fn a_checkpoint_belongs_to_its_seed_and_restarts_refuse_shards() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::new(folder.path().join("saved"), "random", "");
    let search = || Search::new(random(0, 5, 9)).checkpoint(checkpoint.clone());
    search().restarts(1).any().answer().unwrap();
    assert!(failure(search().restarts(2).any()).contains("seed 1, not restarts with seed 2"));
    assert!(failure(search().any()).contains("not plain search"));
    assert!(failure(search().shard(Shard::new(1, 2).unwrap()).restarts(1).any()).contains("seed"));
}

#[test]
fn strategies_give_the_documented_optimum_however_they_are_run() {
    for (seed, strategy) in (0..16).flat_map(|seed| STRATEGIES.map(|strategy| (seed, strategy))) {
        let tree = random(seed, 6, 25);
        let by_depth = strategy == Strategy::Deepening;
        let all = Search::new(tree.clone()).solutions();
        let best = all.min_by_key(|(cost, path)| (*cost, by_depth.then_some(path.len())));

        let mut costs = Vec::new();
        let search = Search::new(tree.clone()).on_improvement(|state| costs.push(state.cost()));
        assert_eq!(search.strategy(strategy).best().answer().unwrap(), best);
        assert!(costs.is_sorted_by(|earlier, later| earlier > later));
        assert_eq!(costs.last(), best.as_ref().map(|(cost, _)| cost));

        let search = Search::new(tree.clone()).threads(3).slice_nodes(2);
        assert_eq!(search.strategy(strategy).best().answer().unwrap(), best);
        assert_eq!(in_steps(&tree, 150, |search| search.strategy(strategy).best()), best);
        for (bound, expected) in best.iter().flat_map(|it| [(it.0, None), (it.0 + 1, Some(it))]) {
            let search = Search::new(tree.clone()).better_than(bound).strategy(strategy);
            assert_eq!(search.best().answer().unwrap().as_ref(), expected);
        }

        let folder = tempfile::tempdir().unwrap();
        let file = |number: u64| folder.path().join(number.to_string());
        for number in 1..=2 {
            let search = Search::new(tree.clone()).shard(Shard::new(number, 2).unwrap());
            let search = search.checkpoint(Checkpoint::new(file(number), "random", ""));
            search.strategy(strategy).best().answer().unwrap();
        }
        assert_eq!(merge([file(1), file(2)]).unwrap().solution(tree).unwrap(), best);
    }
}

#[test]
fn the_first_valid_choice_is_no_discrepancy() {
    let mut greedy = random(2, 8, 1);
    let tree = greedy.clone();
    let mut costs = vec![greedy.cost()];
    while let Some(choice) = greedy.choices().find(|&choice| greedy.is_valid(choice)) {
        greedy.make(choice);
        costs.push(greedy.cost());
    }
    let search = Search::new(tree).max_nodes(costs.len() as u64);
    let (cost, path) = search.strategy(Strategy::Discrepancy).best().partial().unwrap();
    assert!(greedy.path.starts_with(&path));
    assert_eq!(Some(&cost), costs.iter().min());
}

#[test]
fn deepening_ends_on_an_infinite_tree() {
    for target in [1u64, 2, 15, 100] {
        let steps = (target.ilog2() + target.count_ones() - 1) as usize;
        let outcome = Search::new(reach(target)).threads(2).strategy(Strategy::Deepening).best();
        assert!(outcome.stats().nodes < 4 << steps);
        assert_eq!(outcome.answer(), Ok(Some(steps)));
    }
    let search = Search::new(reach(100)).better_than(8);
    assert_eq!(search.strategy(Strategy::Deepening).best().answer(), Ok(None));
}

#[test]
fn deepening_with_no_bound_proves_nothing_of_an_infinite_tree() {
    let search = Search::new(Reach { has_bound: false, ..reach(15) }).max_nodes(5_000);
    let outcome = search.strategy(Strategy::Deepening).best();
    assert_eq!(outcome.clone().partial(), Some(6));
    assert_eq!(outcome.answer(), Err(Stop::NodeLimit));
}
