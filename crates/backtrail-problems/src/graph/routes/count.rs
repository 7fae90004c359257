//! Counts routes by whichever of two methods ends first.
//!
//! The frontier sweep suits narrow graphs, and a search suits dense graphs and few routes. No cheap
//! test tells them apart. So the search takes a turn whenever the sweep asks whether to stop, and
//! neither loses its work. Only the time taken depends on the clock.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use backtrail::{Count, Tally, Watch};
use web_time::Instant;

use super::Rival;
use crate::graph::Graph;
use crate::graph::count::{Sweep, What};

/// The search has this long before the sweep is planned.
const FIRST_TURN: Duration = Duration::from_millis(2);

/// The search's share of the time, and its share beside a sweep that costs less than [`CHEAP`].
/// The cost of a Hamiltonian sweep is often far below its forecast, so that always counts as cheap.
const SHARE: f64 = 0.5;
const SMALL_SHARE: f64 = 0.1;
const CHEAP: f64 = 1e8;

/// To make up for that, the search has this long before a Hamiltonian sweep that costs over [`DEAR`].
const HEAD_START: Duration = Duration::from_millis(200);
const DEAR: f64 = 1e7;

/// Counts the routes of a graph directly.
///
/// Its methods give `None` if told to stop, or if a tree on all threads would do as well.
pub struct Counter<'a> {
    /// The graph.
    pub graph: &'a Graph,
    /// Its paths or its cycles.
    pub what: What,
    /// The most edges that one may have.
    pub max_length: Option<usize>,
    /// The search for the same routes.
    pub rival: Rival,
    /// The most bytes that the sweep may take.
    pub memory: usize,
    /// The most threads that the sweep may take. The search has one.
    pub threads: usize,
    /// It says when to stop.
    pub watch: &'a Watch<'a>,
}

impl Counter<'_> {
    /// The number of routes. `report` hears the share of the sweep that is done.
    pub fn total(self, report: impl FnMut(f64)) -> Option<Count> {
        let sum = |counts: Tally| counts.into_values().sum();
        let memory = self.memory;
        self.race(|sweep, watch| sweep.count(memory, watch, report), sum)
    }

    /// The number of routes of each length that has any.
    pub fn by_length(self, report: impl FnMut(f64)) -> Option<Tally> {
        let memory = self.memory;
        let run = |sweep: &Sweep, watch: &Watch<'_>| {
            sweep.count_by_length(memory, watch, report).map(Tally::from_iter)
        };
        self.race(run, |counts| counts)
    }

    fn race<T>(
        self,
        run: impl FnOnce(&Sweep, &Watch<'_>) -> Option<T>,
        convert: impl FnOnce(Tally) -> T,
    ) -> Option<T> {
        let rival = RefCell::new(self.rival);
        let (started, spent, share) = (Instant::now(), Cell::new(Duration::ZERO), Cell::new(SHARE));
        let head_start = Cell::new(FIRST_TURN);
        let take_turn = || {
            let (mut rival, now) = (rival.borrow_mut(), Instant::now());
            let due = head_start.get() + (now - started).mul_f64(share.get());
            if let Some(time) = due.checked_sub(spent.get()) {
                rival.run_until(|| now.elapsed() >= time || self.watch.should_stop());
                spent.set(spent.get() + now.elapsed());
            }
            rival.is_done() || self.watch.should_stop()
        };
        let watch = Watch::new(&take_turn);
        if !watch.should_stop()
            && let Some(sweep) = Sweep::plan(self.graph, self.what, self.max_length, &watch)
        {
            let is_hamiltonian =
                matches!(self.what, What::HamiltonianPaths(..) | What::HamiltonianCycles);
            share.set(if is_hamiltonian || sweep.cost() < CHEAP { SMALL_SHARE } else { SHARE });
            if is_hamiltonian && sweep.cost() > DEAR {
                head_start.set(HEAD_START);
            }
            if let Some(answer) = run(&sweep.threads(self.threads), &watch) {
                return Some(answer);
            }
        }
        let mut rival = rival.into_inner();
        if rival.merges_routes() {
            rival.run_until(|| self.watch.should_stop());
        }
        rival.into_counts().map(convert)
    }
}
