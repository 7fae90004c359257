//! Whether `k` colours will do for a connected graph. DSATUR, tabu search and the learning solver
//! take turns, which are measured in steps, so that the answer does not depend on the clock.

use std::cell::Cell;

use backtrail::Watch;
use backtrail_cp::{Search, Snapshot, Status};
use serde::{Deserialize, Serialize};

use super::adjacency::Adjacency;
use super::clauses::Clauses;
use super::exhaustive::{Exhaustive, Step};
use super::tabu::Tabu;
use super::{colours_in, renumbered};

/// The steps of the first turn, and of the longest before the solver joins.
const FIRST_TURN: u64 = 20_000;
const LONGEST_TURN: u64 = 20_000_000;

/// The solver joins once the others have had so many steps for each of its clauses.
const WORK_PER_CLAUSE: u64 = 30;

/// It stays out if it would need more clauses than this.
const MOST_CLAUSES: u64 = 2_000_000;

/// DSATUR's turns are so many times longer while it looks like ending within so many steps.
const SHARE_IN_REACH: u64 = 24;
const WORK_IN_REACH: f64 = 1e11;

/// What a race needs in order to go on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Paused {
    pub clique: Vec<u32>,
    /// Where DSATUR is.
    path: Vec<u32>,
    /// What the solver has learnt.
    snapshot: Option<Snapshot>,
    /// They seed the tabu search, so that a resumed one does not repeat itself.
    turns: u64,
}

impl Paused {
    pub fn at_start(clique: Vec<u32>) -> Self {
        Self { clique, ..Self::default() }
    }
}

/// It gets the best colouring, and a way to learn where the race stands.
pub(super) type Observer<'a> = &'a mut dyn FnMut(&[u32], &dyn Fn() -> Paused);

pub(super) struct Race<'a> {
    graph: &'a Adjacency,
    k: u32,
    /// The best colouring so far.
    pub colours: Vec<u32>,
    pub is_refuted: bool,
    exhaustive: Exhaustive,
    /// One search aims at `k` colours, and another at one less than the best, if that is wanted.
    tabu: Tabu,
    descent: Option<Tabu>,
    earlier: Paused,
    turns: u64,
}

impl<'a> Race<'a> {
    /// `colours` has more than `k`. If it `descends`, it improves on that while `k` is unsettled.
    pub fn new(
        graph: &'a Adjacency,
        k: u32,
        colours: Vec<u32>,
        descends: bool,
        earlier: Paused,
    ) -> Self {
        let mut exhaustive = Exhaustive::new(graph, k, &earlier.clique);
        exhaustive.replay(&earlier.path);
        let (tabu, turns) = (Tabu::new(graph, k, &colours, earlier.turns), earlier.turns);
        let mut race = Self {
            graph,
            k,
            colours,
            is_refuted: false,
            exhaustive,
            tabu,
            descent: None,
            earlier,
            turns,
        };
        if descends {
            race.aim_lower();
        }
        race
    }

    pub fn is_settled(&self) -> bool {
        self.is_refuted || colours_in(&self.colours) <= self.k
    }

    /// Runs until it is settled or told to stop, and returns where it stands.
    pub fn run(&mut self, watch: &Watch<'_>, observe: Observer<'_>) -> Paused {
        let clauses = self.graph.edge_count() as u64 * u64::from(self.k);
        let (mut done, mut work) = (0, FIRST_TURN);
        loop {
            self.take_turn(work, watch);
            if self.is_settled() || watch.should_stop() {
                return self.paused(self.earlier.snapshot.clone());
            }
            observe(&self.colours, &|| self.paused(self.earlier.snapshot.clone()));
            (done, work) = (done + work, (work + work / 2).min(LONGEST_TURN));
            if clauses <= MOST_CLAUSES && done >= clauses * WORK_PER_CLAUSE {
                return self.run_with_solver(watch, observe);
            }
        }
    }

    /// The solver keeps the loop, and the others take their turns between its rounds.
    fn run_with_solver(&mut self, watch: &Watch<'_>, observe: Observer<'_>) -> Paused {
        let clauses = Clauses::new(self.graph, self.k, &self.earlier.clique);
        let (earlier, mut last) = (self.earlier.snapshot.take(), None);
        let (is_settled, mut done) = (Cell::new(false), 0);
        let search = Search::new(&clauses.model).following_suggestions();
        let search = earlier.iter().fold(search, Search::resume).on_progress(|progress| {
            if progress.is_last {
                last = watch.should_stop().then(|| progress.snapshot());
                return;
            }
            let work = progress.outcome().work;
            self.take_turn(work - std::mem::replace(&mut done, work), watch);
            is_settled.set(self.is_settled());
            if !is_settled.get() {
                observe(&self.colours, &|| self.paused(Some(progress.snapshot())));
            }
        });
        let outcome = search.solve(&Watch::new(&|| is_settled.get() || watch.should_stop()));
        let outcome = outcome.expect("the clauses are within the solver's limits");
        self.is_refuted |= outcome.status == Status::Infeasible;
        if let Some(solution) = outcome.solution.filter(|_| !is_settled.get()) {
            self.colours = clauses.colours(&solution);
        }
        self.paused(last)
    }

    fn take_turn(&mut self, work: u64, watch: &Watch<'_>) {
        self.turns += 1;
        let is_in_reach = self.exhaustive.forecast() < WORK_IN_REACH;
        let share = if is_in_reach { SHARE_IN_REACH } else { 1 };
        match self.exhaustive.run(&mut (share * work), watch) {
            Step::Solution => self.colours = self.exhaustive.colours(),
            Step::Exhausted => self.is_refuted = true,
            Step::Paused if self.tabu.run(self.graph, work, watch) => {
                self.colours.clone_from(&self.tabu.colours);
            }
            Step::Paused => {
                while let Some(descent) = &mut self.descent
                    && descent.run(self.graph, work, watch)
                {
                    self.colours = renumbered(std::mem::take(&mut descent.colours));
                    self.aim_lower();
                }
            }
        }
    }

    fn aim_lower(&mut self) {
        let aim = colours_in(&self.colours) - 1;
        self.descent =
            (aim > self.k).then(|| Tabu::new(self.graph, aim, &self.colours, self.turns));
    }

    fn paused(&self, snapshot: Option<Snapshot>) -> Paused {
        let (clique, path) = (self.earlier.clique.clone(), self.exhaustive.path());
        Paused { clique, path, snapshot, turns: self.turns }
    }
}
