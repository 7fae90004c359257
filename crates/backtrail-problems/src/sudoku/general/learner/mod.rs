//! Conflict-driven clause learning over groups, which counts models in bounded memory.
//!
//! No clause is kept against a model, as it could never be forgotten. Instead the last decision is
//! *flipped*: its negation joins the level below, and that level becomes the *floor*. No backjump
//! or restart goes below the floor, and a conflict on it flips the next decision, so the trail
//! itself records what has been counted (Gebser, Kaufmann, Neumann and Schaub, 2007).
//!
//! It shares its heuristics with [`backtrail_cp`], but not its trail or clauses: with a group in one
//! word and a literal in 16 bits, it makes puzzles about three times as fast as that solver would.

mod analyze;
mod clauses;
mod trail;

use std::mem;

use backtrail_cp::heuristics::{Activity, Restarts};

use super::formula::{Formula, Literal};
use super::{Halt, Settings, Tally};
use analyze::Analysis;
use clauses::Clauses;
use trail::{Conflict, Reason, Trail};

/// How much less a conflict counts than the next.
const DECAY: f64 = 0.93;

pub(super) struct Learner<'a> {
    trail: Trail<'a>,
    clauses: Clauses,
    activity: Activity,
    analysis: Analysis,
    floor: usize,
    restarts: Restarts,
    /// The value to try for each variable: its last in a trail that was the longest of its run.
    phases: Vec<bool>,
    longest_trail: usize,
}

impl<'a> Learner<'a> {
    pub(super) fn new(formula: &'a Formula<'a>, settings: &Settings) -> Self {
        let variables = formula.variable_count();
        let mut activity = Activity::new();
        // Until there are conflicts to go by, the cells are taken in reading order.
        (1..=variables).for_each(|place| activity.add_variable(0.01 / place as f64));
        Self {
            trail: Trail::new(formula),
            clauses: Clauses::new(variables, settings),
            activity,
            analysis: Analysis::new(variables),
            floor: 0,
            restarts: Restarts::new(settings.restart_unit),
            phases: vec![true; variables],
            longest_trail: 0,
        }
    }

    /// Adds every model to `tally`.
    pub(super) fn count(mut self, tally: &mut Tally<'_>) -> Result<(), Halt> {
        loop {
            tally.spend(mem::take(&mut self.trail.steps))?;
            if let Err(conflict) = self.propagate() {
                if self.trail.level() > self.floor {
                    self.learn(conflict);
                } else if !self.flip() {
                    return Ok(());
                }
            } else if self.restarts.is_due(false) {
                self.restart();
            } else if self.clauses.are_crowded() {
                self.clauses.forget_half(&self.trail);
            } else if let Some(decision) = self.choose() {
                self.trail.decide(decision);
            } else {
                tally.add(|| self.trail.formula.solution(self.trail.literals()))?;
                if !self.flip() {
                    return Ok(());
                }
            }
        }
    }

    /// The groups go first, as they are cheaper than the clauses and give shorter reasons.
    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.trail.propagate_groups()?;
            let Some(literal) = self.trail.next_for_clauses() else { return Ok(()) };
            self.clauses.propagate(!literal, &mut self.trail)?;
        }
    }

    fn choose(&mut self) -> Option<Literal> {
        if self.trail.is_complete() {
            return None;
        }
        let variable = self.activity.top(|it| !self.trail.is_open(Literal::new(it, true)))?;
        Some(Literal::new(variable, self.phases[variable]))
    }

    /// Learns a clause, and backjumps to where it forces its first literal.
    fn learn(&mut self, conflict: Conflict) {
        self.update_phases();
        let (clause, glue) =
            self.analysis.explain(conflict, &self.trail, &mut self.clauses, &mut self.activity);
        self.activity.decay(DECAY);
        self.restarts.after_conflict(glue as u16);

        let level = clause.get(1).map_or(0, |&second| self.trail.level_of(second));
        self.backtrack(level.max(self.floor));
        let first = clause[0];
        let reason = match clause.len() {
            1 => Reason::None,
            _ => Reason::Clause(self.clauses.add(clause, glue)),
        };
        self.trail.assign(first, reason);
    }

    /// Steers the search back to where it came nearest to a model.
    fn update_phases(&mut self) {
        let settled = self.trail.settled();
        if settled.len() > self.longest_trail {
            self.longest_trail = settled.len();
            for literal in settled {
                self.phases[literal.variable()] = literal.is_positive();
            }
        }
    }

    /// Moves on from the last decision, below which all has been counted, if there is one.
    fn flip(&mut self) -> bool {
        let Some(decision) = self.trail.last_decision() else { return false };
        self.floor = self.trail.level() - 1;
        self.backtrack(self.floor);
        self.trail.assign(!decision, Reason::None);
        true
    }

    fn restart(&mut self) {
        self.restarts.restart();
        self.longest_trail = 0;
        self.backtrack(self.floor);
    }

    fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(level, |literal| self.activity.insert(literal.variable()));
    }
}
