//! One run of the colouring solver, with its progress and its checkpoint.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use backtrail::{SavedState, StateFile, Stop, Watch};
use backtrail_problems::graph::colour::{Solver, State};
use web_time::Instant;

use super::{Colourings, number};
use crate::{Answer, Bounds, Budget, Question, Reply, Report, StoredAnswer};

/// What checkpoints know the solver by.
pub const NAME: &str = "graph colour by the solver";

struct Run<'a> {
    entry: &'a Colourings,
    question: Question,
    k: Option<u32>,
    budget: &'a Budget<'a>,
    file: Option<StateFile>,
    started: Instant,
    earlier: Duration,
}

/// Finds a colouring with `k` colours, or with the fewest.
pub fn solve(
    entry: &Colourings,
    question: Question,
    k: Option<u32>,
    budget: &Budget<'_>,
) -> Reply<Vec<u32>> {
    let (started, earlier) = (Instant::now(), Duration::ZERO);
    let run = Run { entry, question, k, budget, file: None, started, earlier };
    run.solve().unwrap_or_else(|stop| Reply::stopped(question, stop))
}

impl Run<'_> {
    fn solve(mut self) -> Result<Reply<Vec<u32>>, Stop> {
        let (budget, graph) = (self.budget, &self.entry.graph);
        let saved = self.open()?;
        let solver = self.k.map_or_else(|| Solver::fewest(graph), |k| Solver::at_most(graph, k));
        let (failure, is_first) = (RefCell::new(None), Cell::new(true));
        let solver = saved.into_iter().fold(solver, Solver::resume).on_progress(|state| {
            // Saving at once finds a bad path before any work is at stake.
            if self.file.as_ref().is_some_and(|file| is_first.take() || file.is_due()) {
                failure.replace(self.save(state()).err());
            }
            if self.k.is_none() && budget.is_report_due() {
                budget.settings.report(Report::Bounds(&bounds(&state())));
            }
        });
        let state =
            solver.solve(&Watch::new(&|| failure.borrow().is_some() || budget.watch.should_stop()));

        if self.k.is_none() {
            budget.report_bounds(bounds(&state));
        }
        let (answer, is_complete) =
            (Answer::One(self.solution(&state).cloned()), state.is_finished);
        let failure = failure.take().or_else(|| self.save(state).err());
        let stop = failure.or(budget.settings.stop().filter(|_| !is_complete));
        Ok(Reply { is_complete, ..Reply::new(answer, stop) })
    }

    /// Takes the checkpoint, if there is to be one, and reads what it holds.
    fn open(&mut self) -> Result<Option<State>, Stop> {
        let name = self.entry.name(NAME, Solver::VERSION);
        let Some(checkpoint) = name.checkpoint(self.budget.settings, None) else { return Ok(None) };
        let (file, saved) =
            StateFile::open(checkpoint, if self.k.is_some() { "one" } else { "best" })?;
        self.file = Some(file);
        self.earlier = saved.as_ref().map_or(Duration::ZERO, |saved| saved.elapsed);
        Ok(saved.map(|saved| saved.state))
    }

    fn save(&mut self, state: State) -> Result<(), Stop> {
        let saving = self.budget.settings.checkpoint.as_ref();
        let stored = self.solution(&state).filter(|_| saving.is_some_and(|it| it.stores_answer));
        let answer = stored.map(|it| StoredAnswer::of(self.entry, self.question, it).encode());
        let (is_finished, elapsed) = (state.is_finished, self.earlier + self.started.elapsed());
        let Some(file) = &mut self.file else { return Ok(()) };
        Ok(file.save(SavedState { state, is_finished, elapsed, answer })?)
    }

    fn solution<'s>(&self, state: &'s State) -> Option<&'s Vec<u32>> {
        self.k.is_none_or(|k| state.upper_bound() <= k).then_some(&state.colours)
    }
}

fn bounds(state: &State) -> Bounds {
    Bounds { best: Some(number(state.upper_bound())), bound: Some(number(state.lower_bound)) }
}
