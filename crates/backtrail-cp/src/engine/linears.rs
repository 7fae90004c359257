//! Linear inequalities, which are most of many models and so are part of the engine.
//!
//! Each keeps its *slack*: its bound less the least that its terms can add up to. No term may rise
//! by more than that. A difference of two variables keeps nothing, and acts as an edge between them.

use std::collections::VecDeque;

use super::domains::{Conflict, Domains, Event, NONE, Past, Reason};
use crate::model::Linear;
use crate::{Lit, Var};

#[derive(Clone)]
pub(super) struct Inequality {
    pub condition: Lit,
    /// The term that can vary most is first.
    pub terms: Box<[Term]>,
    pub bound: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub coefficient: i64,
    pub var: Var,
    /// How much the term could vary when the constraint was added.
    range: i64,
}

/// The part of an inequality that every event reads.
#[derive(Clone, Copy)]
struct State {
    slack: i64,
    /// With this much slack, there is nothing to infer.
    widest: i64,
    condition: Lit,
    is_queued: bool,
}

/// If `condition` holds, `target` is at least the source plus `weight`.
#[derive(Clone, Copy)]
struct Edge {
    condition: Lit,
    weight: i64,
    target: Var,
    id: u32,
    term: u32,
}

#[derive(Clone, Default)]
struct Lists {
    /// The inequalities that the variable is a term of, and its coefficient there.
    terms: Vec<(u32, i64)>,
    edges: Vec<Edge>,
    /// The inequalities that it is the condition of.
    conditions: Vec<(Lit, u32)>,
}

#[derive(Clone, Default)]
pub(super) struct Linears {
    pub all: Vec<Inequality>,
    states: Vec<State>,
    lists: Vec<Lists>,
    queue: VecDeque<u32>,
}

impl Inequality {
    fn is_difference(&self) -> bool {
        matches!(*self.terms, [Term { coefficient: 1, .. }, Term { coefficient: 1, .. }])
    }

    fn slack(&self, domains: &Domains) -> i64 {
        self.bound
            - self.terms.iter().map(|term| term.coefficient * domains.lower(term.var)).sum::<i64>()
    }
}

impl Linears {
    pub fn add_variable(&mut self) {
        self.lists.extend([Lists::default(), Lists::default()]);
    }

    /// It must be at the root, with every event seen.
    pub fn add(&mut self, linear: &Linear, domains: &Domains) {
        let term = |&(coefficient, var): &(i64, Var)| Term {
            coefficient,
            var,
            range: coefficient * (domains.upper(var) - domains.lower(var)),
        };
        let mut terms: Box<[_]> = linear.terms.iter().map(term).collect();
        terms.sort_by_key(|term| -term.range);
        let (id, &Linear { condition, bound, .. }) = (self.all.len() as u32, linear);
        let inequality = Inequality { condition, terms, bound };
        for (at, &Term { coefficient, var, .. }) in inequality.terms.iter().enumerate() {
            if inequality.is_difference() {
                let (target, term) = (-inequality.terms[1 - at].var, 1 - at as u32);
                self.lists[var.index()].edges.push(Edge {
                    condition,
                    weight: -bound,
                    target,
                    id,
                    term,
                });
            } else {
                self.lists[var.index()].terms.push((id, coefficient));
            }
        }
        if !domains.is_true(condition) {
            self.lists[condition.var().index()].conditions.push((condition, id));
        }
        let (slack, widest) =
            (inequality.slack(domains), inequality.terms.first().map_or(0, |term| term.range));
        self.states.push(State { slack, widest, condition, is_queued: true });
        self.queue.push_back(id);
        self.all.push(inequality);
    }

    /// Updates the slacks after an event, and queues the inequalities that may now infer something.
    #[inline]
    pub fn see(&mut self, &Event { old, new, .. }: &Event, domains: &mut Domains) {
        let (lists, rise) = (&self.lists[new.var().index()], (new.0 - old.0) as i64);
        domains.work += (2 * lists.terms.len() + lists.conditions.len()) as u64;
        for &(id, coefficient) in &lists.terms {
            let state = &mut self.states[id as usize];
            state.slack -= coefficient * rise;
            let is_tight = || state.slack < 0 || domains.is_true(state.condition);
            if state.slack < state.widest
                && !state.is_queued
                && is_tight()
                && !domains.is_false(state.condition)
            {
                state.is_queued = true;
                self.queue.push_back(id);
            }
        }
        for &(condition, id) in &lists.conditions {
            if old < condition && condition <= new && !self.states[id as usize].is_queued {
                self.states[id as usize].is_queued = true;
                self.queue.push_back(id);
            }
        }
    }

