//! Uniform samples.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use backtrail::{Count, Problem, Search, Shard, Stop, Watch};

use crate::{endless, failure, uniform};

/// The ways to write a number up to `left` as an ordered sum: a lopsided tree, each of whose nodes is
/// a solution. There are 2 to the power of `left` at and below a node.
#[derive(Clone, Default)]
struct Sums {
    terms: Vec<u64>,
    left: u64,
    has_keys: bool,
    kernel_up_to: u64,
}

fn sums(left: u64) -> Sums {
    Sums { left, ..Sums::default() }
}

impl Problem for Sums {
    type Choice = u64;
    type Choices = Range<u64>;
    type Solution = Vec<u64>;

    fn choices(&self) -> Range<u64> {
        1..self.left + 1
    }

    fn make(&mut self, term: u64) {
        self.terms.push(term);
        self.left -= term;
    }

    fn undo(&mut self, term: u64) {
        self.terms.pop();
        self.left += term;
    }

    fn is_solution(&self) -> bool {
        true
    }

    fn solution(&self) -> Vec<u64> {
        self.terms.clone()
    }

    fn count_subtree(&mut self, _: &Watch<'_>) -> Option<Count> {
        (self.left < self.kernel_up_to).then(|| (0..self.left).map(|_| Count::from(2)).product())
    }

    fn key(&self) -> Option<impl AsRef<[u64]>> {
        self.has_keys.then_some([self.left])
    }
}

#[test]
fn every_ordered_pair_of_solutions_is_as_likely() {
    let mut seen = BTreeMap::new();
    for seed in 0..2800 {
        *seen.entry(Search::new(sums(3)).sample(2, seed).answer().unwrap()).or_insert(0.0) += 1.0;
    }
    assert_eq!(seen.len(), 8 * 7);
    let chi_square: f64 = seen.values().map(|seen| (seen - 50.0) * (seen - 50.0) / 50.0).sum();
    // With 55 degrees of freedom, one in 500 falls outside these.
    assert!((28.0..93.2).contains(&chi_square), "{chi_square}");
}

#[test]
fn threads_slices_kernels_and_keys_leave_a_sample_as_it_is() {
    let expected = Search::new(sums(10)).sample(40, 7).answer().unwrap();
    for (has_keys, kernel_up_to) in [(false, 0), (true, 0), (false, 4), (true, 4), (false, 99)] {
        for (threads, slice) in [(1, 1000), (1, 3), (3, 5)] {
            let search = Search::new(Sums { has_keys, kernel_up_to, ..sums(10) });
            let sample = search.threads(threads).slice_nodes(slice).sample(40, 7);
            assert_eq!(sample.answer().unwrap(), expected);
        }
    }
    assert_eq!(Search::new(sums(10)).sample(9, 7).answer().unwrap(), expected[..9]);
}

#[test]
fn a_sample_larger_than_the_tree_has_every_solution_for_two_walks() {
    let outcome = Search::new(sums(8)).sample(usize::MAX, 1);
    assert_eq!(outcome.stats().nodes, 2 * 256);
    let mut sample = outcome.answer().unwrap();
    assert!(!sample.is_sorted());
    sample.sort();
    assert_eq!(sample, Vec::from_iter(Search::new(sums(8)).solutions()));
    assert!(Search::new(uniform(0, 1)).sample(3, 1).answer().unwrap().is_empty());
}

#[test]
fn keys_or_a_kernel_sample_what_no_walk_could() {
    let sample =
        |problem| Search::new(problem).max_nodes(1_000_000).sample(30, 1).answer().unwrap();
    let by_keys = sample(Sums { has_keys: true, ..sums(140) });
    assert_eq!(by_keys, sample(Sums { kernel_up_to: 999, ..sums(140) }));
    assert_eq!(BTreeSet::from_iter(&by_keys).len(), 30);
    // Each of the 140 places ends a term in half of the solutions.
    let terms: usize = by_keys.iter().map(Vec::len).sum();
    assert!((2000..2200).contains(&terms), "{terms}");
}

#[test]
fn limits_stop_either_pass_and_other_options_are_refused() {
    assert_eq!(Search::new(endless()).max_nodes(99).sample(1, 1).answer(), Err(Stop::NodeLimit));
    let outcome = Search::new(sums(8)).max_nodes(300).sample(256, 1);
    assert_eq!((outcome.stats().nodes, outcome.answer()), (300, Err(Stop::NodeLimit)));
    assert!(failure(Search::new(sums(3)).limit(1).sample(1, 1)).contains("no limit"));
    let shard = Shard::new(1, 2).unwrap();
    assert!(failure(Search::new(sums(3)).shard(shard).sample(1, 1)).contains("no shard"));
}
