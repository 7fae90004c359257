//! Counts routes by whichever of two methods ends first.
//!
//! The frontier sweep suits narrow graphs, and a search suits dense graphs and few routes. No cheap
//! test tells them apart. So the search takes a turn whenever the sweep asks whether to stop, and
//! neither loses its work. Only the time taken depends on the clock.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::{Duration, Instant};

use backtrail::{Classes, Classified, Count, Problem, Watch};

use super::small::Layers;
use super::{Large, Network, Small};
use crate::graph::Graph;
use crate::graph::count::{Sweep, What};

/// The search has this long before the sweep is planned.
const FIRST_TURN: Duration = Duration::from_millis(2);

/// The search's share of the time, and its share beside a sweep that costs less than [`CHEAP`].
const SHARE: f64 = 0.5;
const SMALL_SHARE: f64 = 0.1;
const CHEAP: f64 = 1e8;

/// Counts the routes of a network directly, on one thread.
///
/// Its methods give `None` if told to stop, or if a tree on all threads would do as well.
pub struct Counter<'a> {
    /// The graph.
    pub graph: &'a Graph,
    /// Its paths or its cycles.
    pub what: What,
    /// The most edges that one may have.
    pub max_length: Option<usize>,
    /// The network of those routes.
    pub network: &'a Arc<Network>,
    /// The most bytes that each of the two methods may take.
    pub memory: usize,
    /// It says when to stop.
    pub watch: &'a Watch<'a>,
}

/// A search that can be paused.
enum Rival {
    Layers(Layers),
    Walk(Box<Walk>),
    Done(Classes),
    GivenUp,
}

struct Walk {
    large: Large,
    /// The choices left at each depth, and the ones that are made.
    left: Vec<<Large as Problem>::Choices>,
    made: Vec<usize>,
    counts: Vec<u128>,
}

impl Counter<'_> {
    /// The number of routes. `report` hears the share of the sweep that is done.
    pub fn total(&self, report: impl FnMut(f64)) -> Option<Count> {
        let sum = |counts: Classes| counts.into_values().sum();
        self.race(|sweep, watch| sweep.count(self.memory, watch, report), sum)
    }

    /// The number of routes of each length that has any.
    pub fn by_length(&self, report: impl FnMut(f64)) -> Option<Classes> {
        let run = |sweep: &Sweep, watch: &Watch<'_>| {
            sweep.count_by_length(self.memory, watch, report).map(Classes::from_iter)
        };
        self.race(run, |counts| counts)
    }

    fn race<T>(
        &self,
        run: impl FnOnce(&Sweep, &Watch<'_>) -> Option<T>,
        convert: impl FnOnce(Classes) -> T,
    ) -> Option<T> {
        let rival = RefCell::new(Rival::new(self.network, self.memory));
        let (started, spent, share) = (Instant::now(), Cell::new(Duration::ZERO), Cell::new(SHARE));
        let take_turn = || {
            let (mut rival, now) = (rival.borrow_mut(), Instant::now());
            let due = FIRST_TURN + (now - started).mul_f64(share.get());
            if let Some(time) = due.checked_sub(spent.get()) {
                rival.run_until(|| now.elapsed() >= time || self.watch.should_stop());
                spent.set(spent.get() + now.elapsed());
            }
            matches!(*rival, Rival::Done(_)) || self.watch.should_stop()
        };
        let watch = Watch::new(&take_turn);
        if !watch.should_stop()
            && let Some(sweep) = Sweep::plan(self.graph, self.what, self.max_length, &watch)
        {
            share.set(if sweep.cost() < CHEAP { SMALL_SHARE } else { SHARE });
            if let Some(answer) = run(&sweep, &watch) {
                return Some(answer);
            }
        }
        let mut rival = rival.into_inner();
        if let Rival::Layers(_) = rival {
            rival.run_until(|| self.watch.should_stop());
        }
        if let Rival::Done(counts) = rival { Some(convert(counts)) } else { None }
    }
}

impl Rival {
    fn new(network: &Arc<Network>, memory: usize) -> Self {
        if let Some(small) = Small::new(network.clone()) {
            return Self::Layers(Layers::new(small, memory));
        }
        let (large, (made, counts)) = (Large::new(network.clone()), Default::default());
        Self::Walk(Box::new(Walk { left: vec![large.choices()], large, made, counts }))
    }

    fn run_until(&mut self, is_time: impl Fn() -> bool) {
        for step in 1u64.. {
            match self {
                Self::Layers(layers) => match layers.advance() {
                    Some(true) => *self = Self::done(&layers.counts()),
                    Some(false) => {}
                    None => *self = Self::GivenUp,
                },
                Self::Walk(walk) if walk.left.is_empty() => *self = Self::done(&walk.counts),
                Self::Walk(walk) => walk.advance(),
                Self::Done(_) | Self::GivenUp => return,
            }
            if step % 32 == 0 && is_time() {
                return;
            }
        }
    }

    fn done(counts: &[u128]) -> Self {
        let counts = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        Self::Done(
            counts.map(|(length, it)| (length, Count::from_le_bytes(&it.to_le_bytes()))).collect(),
        )
    }
}

impl Walk {
    fn advance(&mut self) {
        let Some(choice) = self.left.last_mut().and_then(Iterator::next) else {
            self.left.pop();
            return self.made.pop().into_iter().for_each(|choice| self.large.undo(choice));
        };
        if !self.large.is_valid(choice) {
            return;
        }
        self.large.make(choice);
        self.made.push(choice);
        self.left.push(self.large.choices());
        if self.large.is_solution() {
            let length = self.large.class();
            self.counts.resize(self.counts.len().max(length + 1), 0);
            self.counts[length] += 1;
        }
    }
}
