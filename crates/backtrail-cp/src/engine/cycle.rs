//! Ending a cycle of inequalities that push each other's bounds.
//!
//! `x < y` and `y < x` fail only after as many rounds as the variables have values. Adding the two
//! inequalities gives `0 < 0` at once. So where propagation goes on for long, the inequalities behind
//! the latest event are added up, each cancelling the variable that it last pushed.

use std::collections::BTreeMap;

use super::domains::{Conflict, Domains, NONE, Reason};
use super::linears::{Inequality, Linears};
use crate::{Lit, Var};

/// Coefficients stay below this, so that no product of them with a value overflows.
const LARGEST_COEFFICIENT: i128 = 1 << 40;

/// A sum of inequalities: if all `conditions` hold, the terms add up to at most `bound`.
#[derive(Default)]
struct Combination {
    conditions: Vec<Lit>,
    terms: BTreeMap<Var, i128>,
    bound: i128,
}

/// Fails if a combination of up to `steps` inequalities is impossible within the current bounds.
pub(super) fn refute(
    linears: &Linears,
    domains: &mut Domains,
    steps: usize,
) -> Result<(), Conflict> {
    let mut combination = Combination::default();
    let mut place = domains.trail.len() - 1;
    for _ in 0..steps {
        let Reason::Linear { id, term } = domains.trail[place].reason else { break };
        if term == NONE || !combination.add(&linears.all[id as usize], term as usize) {
            break;
        }
        domains.work += 8 * combination.terms.len() as u64;
        let least: i128 =
            combination.terms.iter().map(|(&var, it)| it * i128::from(domains.lower(var))).sum();
        if least > combination.bound {
            let mut reason = combination.conditions;
            reason.extend(combination.terms.keys().map(|&var| domains.bound_literal(var)));
            return domains.fail(&reason);
        }
        // The term that rose last before this event is the one that caused it.
        let pushed = domains.trail[place].new.var();
        let causes = linears.all[id as usize].terms.iter().filter(|term| term.var != -pushed);
        match causes.filter_map(|term| domains.latest_event_before(term.var, place)).max() {
            Some(cause) => place = cause,
            None => break,
        }
    }
    Ok(())
}

impl Combination {
    /// Adds a multiple of `inequality` that cancels the variable of its term number `pushed`.
    /// Returns false if the numbers grow too large.
    fn add(&mut self, inequality: &Inequality, pushed: usize) -> bool {
        let pushed = inequality.terms[pushed];
        let (ours, theirs) = match self.terms.get(&-pushed.var) {
            Some(&coefficient) => (i128::from(pushed.coefficient), coefficient),
            None => (1, 1),
        };
        let divisor = num_integer::gcd(ours, theirs);
        let (ours, theirs) = (ours / divisor, theirs / divisor);
        if ours >= LARGEST_COEFFICIENT || self.bound.abs() >= LARGEST_COEFFICIENT.pow(2) {
            return false;
        }
        self.terms.values_mut().for_each(|coefficient| *coefficient *= ours);
        self.bound = self.bound * ours + i128::from(inequality.bound) * theirs;
        self.conditions.push(inequality.condition);
        for term in &inequality.terms {
            let earlier = self.terms.remove(&term.var).unwrap_or(0)
                - self.terms.remove(&-term.var).unwrap_or(0);
            match earlier + i128::from(term.coefficient) * theirs {
                0 => None,
                sum if sum > 0 => self.terms.insert(term.var, sum),
                sum => self.terms.insert(-term.var, -sum),
            };
        }
        self.terms.values().all(|&coefficient| coefficient < LARGEST_COEFFICIENT)
    }
}
