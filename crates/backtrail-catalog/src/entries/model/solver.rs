//! One run of the solver, with its progress, its limits and its checkpoint.

use std::cell::Cell;
use std::time::Duration;

use backtrail::{SavedState, StateFile, Stop, Watch};
use backtrail_cp::{Outcome, Progress, Search, Snapshot, Status};
use backtrail_problems::Error;
use backtrail_problems::model::{Flattened, Solution};
use web_time::Instant;

use super::known::{Known, State};
use super::{Model, failure};
use crate::tree::Name;
use crate::{Answer, Budget, Question, Reply, Report, SolverStats, StoredAnswer};

/// What checkpoints know the solver by.
pub const NAME: &str = "model by the solver";

/// A node limit reaches the solver only with its own checkpoint. A node is then about this work.
const STEPS_PER_NODE: u64 = 100;

struct Run<'a> {
    entry: &'a Model,
    question: Question,
    budget: &'a Budget<'a>,
    known: Known,
    solver_stats: SolverStats,
    /// The decisions and conflicts that the more important objectives took.
    earlier_ranks: (u64, u64),
    file: Option<StateFile>,
    snapshot: Option<Snapshot>,
    /// The solver's latest solution, and whether it is yet to be verified and compared.
    latest: Option<backtrail_cp::Solution>,
    is_latest_new: bool,
    is_finished: bool,
    started: Instant,
    earlier: Duration,
}

/// Answers a question for one solution, unless the model is past the solver's limits.
/// `order` is that of the tree's variables, if the answer must be the first in it.
pub fn solve(
    entry: &Model,
    question: Question,
    order: Option<&[usize]>,
    budget: &Budget<'_>,
) -> Result<Reply<Solution>, Error> {
    let mut run = match Run::open(entry, question, budget) {
        Ok(run) => run,
        Err(stop) => return Ok(Reply::stopped(question, stop)),
    };
    while !run.is_finished {
        let Some(flattened) = Flattened::new(&run.known.stage, budget.watch) else {
            let stop = run.stop();
            return Ok(run.reply(Some(stop)));
        };
        let flattened =
            if question.is_optimizing() { flattened? } else { flattened?.without_objective() };
        if let Err(stop) = run.settle_rank(&flattened, order) {
            return Ok(run.reply(Some(stop)));
        }
    }
    Ok(run.reply(None))
}

impl<'a> Run<'a> {
    fn open(entry: &'a Model, question: Question, budget: &'a Budget<'a>) -> Result<Self, Stop> {
        let mode = match question {
            Question::Any => "any",
            Question::Best => "best",
            Question::FirstBest => "first best",
            _ => "one",
        };
        let model = entry.model.clone();
        let checkpoint =
            Name::new(NAME, 1, move || model.identity()).checkpoint(budget.settings, None);
        let opened = checkpoint.map(|checkpoint| StateFile::open::<State>(checkpoint, mode));
        let (file, saved) = opened.transpose()?.unzip();
        let SavedState { state, is_finished, elapsed, .. } = saved.flatten().unwrap_or_default();
        let known = Known::new(&entry.model, &state)
            .map_err(|_| failure("the checkpoint's solution does not satisfy the model"))?;
        Ok(Self {
            entry,
            question,
            budget,
            known,
            solver_stats: SolverStats::default(),
            earlier_ranks: (0, 0),
            file,
            snapshot: state.into_snapshot(),
            latest: None,
            is_latest_new: false,
            is_finished,
            started: Instant::now(),
            earlier: elapsed,
        })
    }

    /// Searches by the objective at hand, and then either finishes or goes on to the next.
    fn settle_rank(&mut self, flattened: &Flattened, order: Option<&[usize]>) -> Result<(), Stop> {
        let model = &self.entry.model;
        let is_last =
            !self.question.is_optimizing() || self.known.rank + 1 == model.objective_count();
        // Saving at once finds a bad path before any work is at stake.
        self.save()?;
        let is_settled = self.search(flattened, order.filter(|_| is_last))?;
        self.is_finished = is_settled && (is_last || self.known.best.is_none());
        if is_settled && !self.is_finished {
            self.known.advance(model);
            (self.snapshot, self.latest) = (None, None);
            self.earlier_ranks = (self.solver_stats.decisions, self.solver_stats.conflicts);
        }
        self.save()?;
        if is_settled { Ok(()) } else { Err(self.stop()) }
    }

    /// Says whether it got to the end.
    fn search(&mut self, flattened: &Flattened, order: Option<&[usize]>) -> Result<bool, Stop> {
        let (budget, snapshot) = (self.budget, self.snapshot.take());
        let reduced = flattened.clone().without_symmetry();
        let mut search = self.configured(&reduced);
        search = snapshot.iter().fold(search, Search::resume);
        let (has_failed, mut failed) = (Cell::new(false), Ok(()));
        let search = search.on_progress(|progress| {
            if failed.is_ok() {
                failed = self.after_round(flattened, progress);
                has_failed.set(failed.is_err());
            }
        });
        let should_stop = || has_failed.get() || budget.watch.should_stop();
        let outcome = search.solve(&Watch::new(&should_stop)).map_err(failure)?;
        failed?;
        self.take_in(flattened, &outcome)?;

        match (outcome.status, self.known.best.clone()) {
            (Status::Infeasible, None) => self.known.bound = None,
            (Status::Infeasible, Some(_)) => {
                return Err(failure("internal error: the solver refutes a saved solution"));
            }
            (Status::Optimal, Some(best)) if self.question.is_optimizing() => {
                // What is left may take long, and saves nothing on its way.
                if !flattened.is_exact() || order.is_some() {
                    self.save()?;
                }
                let (best, is_proven) = self
                    .reporting(|watch| flattened.settle(best, |it| self.limited(it), watch))
                    .map_err(failure)?;
                self.known.offer(best.clone());
                if !is_proven {
                    return Ok(false);
                }
                self.known.bound = best.objective();
                if let Some(order) = order {
                    return self.move_to_first(flattened.as_good_as(&best), order);
                }
            }
            (Status::Optimal, _) => {}
            (Status::Feasible | Status::Unknown, _) => return Ok(false),
        }
        Ok(true)
    }

