use std::cell::Cell;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use backtrail::{Cancel, Cost, Count, Objective, Output, Problem, Search, Status, Stop, Watch};

use crate::{Uniform, endless, failure, print_path, uniform};

/// One path with a dead end beside each step. Every node on the path is a solution.
#[derive(Clone)]
struct Corridor {
    at: u64,
    is_lost: bool,
    length: u64,
}

impl Problem for Corridor {
    type Choice = u8;
    type Choices = std::ops::Range<u8>;
    type Solution = u64;

    fn choices(&self) -> Self::Choices {
        0..if self.is_lost || self.at == self.length { 0 } else { 3 }
    }
    fn make(&mut self, choice: u8) {
        (self.at, self.is_lost) = (self.at + 1, choice != 1);
    }
    fn undo(&mut self, _: u8) {
        (self.at, self.is_lost) = (self.at - 1, false);
    }
    fn is_solution(&self) -> bool {
        !self.is_lost
    }
    fn solution(&self) -> u64 {
        self.at
    }
}

impl Objective for Corridor {
    type Cost = std::cmp::Reverse<u64>;

    fn cost(&self) -> Self::Cost {
        std::cmp::Reverse(self.at)
    }
}

#[test]
fn a_tree_may_be_a_million_levels_deep() {
    let length = 1_000_000;
    for threads in [1, 3] {
        let search = || Search::new(Corridor { at: 0, is_lost: false, length }).threads(threads);
        assert_eq!(search().count().answer().unwrap(), length + 1);
        assert_eq!(search().best().answer(), Ok(Some(length)));
        assert!(search().solutions().eq(0..=length));
        let first = Search::new(uniform(2, 1_000_000)).threads(threads).first();
        assert_eq!(first.answer(), Ok(Some(vec![0; 1_000_000])));
    }
}

/// A root whose choices never end and are never valid, or whose kernel never finishes.
#[derive(Clone)]
struct Hopeless {
    has_kernel: bool,
}

impl Problem for Hopeless {
    type Choice = u64;
    type Choices = std::ops::RangeFrom<u64>;
    type Solution = ();

    fn choices(&self) -> Self::Choices {
        0..
    }
    fn is_valid(&self, _: u64) -> bool {
        false
    }
    fn make(&mut self, _: u64) {}
    fn undo(&mut self, _: u64) {}
    fn is_solution(&self) -> bool {
        false
    }
    fn solution(&self) {}
    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        while self.has_kernel && !watch.should_stop() {}
        None
    }
}

#[test]
fn a_time_limit_ends_any_search() {
    let time = Duration::from_millis(20);
    for threads in [1, 3] {
        assert_eq!(
            Search::new(endless()).threads(threads).timeout(time).count().answer(),
            Err(Stop::Timeout)
        );
        for has_kernel in [false, true] {
            let search = Search::new(Hopeless { has_kernel }).threads(threads).timeout(time);
            assert_eq!(search.count().answer(), Err(Stop::Timeout));
        }
    }
}

#[test]
fn giving_up_differs_from_finding_none() {
    assert_eq!(Search::new(uniform(0, 1)).first().answer(), Ok(None));
    assert_eq!(Search::new(endless()).max_nodes(5).first().answer(), Err(Stop::NodeLimit));
    assert_eq!(*Search::new(endless()).first().status(), Status::Enough);
}

#[test]
fn a_visitor_can_cancel_its_search() {
    for threads in [1, 3] {
        let (cancel, mut visits) = (Cancel::new(), 0);
        let outcome = Search::new(endless()).threads(threads).cancel_on(&cancel).visit(|_| {
            visits += 1;
            cancel.cancel();
        });
        assert_eq!(*outcome.status(), Status::Stopped(Stop::Cancelled));
        assert_eq!(outcome.partial(), visits);
        assert!(visits <= 1024);
    }
}

/// Counts its moves in something that is neither `Send` nor `Clone`.
struct Watched<C>(Uniform, C);

