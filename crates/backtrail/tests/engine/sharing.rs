//! Counts that share equal subtrees through `Problem::key`.

use std::ops::Range;

use backtrail::{Checkpoint, Count, Problem, Search, Shard, Stop, check, merge};

/// Walks right and down a square grid to its far corner.
#[derive(Clone)]
struct Lattice {
    side: u64,
    at: [u64; 2],
    key: fn([u64; 2]) -> Option<Vec<u64>>,
}

impl Problem for Lattice {
    type Choice = usize;
    type Choices = Range<usize>;
    type Solution = ();

    fn choices(&self) -> Range<usize> {
        0..2
    }
    fn is_valid(&self, axis: usize) -> bool {
        self.at[axis] < self.side
    }
    fn make(&mut self, axis: usize) {
        self.at[axis] += 1;
    }
    fn undo(&mut self, axis: usize) {
        self.at[axis] -= 1;
    }
    fn is_solution(&self) -> bool {
        self.at == [self.side; 2]
    }
    fn solution(&self) {}
    fn key(&self) -> Option<impl AsRef<[u64]>> {
        (self.key)(self.at)
    }
}

fn lattice(side: u64) -> Lattice {
    Lattice { side, at: [0; 2], key: |at| Some(at.to_vec()) }
}

/// The central binomial coefficient.
fn walks(side: u64) -> Count {
    (1..=side).fold(Count::from(1), |count, k| count * Count::from(side + k) / k)
}

#[test]
fn an_astronomical_tree_is_counted_exactly_in_few_nodes() {
    for (side, threads) in [(30, 1), (60, 3), (200, 1), (200, 4)] {
        let search = Search::new(lattice(side)).threads(threads).max_nodes(200 * side * side);
        assert_eq!(search.count().answer(), Ok(walks(side)));
    }
}

#[test]
fn a_full_cache_costs_only_time() {
    let nodes = |memory, threads| {
        let outcome = Search::new(lattice(10)).memory(memory).threads(threads).count();
        assert_eq!(outcome.clone().answer(), Ok(walks(10)));
        outcome.stats().nodes
    };
    for memory in [0, 1, 64, 500, 3000] {
        nodes(memory, 4);
    }
    assert!(nodes(0, 1) > nodes(3000, 1) && nodes(3000, 1) > nodes(1 << 20, 1));
}

#[test]
fn keys_may_differ_in_length_or_be_missing() {
    // Padding would make some of these equal.
    let by_length =
        |[x, y]: [u64; 2]| (x % 3 != 1).then(|| [vec![y], vec![0; x as usize]].concat());
    let search = Search::new(Lattice { key: by_length, ..lattice(25) }).max_nodes(1 << 20);
    assert_eq!(search.threads(2).count().answer(), Ok(walks(25)));
}

#[test]
fn a_cache_grows_though_its_first_table_holds_few_long_keys() {
    let long = |at: [u64; 2]| Some(at.repeat(100));
    for threads in [1, 4] {
        let search = Search::new(Lattice { key: long, ..lattice(30) }).max_nodes(1 << 17);
        assert_eq!(search.threads(threads).count().answer(), Ok(walks(30)));
    }
}

#[test]
fn a_limit_caps_a_shared_count() {
    assert_eq!(Search::new(lattice(100)).limit(1 << 60).count().answer().unwrap(), 1 << 60);
    assert_eq!(Search::new(lattice(10)).limit(1 << 60).count().answer(), Ok(walks(10)));
}

#[test]
fn shared_counts_resume_and_shard_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let file = |number: u64| folder.path().join(number.to_string());
    for number in 1..=3 {
        let run = |nodes| {
            let search =
                Search::new(lattice(70)).shard(Shard::new(number, 3).unwrap()).max_nodes(nodes);
            search
                .threads(2)
                .checkpoint(Checkpoint::new(file(number), "lattice", ""))
                .count()
                .answer()
        };
        assert_eq!([run(100), run(3000)], [Err(Stop::NodeLimit), Err(Stop::NodeLimit)]);
        run(u64::MAX).unwrap();
    }
    assert_eq!(merge((1..=3).map(file)).unwrap().count(), Some(&walks(70)));
}

#[test]
fn the_checker_finds_a_key_that_says_too_little() {
    check(lattice(4)).unwrap();
    let violation = check(Lattice { key: |[x, y]| Some(vec![x + y]), ..lattice(4) }).unwrap_err();
    assert!(violation.to_string().contains("`key` is the same as after choices"), "{violation}");
}

#[test]
fn an_estimate_says_that_it_cannot_foresee_shared_counts() {
    // Keys that tell all nodes apart never hit, and yet later ones might.
    let endless = Lattice { key: |_| Some(vec![fastrand::u64(..)]), ..lattice(40) };
    let estimate = Search::new(endless).estimate_count().unwrap();
    assert!(estimate.shares_counts && estimate.seconds.likely.is_nan());
    assert!(estimate.nodes.low > 0.0 && estimate.nodes.low <= estimate.nodes.high);

    let keyless = Lattice { key: |_| None, ..lattice(40) };
    assert!(!Search::new(keyless).estimate_count().unwrap().shares_counts);
}