    /// Makes the best solution the first of those `as_good`, and says whether it got that far.
    fn move_to_first(&mut self, mut as_good: Flattened, order: &[usize]) -> Result<bool, Stop> {
        let vars = as_good.in_order(order);
        let outcome =
            self.reporting(|watch| self.configured(&as_good).first_in_order(&vars, watch));
        let outcome = outcome.map_err(failure)?;
        if outcome.status == Status::Infeasible {
            return Err(failure("internal error: the solver refutes its best solution"));
        }
        if let Some(first) = outcome.solution {
            self.known.offer(as_good.solution(&first).map_err(failure)?);
        }
        Ok(outcome.status == Status::Optimal)
    }

    /// Gives `work` a watch that also reports where the run stands.
    fn reporting<T>(&self, work: impl FnOnce(&Watch<'_>) -> T) -> T {
        let should_stop = || {
            if self.budget.is_report_due() {
                self.budget.settings.report(Report::Solver(&self.solver_stats()));
            }
            self.budget.watch.should_stop()
        };
        work(&Watch::new(&should_stop))
    }

    fn configured<'m>(&self, flattened: &'m Flattened) -> Search<'m> {
        let mut search = self.limited(flattened.solver());
        if let Some(best) = &self.known.best {
            search = search.hint(flattened.hint(best));
        }
        if self.question == Question::Any { search.racing() } else { search }
    }

    fn limited<'m>(&self, model: &'m backtrail_cp::Model) -> Search<'m> {
        let settings = self.budget.settings;
        let search = Search::new(model).threads(settings.thread_count());
        match settings.max_nodes {
            Some(nodes) => search.most_work(nodes.saturating_mul(STEPS_PER_NODE)),
            None => search,
        }
    }

    fn after_round(&mut self, flattened: &Flattened, progress: &Progress<'_>) -> Result<(), Stop> {
        let outcome = progress.outcome();
        if outcome.solution != self.latest {
            (self.latest, self.is_latest_new) = (outcome.solution.clone(), true);
            self.solver_stats.solutions += 1;
        }
        let is_save_due = self.file.as_ref().is_some_and(|file| progress.is_last || file.is_due());
        let is_report_due = self.budget.is_report_due();
        if is_save_due || is_report_due {
            self.take_in(flattened, &outcome)?;
        }
        if is_save_due {
            self.snapshot = Some(progress.snapshot());
        }
        if is_save_due && !progress.is_last {
            self.save()?;
        }
        if is_report_due {
            self.budget.settings.report(Report::Solver(&self.solver_stats()));
        }
        Ok(())
    }

    fn take_in(&mut self, flattened: &Flattened, outcome: &Outcome) -> Result<(), Stop> {
        (self.solver_stats.decisions, self.solver_stats.conflicts) =
            (self.earlier_ranks.0 + outcome.decisions, self.earlier_ranks.1 + outcome.conflicts);
        if let Some(latest) = self.latest.as_ref().filter(|_| self.is_latest_new) {
            self.known.offer(flattened.solution(latest).map_err(failure)?);
            self.is_latest_new = false;
        }
        if let Some(bound) = outcome.bound.and_then(|bound| flattened.bound(bound)) {
            self.known.tighten(bound);
        }
        Ok(())
    }

    fn save(&mut self) -> Result<(), Stop> {
        let best = self.best();
        let Some(file) = &mut self.file else { return Ok(()) };
        let saving = self.budget.settings.checkpoint.as_ref();
        let stored = best.as_ref().filter(|_| saving.is_some_and(|it| it.stores_answer));
        Ok(file.save(SavedState {
            state: self.known.state(self.snapshot.as_ref().filter(|_| !self.is_finished)),
            is_finished: self.is_finished,
            elapsed: self.earlier + self.started.elapsed(),
            answer: stored.map(|best| StoredAnswer::of(self.entry, Question::Best, best).encode()),
        })?)
    }

    /// The best solution, as one of the whole model.
    fn best(&self) -> Option<Solution> {
        self.known.best.clone().map(|best| self.entry.model.adopt(best))
    }

    fn stop(&self) -> Stop {
        self.budget.settings.stop().unwrap_or(Stop::NodeLimit)
    }

    fn solver_stats(&self) -> SolverStats {
        SolverStats {
            rank: self.known.rank,
            objective: self.known.objective().filter(|_| self.question.is_optimizing()),
            bound: self.known.bound.clone(),
            elapsed: self.earlier + self.started.elapsed(),
            ..self.solver_stats.clone()
        }
    }

    fn reply(self, stop: Option<Stop>) -> Reply<Solution> {
        let (solver_stats, is_complete) = (Some(self.solver_stats()), self.is_finished);
        Reply { solver_stats, is_complete, ..Reply::new(Answer::One(self.best()), stop) }
    }
}
