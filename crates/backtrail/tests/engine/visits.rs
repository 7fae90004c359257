//! Visits that end early, and tallies, on a problem with a listing kernel.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use backtrail::{Checkpoint, Problem, Search, Status, Tally};

/// The numbers of three digits in base 4. The kernel takes the last digit.
#[derive(Clone, Default)]
struct Digits {
    number: u64,
    len: usize,
}

impl Problem for Digits {
    type Choice = u64;
    type Choices = Range<u64>;
    type Solution = u64;

    fn choices(&self) -> Range<u64> {
        0..if self.is_solution() { 0 } else { 4 }
    }

    fn make(&mut self, digit: u64) {
        (self.number, self.len) = (4 * self.number + digit, self.len + 1);
    }

    fn undo(&mut self, _: u64) {
        (self.number, self.len) = (self.number / 4, self.len - 1);
    }

    fn is_solution(&self) -> bool {
        self.len == 3
    }

    fn solution(&self) -> u64 {
        self.number
    }

    fn visit_subtree(&mut self, at_most: u64, mut visit: impl FnMut(&Self)) -> Option<u64> {
        (self.len == 2 && at_most >= 4).then(|| {
            (0..4).for_each(|digit| visit(&Self { number: 4 * self.number + digit, len: 3 }));
            4
        })
    }
}

#[test]
fn nothing_is_visited_after_a_break() {
    for (threads, last) in [(1, 0), (1, 21), (1, 63), (3, 0), (3, 21), (3, 63)] {
        let mut seen = Vec::new();
        let outcome = Search::new(Digits::default()).threads(threads).try_visit(|state| {
            seen.push(state.number);
            if state.number == last { Break("found") } else { Continue(()) }
        });
        assert_eq!(seen, Vec::from_iter(0..=last));
        assert_eq!(outcome.stats().solutions, last + 1);
        assert_eq!(outcome.status(), &Status::Enough);
        assert_eq!(outcome.answer(), Ok(Break("found")));
    }
}

#[test]
fn a_checkpoint_resumes_after_the_break() {
    for threads in [1, 3] {
        let (folder, mut seen) = (tempfile::tempdir().unwrap(), Vec::new());
        let runs = (1..).find(|_| {
            let checkpoint = Checkpoint::new(folder.path().join("file"), "digits", "");
            let search = Search::new(Digits::default()).threads(threads).checkpoint(checkpoint);
            let outcome = search.slice_nodes(9).try_visit(|state| {
                seen.push(state.number);
                if state.number % 13 == 5 { Break(()) } else { Continue(()) }
            });
            outcome.status() == &Status::Exhausted
        });
        assert_eq!((runs, seen), (Some(6), Vec::from_iter(0..64)));
    }
}

#[test]
fn a_tally_uses_the_listing_kernel() {
    let outcome = Search::new(Digits::default()).tally(|state| state.number < 10);
    assert_eq!(outcome.stats().kernel_calls, 16);
    assert_eq!(outcome.answer(), Ok(Tally::from([(false, 54.into()), (true, 10.into())])));
}
