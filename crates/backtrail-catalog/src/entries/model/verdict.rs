//! What a run has established about a model, for scripts.

use backtrail_problems::model::{Solution, Value, Why};

use super::Model;
use crate::{Answer, Question, Reply, Settings};

/// How much is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No solution is better than the one found. With no objective, any solution is.
    Optimal,
    /// There is a solution, and there may be a better one.
    Feasible,
    /// There is no solution.
    Infeasible,
    /// There is neither a solution nor a proof that there is none.
    Unknown,
}

impl Status {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Infeasible => "infeasible",
            Self::Unknown => "unknown",
        }
    }
}

/// The status of a run, with one item in each list for each objective, most important first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// How much is settled.
    pub status: Status,
    /// The objectives of the answer's one solution, or of the first of the best.
    pub objectives: Vec<Option<Value>>,
    /// A value that no solution beats, among those that are best by the earlier objectives.
    pub bounds: Vec<Option<Value>>,
}

impl Model {
    /// What `reply` establishes, which is that to `question` with no limit of 0 and no shard.
    pub fn verdict(&self, question: Question, reply: &Reply<Solution>) -> Verdict {
        let is_optimizing = question.is_optimizing();
        let (has_solution, solution) = match &reply.answer {
            Answer::One(solution) => (solution.is_some(), solution.as_ref()),
            Answer::Several(all) => (!all.is_empty(), all.first().filter(|_| is_optimizing)),
            Answer::Count(count) => (*count != 0 || reply.fraction > 0.0, None),
            Answer::CountByLength(counts) => (!counts.is_empty(), None),
            Answer::Written(solutions) => (*solutions > 0, None),
            Answer::Stream(_) | Answer::Estimate(_) | Answer::Table(..) => {
                return self.bare_verdict(Status::Unknown);
            }
        };
        let is_best = is_optimizing || !self.model.has_objective();
        let mut verdict = self.bare_verdict(match (has_solution, reply.is_complete) {
            (true, true) if is_best => Status::Optimal,
            (true, _) => Status::Feasible,
            (false, true) => Status::Infeasible,
            (false, false) => Status::Unknown,
        });
        if let Some(solution) = solution {
            verdict.objectives = solution.objectives();
        }
        match (verdict.status, &reply.solver_stats) {
            (Status::Optimal, _) => verdict.bounds.clone_from(&verdict.objectives),
            (Status::Feasible | Status::Unknown, Some(stats)) if is_optimizing => {
                verdict.bounds[..stats.rank].clone_from_slice(&verdict.objectives[..stats.rank]);
                verdict.bounds[stats.rank].clone_from(&stats.bound);
            }
            _ => {}
        }
        verdict
    }

    /// The same for a search for a conflict.
    pub fn verdict_of_why(&self, why: &Why) -> Verdict {
        self.bare_verdict(match why {
            Why::Solvable(_) if self.model.has_objective() => Status::Feasible,
            Why::Solvable(_) => Status::Optimal,
            Why::NoValues(_) | Why::Conflict(_) => Status::Infeasible,
            Why::Unknown => Status::Unknown,
        })
    }

    /// A verdict with no objectives and no bounds.
    pub fn bare_verdict(&self, status: Status) -> Verdict {
        let nothing = vec![None; self.model.objective_count()];
        Verdict { status, objectives: nothing.clone(), bounds: nothing }
    }
}

impl Verdict {
    /// What is left of it if `settings` kept the run from some of the solutions.
    #[must_use]
    pub fn given(mut self, settings: &Settings) -> Self {
        if settings.shard.is_some() || settings.limit == Some(0) {
            self.bounds.fill(None);
            self.status = match self.status {
                Status::Optimal if !self.objectives.is_empty() => Status::Feasible,
                Status::Infeasible => Status::Unknown,
                status => status,
            };
        }
        self
    }
}
