//! The main loop: propagate, then learn, restart or decide.

use backtrail::Watch;

use super::domains::{Conflict, Reason};
use super::{Solver, cycle};
use crate::Lit;

/// The learnt clauses that there is room for at first, and how many more after each reduction.
pub(super) const FIRST_ROOM: usize = 3000;
const MORE_ROOM: usize = 2000;

/// The work between two looks at the watch, which is well under a millisecond.
const WORK_PER_LOOK: u64 = 1 << 15;

/// Propagation is suspected of going round in a cycle after so many events, and at each doubling.
const LONG_RUN: usize = 1 << 10;

/// Other searches are offered clauses up to this length and glue.
const LONGEST_EXPORT: usize = 8;
const GLUE_TO_EXPORT: u16 = 2;

/// Where decisions come from. Activity takes over when another source has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Activity,
    /// The order that the model suggests.
    Suggested,
    /// Each of the two above in turn, from one restart to the next.
    Alternating,
    /// What the last propagator suggests.
    Relaxation,
}

/// Why a search returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Every variable is fixed.
    Solution,
    /// These assumptions cannot all hold. With none, there is no solution at all.
    Core(Vec<Lit>),
    /// It ran out of work or was told to stop, and can go on from where it is.
    Paused,
}

impl Solver {
    /// Searches for a solution in which the `assumptions` hold, until its work reaches `until`.
    /// Go back to the root before changing the assumptions.
    pub fn search(&mut self, assumptions: &[Lit], until: u64, watch: &Watch<'_>) -> Step {
        let mut next_look = self.domains.work;
        while !self.is_infeasible {
            if self.domains.work >= next_look {
                if self.domains.work >= until || watch.should_stop() {
                    return Step::Paused;
                }
                next_look = until.min(self.domains.work + WORK_PER_LOOK);
            }
            match self.propagate(next_look) {
                Err(Conflict) => self.learn(),
                Ok(false) => {}
                Ok(true) if self.is_restart_due() => self.restart(),
                Ok(true) => {
                    if let Some(step) = self.decide(assumptions) {
                        return step;
                    }
                }
            }
        }
        Step::Core(Vec::new())
    }

    /// Propagates until nothing changes, or else until the work reaches `until` and it returns false.
    fn propagate(&mut self, until: u64) -> Result<bool, Conflict> {
        loop {
            while self.seen < self.domains.trail.len() {
                if self.domains.work >= until {
                    return Ok(false);
                }
                self.see_next_event()?;
            }
            if !self.linears.run_next(&mut self.domains)?
                && !self.propagators.run_next(&mut self.domains)?
            {
                return Ok(true);
            } else if self.domains.work >= until {
                return Ok(false);
            }
        }
    }

    pub(super) fn see_events(&mut self) -> Result<(), Conflict> {
        while self.seen < self.domains.trail.len() {
            self.see_next_event()?;
        }
        Ok(())
    }

    #[inline]
    fn see_next_event(&mut self) -> Result<(), Conflict> {
        let event = self.domains.trail[self.seen];
        #[cfg(test)]
        self.audit_reason(event.new, event.reason, self.seen);
        self.seen += 1;
        self.linears.see(&event, &mut self.domains);
        self.propagators.wake(event.new.var());
        // A bound that has risen several times is propagated once, as far as it has come.
        let (old, new) =
            (self.propagated[event.new.var().index()], self.domains.bound_literal(event.new.var()));
        if old < new {
            self.propagated[new.var().index()] = new;
            self.clauses.propagate(old, new, &mut self.domains)?;
            self.linears.follow_edges(new, &mut self.domains)?;
        }
        self.run_of_events += 1;
        if self.run_of_events >= LONG_RUN && self.run_of_events.is_power_of_two() {
            cycle::refute(&self.linears, &mut self.domains, self.run_of_events / 8)?;
        }
        Ok(())
    }

    fn learn(&mut self) {
        self.conflicts += 1;
        self.run_of_events = 0;
        let learnt = if self.domains.level() == 0 { None } else { self.analyze() };
        let Some((level, glue)) = learnt else {
            self.is_infeasible = true;
            return;
        };
        self.backtrack(level);
        let clause = &self.analysis.clause;
        #[cfg(test)]
        self.audit_clause(clause);
        if (2..=LONGEST_EXPORT).contains(&clause.len()) && glue <= GLUE_TO_EXPORT {
            self.exported.push(clause[..].into());
        }
        let reason = if clause.len() == 1 { Reason::Given } else { self.clauses.add(clause, glue) };
        self.is_infeasible = self.domains.assign(clause[0], reason).is_err();
        self.restarts.after_conflict(glue);
        self.brancher.after_conflict();
    }

    fn is_restart_due(&self) -> bool {
        self.restarts.is_due(self.restarts_by_glue) || self.clauses.learnt >= self.room_for_clauses
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.restarts.restart();
        if self.clauses.learnt >= self.room_for_clauses {
            self.clauses.reduce(&mut self.domains);
            self.room_for_clauses =
                self.clauses.learnt + MORE_ROOM + 4 * self.conflicts.isqrt() as usize;
        }
    }

    /// Opens a level with the next assumption or decision, unless the search is over.
    fn decide(&mut self, assumptions: &[Lit]) -> Option<Step> {
        if self.domains.level() == 0 {
            self.domains.forget_trail();
            self.seen = 0;
        }
        let decision = match assumptions.get(self.domains.level()) {
            Some(&assumption) if self.domains.is_false(assumption) => {
                return Some(Step::Core(self.core_against(assumption)));
            }
            Some(&assumption) => Some(assumption),
            None => self.choose(),
        };
        let Some(decision) = decision else { return Some(Step::Solution) };
        self.run_of_events = 0;
        self.domains.work += 4;
        self.domains.open_level();
        self.domains.assign(decision, Reason::Given).expect("a decision is not false");
        None
    }

    fn choose(&mut self) -> Option<Lit> {
        self.decisions += 1;
        let Self { domains, brancher, .. } = self;
        let suggestion = match self.order {
            Order::Suggested => brancher.as_suggested(domains),
            Order::Alternating if self.restarts.count.is_multiple_of(2) => {
                brancher.as_suggested(domains)
            }
            Order::Relaxation => {
                self.propagators.all.last_mut().and_then(|last| last.suggest(domains))
            }
            _ => None,
        };
        suggestion.or_else(|| brancher.by_activity(domains))
    }
}