    #[inline]
    pub fn unsee(&mut self, &Event { old, new, .. }: &Event) {
        for &(id, coefficient) in &self.lists[new.var().index()].terms {
            self.states[id as usize].slack += coefficient * (new.0 - old.0) as i64;
        }
    }

    #[inline]
    pub fn follow_edges(&self, risen: Lit, domains: &mut Domains) -> Result<(), Conflict> {
        let edges = &self.lists[risen.var().index()].edges;
        domains.work += edges.len() as u64;
        for &Edge { condition, weight, target, id, term } in edges {
            let least = risen.bound() + weight;
            if least > domains.upper(target) {
                domains.assign(!condition, Reason::Linear { id, term: NONE })?;
            } else if domains.is_true(condition) {
                domains.assign(target.at_least(least), Reason::Linear { id, term })?;
            }
        }
        Ok(())
    }

    /// Propagates the next inequality that is waiting, and says whether there was one. Every event
    /// must have been seen.
    #[inline]
    pub fn run_next(&mut self, domains: &mut Domains) -> Result<bool, Conflict> {
        let Some(id) = self.queue.pop_front() else { return Ok(false) };
        let (inequality, state) = (&self.all[id as usize], &mut self.states[id as usize]);
        state.is_queued = false;
        let slack =
            if inequality.is_difference() { inequality.slack(domains) } else { state.slack };
        if slack < 0 {
            domains.assign(!inequality.condition, Reason::Linear { id, term: NONE })?;
        } else if domains.is_true(inequality.condition) {
            let wide_terms = inequality.terms.iter().take_while(|term| term.range > slack);
            for (term, &Term { coefficient, var, .. }) in (0..).zip(wide_terms) {
                let lower = domains.lower(var);
                if coefficient * (domains.upper(var) - lower) > slack {
                    domains.assign(
                        var.at_most(lower + slack / coefficient),
                        Reason::Linear { id, term },
                    )?;
                }
                domains.work += 1;
            }
        }
        Ok(true)
    }

    pub fn clear_queue(&mut self) {
        for id in self.queue.drain(..) {
            self.states[id as usize].is_queued = false;
        }
    }

    /// Adds the reason why inequality `id` implied `literal`, a bound on `term` or its condition's negation.
    pub fn explain(
        &self,
        id: u32,
        term: u32,
        literal: Lit,
        past: &Past<'_>,
        reason: &mut Vec<Lit>,
    ) {
        let Inequality { condition, terms, bound } = &self.all[id as usize];
        // By how much the terms would pass the bound, were the literal false.
        let mut excess = -bound - 1;
        let start = reason.len();
        for (at, &Term { coefficient, var, .. }) in (0..).zip(terms.iter()) {
            let lower = if at == term { (!literal).bound() } else { past.lower(var) };
            excess += coefficient * lower;
            reason.push(if at == term { Lit::TRUE } else { var.at_least(lower) });
        }
        debug_assert!(excess >= 0);
        weaken(&mut reason[start..], |at| terms[at].coefficient, excess, past.now);
        if term != NONE {
            reason.push(*condition);
        }
    }
}

/// Spends `excess` on making the `bounds` of a sum's terms weaker, and so a reason more general.
/// Those that are no longer needed become true at the root. The smallest terms should be last.
fn weaken(
    bounds: &mut [Lit],
    coefficient: impl Fn(usize) -> i64,
    mut excess: i64,
    domains: &Domains,
) {
    for at in (0..bounds.len()).rev() {
        let above_root = (bounds[at].bound() - domains.root_lower(bounds[at].var())).max(0);
        if coefficient(at) * above_root <= excess {
            excess -= coefficient(at) * above_root;
            bounds[at] = Lit::TRUE;
        }
    }
    for (at, bound) in bounds.iter_mut().enumerate() {
        if *bound != Lit::TRUE && coefficient(at) <= excess {
            *bound = bound.var().at_least(bound.bound() - excess / coefficient(at));
            excess %= coefficient(at);
        }
    }
}