impl<C: Fn()> Problem for Watched<C> {
    type Choice = u64;
    type Choices = std::ops::Range<u64>;
    type Solution = Vec<u64>;

    fn choices(&self) -> Self::Choices {
        self.0.choices()
    }
    fn make(&mut self, choice: u64) {
        (self.1)();
        self.0.make(choice);
    }
    fn undo(&mut self, choice: u64) {
        self.0.undo(choice);
    }
    fn is_solution(&self) -> bool {
        self.0.is_solution()
    }
    fn solution(&self) -> Vec<u64> {
        self.0.solution()
    }
}

impl<C: Clone> Clone for Watched<C> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1.clone())
    }
}

#[test]
fn the_iterator_makes_no_move_before_it_must() {
    let moves = Rc::new(Cell::new(0));
    let counted: Box<dyn Fn()> = Box::new(|| moves.set(moves.get() + 1));
    let mut solutions = Search::new(Watched(endless(), counted)).solutions();
    assert_eq!(moves.get(), 0);
    assert_eq!(solutions.nth(2).unwrap()[29], 2);
    assert_eq!(moves.get(), 32);
}

#[test]
fn threads_stop_a_bounded_way_ahead_and_end_with_their_iterator() {
    let moves = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&moves);
    let problem = Watched(endless(), move || _ = counter.fetch_add(1, Ordering::Relaxed));
    let mut solutions = Search::new(problem).threads(3).solutions();
    assert_eq!(solutions.next(), Some(vec![0; 30]));
    let mut seen = 0;
    while moves.load(Ordering::Relaxed) != seen {
        seen = moves.load(Ordering::Relaxed);
        assert!(seen < 5_000_000);
        std::thread::sleep(Duration::from_millis(30));
    }
    drop(solutions);
    assert_eq!(Arc::strong_count(&moves), 1);
}

#[test]
fn a_panic_stops_the_other_threads_and_reaches_the_caller() {
    let faulty =
        Uniform { on_make: |path| assert!(path.get(25) != Some(&7), "at seven"), ..endless() };
    let search = || Search::new(faulty.clone()).threads(3);
    let attempts: [&dyn Fn(); 3] =
        [&|| drop(search().count()), &|| search().solutions().for_each(drop), &|| {
            drop(Search::new(endless()).threads(3).visit(|_| panic!("at seven")))
        }];
    for attempt in attempts {
        let panic = catch_unwind(AssertUnwindSafe(attempt)).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"at seven"));
    }
}

#[test]
fn a_full_output_is_a_failure() {
    for threads in [1, 3] {
        let mut space = [0; 1000];
        let output = Output::stream(io::Cursor::new(&mut space[..]));
        let outcome = Search::new(endless()).threads(threads).write(print_path, output);
        assert!(failure(outcome).starts_with("cannot write the output"));
    }
}

#[test]
fn ranks_are_in_the_order_of_costs() {
    let floats = [f64::NEG_INFINITY, -2.5, -1e-300, 0.0, 1e-300, 2.5, f64::INFINITY];
    assert!(floats.is_sorted_by(|a, b| a.rank() < b.rank()));
    assert_eq!((-0.0f32).rank(), 0.0f32.rank());
    let integers = [i128::MAX, 0, -1, i128::MIN].map(std::cmp::Reverse);
    assert!(integers.is_sorted_by(|a, b| a.rank() < b.rank()));
}

#[test]
fn no_worker_starts_without_work_for_it() {
    static CLONES: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
    struct Counted;
    impl Clone for Counted {
        fn clone(&self) -> Self {
            CLONES.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
            Self
        }
    }
    let counted = Counted;
    let print = move |_: &crate::Uniform, out: &mut Vec<u8>| out.push(size_of_val(&counted) as u8);
    let search = Search::new(uniform(1, 20_000)).threads(64).slice_nodes(100);
    assert_eq!(search.write(print, backtrail::Output::stream(Vec::new())).answer(), Ok(1));
    assert!(CLONES.load(std::sync::atomic::Ordering::Relaxed) < 16);
}
