//! Trees of every odd shape: empty, lopsided, with invalid choices, and solutions at any depth.

use backtrail::{Count, Objective, Problem, Search, Watch};

use crate::harness::{
    SCHEDULES, conforms, in_shards, in_stages, prints_alike, recurse, scratch, search,
};

#[derive(Clone)]
struct RandomTree {
    /// The seed of each node on the path, which decides everything about it.
    seeds: Vec<u64>,
    depth: usize,
    widest: u64,
    has_kernels: bool,
}

impl RandomTree {
    fn new(seed: u64) -> Self {
        let (depth, widest) = [(0, 3), (2, 30), (5, 6), (12, 4), (40, 3)][seed as usize % 5];
        Self { seeds: vec![seed], depth, widest, has_kernels: seed.is_multiple_of(2) }
    }

    /// A number below `bound` that depends on the node and on `purpose`.
    fn roll(&self, purpose: u64, bound: u64) -> u64 {
        let seed = self.seeds.last().unwrap().wrapping_mul(1_000_003).wrapping_add(purpose);
        fastrand::Rng::with_seed(seed).u64(..bound)
    }

    fn kernel_applies(&self) -> bool {
        self.has_kernels && self.seeds.len() > 2 && self.roll(1, 3) == 0
    }
}

impl Problem for RandomTree {
    type Choice = u64;
    // A boxed filter hides its length, and is not `Send`.
    type Choices = Box<dyn Iterator<Item = u64>>;
    type Solution = Vec<u64>;

    fn choices(&self) -> Self::Choices {
        let width = if self.seeds.len() > self.depth { 0 } else { self.roll(2, self.widest + 1) };
        if self.roll(3, 2) == 0 {
            Box::new(0..width)
        } else {
            Box::new((0..).take_while(move |&i| i < width))
        }
    }

    fn is_valid(&self, choice: u64) -> bool {
        self.roll(100 + choice, 4) > 0
    }

    fn make(&mut self, choice: u64) {
        self.seeds.push(self.roll(200 + choice, u64::MAX));
    }

    fn undo(&mut self, _: u64) {
        self.seeds.pop();
    }

    fn is_solution(&self) -> bool {
        self.roll(4, 1 + self.seeds[0] % 7) == 0
    }

    fn solution(&self) -> Vec<u64> {
        self.seeds.iter().map(|seed| seed % 1000).collect()
    }

    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        if !self.kernel_applies() || watch.should_stop() {
            return None;
        }
        let mut count = 0;
        recurse(self, &mut |_| count += 1);
        Some(count.into())
    }

    fn visit_subtree(&mut self, at_most: u64, mut visit: impl FnMut(&Self)) -> Option<u64> {
        let count =
            self.count_subtree(&Watch::never())?.to_u64().filter(|&count| count <= at_most)?;
        recurse(self, &mut visit);
        Some(count)
    }

    fn shard_depth(&self) -> Option<usize> {
        self.seeds[0].is_multiple_of(3).then_some(self.seeds[0] as usize % 4)
    }
}

/// Costs never fall on the way down, and often tie.
impl Objective for RandomTree {
    type Cost = u64;

    fn cost(&self) -> u64 {
        self.bound().unwrap() + 3 + self.roll(5, 4)
    }

    fn bound(&self) -> Option<u64> {
        Some(self.seeds.iter().map(|seed| seed % 2).sum())
    }
}

fn trees() -> impl Iterator<Item = RandomTree> {
    (0..150).map(RandomTree::new).filter(|tree| recurse(&mut tree.clone(), &mut |_| {}) < 1500)
}

#[test]
fn every_answer_matches_recursion() {
    let counts: Vec<Count> = trees().map(|tree| conforms(&tree)).collect();
    assert!(
        counts.iter().any(|count| *count == 0)
            && counts.iter().any(|count| count.to_u64() > Some(200))
    );
}

#[test]
fn written_listings_match_recursion() {
    let printer =
        |tree: &RandomTree, out: &mut Vec<u8>| out.extend(format!("{:?}", tree.solution()).bytes());
    trees().for_each(|tree| prints_alike(&tree, &printer));
}

#[test]
fn the_best_is_the_first_of_least_cost() {
    for tree in trees() {
        backtrail::check_objective(tree.clone()).unwrap();
        let mut all = Vec::new();
        recurse(&mut tree.clone(), &mut |state| all.push((state.cost(), state.solution())));
        let best = all.into_iter().min_by_key(|(cost, _)| *cost).map(|(_, solution)| solution);

        assert_eq!(Search::new(tree.clone()).best().answer().unwrap(), best);
        for schedule in SCHEDULES {
            assert_eq!(search(&tree, schedule).best().answer().unwrap(), best);
        }
        assert_eq!(in_stages(&tree, &scratch().path().join("best"), |search| search.best()), best);
        let merged = in_shards(&tree, 3, |search| search.best()).unwrap();
        assert_eq!(merged.solution(tree).unwrap(), best);
    }
}

#[test]
fn every_node_is_entered_once_and_a_limit_of_that_many_is_enough() {
    for tree in trees().filter(|tree| !tree.has_kernels) {
        let nodes = recurse(&mut tree.clone(), &mut |_| {});
        for schedule in SCHEDULES {
            let outcome = search(&tree, schedule).max_nodes(nodes).count();
            assert_eq!(outcome.stats().nodes, nodes);
            assert!(outcome.answer().is_ok());
            assert!(search(&tree, schedule).max_nodes(nodes - 1).count().answer().is_err());
        }
    }
}
