//! A problem that breaks its contract gets an error, and never a wrong answer.

use backtrail::{Checkpoint, Problem, Search, Shard, merge};

use crate::failure;

/// Derangements. Unless it `restores` the order, `undo` puts an item back at the end.
#[derive(Clone)]
struct Derangements {
    placed: Vec<u8>,
    left: Vec<u8>,
    restores: bool,
    copies: u64,
}

fn derangements(n: u8, restores: bool, copies: u64) -> Derangements {
    Derangements { placed: Vec::new(), left: (0..n).collect(), restores, copies }
}

impl Problem for Derangements {
    type Choice = u8;
    type Choices = Vec<u8>;
    type Solution = ();

    fn choices(&self) -> Vec<u8> {
        self.left.clone()
    }

    fn is_valid(&self, item: u8) -> bool {
        usize::from(item) != self.placed.len()
    }

    fn make(&mut self, item: u8) {
        self.left.retain(|&other| other != item);
        self.placed.push(item);
    }

    fn undo(&mut self, item: u8) {
        self.placed.pop();
        self.left.push(item);
        if self.restores {
            self.left.sort_unstable();
        }
    }

    fn is_solution(&self) -> bool {
        self.left.is_empty()
    }

    fn solution(&self) {}

    fn copies(&self) -> u64 {
        self.copies
    }
}

#[test]
fn an_undo_that_changes_the_order_is_caught_wherever_paths_are_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let search = || Search::new(derangements(9, false, 1));
    let checkpoint = Checkpoint::new(folder.path().join("state"), "derangements", 9);
    for message in [
        failure(search().threads(2).count()),
        failure(search().threads(4).visit(|_| {})),
        failure(search().checkpoint(checkpoint).max_nodes(50).count()),
        failure(search().shard(Shard::new(1, 2).unwrap()).count()),
    ] {
        assert!(message.contains("not in the same order"), "{message}");
    }
}

#[test]
fn the_order_does_not_matter_where_no_path_is_replayed() {
    // OEIS A000166.
    assert_eq!(Search::new(derangements(8, false, 1)).count().answer().unwrap(), 14_833);
    assert_eq!(Search::new(derangements(8, true, 1)).threads(3).count().answer().unwrap(), 14_833);
}

#[test]
fn copies_that_do_not_divide_the_solutions_are_an_error() {
    let message = failure(Search::new(derangements(4, true, 2)).count());
    assert!(message.contains("4 × 2 + 1 solutions"), "{message}");

    let folder = tempfile::tempdir().unwrap();
    let file = |number: u64| folder.path().join(number.to_string());
    for number in 1..=2 {
        let search = Search::new(derangements(4, true, 2)).shard(Shard::new(number, 2).unwrap());
        search.checkpoint(Checkpoint::new(file(number), "d", 4)).count().answer().unwrap();
    }
    assert!(merge([file(1), file(2)]).unwrap_err().to_string().contains("4 × 2 + 1"));
}

#[test]
fn a_shard_never_drops_the_fraction_of_its_count() {
    let (mut quarters, mut refused) = (0, 0);
    for number in 1..=5 {
        let shard = Shard::new(number, 5).unwrap();
        let outcome = Search::new(derangements(5, true, 4)).shard(shard).count();
        let stats = outcome.stats().clone();
        quarters += 4 * stats.solutions.to_u64().unwrap() + stats.extra_copies;
        assert_eq!(outcome.answer().is_err(), stats.extra_copies > 0);
        refused += u32::from(stats.extra_copies > 0);
    }
    assert_eq!(quarters, 44);
    assert!(refused > 0);
}
