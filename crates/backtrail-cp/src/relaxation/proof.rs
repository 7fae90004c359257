//! Pruning in exact integers.
//!
//! Any multiples of the rows add up to an inequality that every solution meets. The simplex method
//! only suggests good ones, so its rounding errors can make the pruning weaker but never wrong.

use std::cmp::Reverse;

use super::program::Program;
use crate::engine::{Conflict, Domains};
use crate::{Lit, Var};

/// The largest multiplier once it is an integer. A row's values are below 2⁶³, and there are at most
/// 2¹⁴ rows, so their sum is far within `i128`.
const LARGEST_MULTIPLIER: f64 = (1u64 << 46) as f64;

/// Bounds that hold above the root, each with its coefficient in an inequality, the weightiest first.
type Premises = Vec<(i128, Lit)>;

/// An inequality that has tightened bounds, kept to explain them.
#[derive(Clone)]
struct Proof {
    premises: Premises,
    /// Its bound, less the least that its terms could add up to.
    slack: i128,
    /// Where its inferences start, and the first of them, which a backtrack takes back with the rest.
    start: usize,
    first: Lit,
}

/// The term whose upper bound a proof lowered: its coefficient, and its lower bound at the time.
#[derive(Clone, Copy)]
struct Inference {
    proof: usize,
    coefficient: i128,
    lower: Lit,
}

#[derive(Clone, Default)]
pub(super) struct Proofs {
    proofs: Vec<Proof>,
    inferences: Vec<Inference>,
    /// The coefficient of each column, and zeros between calls.
    sums: Vec<i128>,
    terms: Vec<(i128, Var)>,
}

impl Proofs {
    /// Propagates the sum of these multiples of the rows, with the objective if `has_objective`.
    /// Returns the number of bounds that it tightened, other than the cost's.
    pub fn propagate(
        &mut self,
        program: &Program,
        multipliers: &[f64],
        has_objective: bool,
        domains: &mut Domains,
    ) -> Result<usize, Conflict> {
        while let Some(proof) = self.proofs.pop_if(|proof| !domains.is_true(proof.first)) {
            self.inferences.truncate(proof.start);
        }
        let Some(slack) = self.combine(program, multipliers, has_objective, domains) else {
            return Ok(0);
        };
        if slack < 0 {
            let mut reason = Vec::new();
            add_weakened(&self.premises(domains), Var::ZERO, -slack - 1, domains, &mut reason);
            return domains.fail(&reason).map(|()| 0);
        }

        let (start, mut count, mut first) = (self.inferences.len(), 0, None);
        for &(coefficient, var) in &self.terms {
            let lower = domains.lower(var);
            if coefficient * i128::from(domains.upper(var) - lower) > slack {
                let rise = if coefficient > slack { 0 } else { (slack / coefficient) as i64 };
                let (literal, proof) = (var.at_most(lower + rise), self.proofs.len());
                domains.set_lazily(literal, self.inferences.len() as u32)?;
                self.inferences.push(Inference { proof, coefficient, lower: var.at_least(lower) });
                first.get_or_insert(literal);
                count += usize::from(var != -program.cost);
            }
        }
        if let Some(first) = first {
            let premises = self.premises(domains);
            self.proofs.push(Proof { premises, slack, start, first });
        }
        Ok(count)
    }

    /// Sets `terms` to those of the inequality, with positive coefficients, and returns its slack.
    fn combine(
        &mut self,
        program: &Program,
        multipliers: &[f64],
        has_objective: bool,
        domains: &mut Domains,
    ) -> Option<i128> {
        let least = if has_objective { 1.0 } else { f64::MIN_POSITIVE };
        let scale = LARGEST_MULTIPLIER / multipliers.iter().fold(least, |it, m| m.abs().max(it));
        let scale = if has_objective { scale as i64 as f64 } else { scale };
        if !scale.is_normal() {
            return None;
        }
        self.sums.resize(program.columns.ranges.len(), 0);
        let mut slack = 0;
        let weight = if has_objective { scale } else { 0.0 };
        let rows = program.rows().zip(multipliers.iter().map(|multiplier| multiplier * scale));
        for (row, multiplier) in rows.chain([(&program.cost_row, weight)]) {
            let multiplier = i128::from(multiplier as i64);
            if multiplier != 0 {
                slack += multiplier * i128::from(if multiplier > 0 { row.high } else { row.low });
                for &(column, coefficient) in &row.terms {
                    self.sums[column] += multiplier * i128::from(coefficient);
                }
                domains.work += 2 + row.terms.len() as u64;
            }
        }
        self.terms.clear();
        for &column in &program.simplex.live {
            let (coefficient, var) =
                (std::mem::take(&mut self.sums[column]), Var::numbered(column));
            if coefficient != 0 {
                let (lower, upper) = program.columns.bounds(column, domains);
                slack -= coefficient * i128::from(if coefficient > 0 { lower } else { upper });
                self.terms.push((coefficient.abs(), if coefficient > 0 { var } else { -var }));
            }
        }
        domains.work += (program.simplex.live.len() + 3 * self.terms.len()) as u64;
        Some(slack)
    }

    fn premises(&self, domains: &mut Domains) -> Premises {
        let bounds = self.terms.iter().map(|&(it, var)| (it, domains.bound_literal(var)));
        let mut premises: Premises = bounds.filter(|it| !domains.is_true_at_root(it.1)).collect();
        premises.sort_unstable_by_key(|&premise| Reverse(premise));
        domains.work += 10 * premises.len() as u64;
        premises
    }

    pub fn explain(&self, literal: Lit, note: u32, domains: &Domains, reason: &mut Vec<Lit>) {
        let Inference { proof, coefficient, lower } = self.inferences[note as usize];
        let Proof { premises, slack, .. } = &self.proofs[proof];
        // By how much the terms would pass the bound, were the literal false.
        let excess = coefficient * i128::from((!literal).bound() - lower.bound()) - slack - 1;
        add_weakened(premises, lower.var(), excess, domains, reason);
    }
}

/// Adds the `premises`, but for that on `except`, to `reason`. The `excess` is spent on leaving out
/// the lightest, and what remains on weakening the others.
fn add_weakened(
    premises: &Premises,
    except: Var,
    mut excess: i128,
    domains: &Domains,
    reason: &mut Vec<Lit>,
) {
    debug_assert!(excess >= 0);
    for &(coefficient, bound) in premises.iter().rev().filter(|it| it.1.var() != except) {
        let above_root = (bound.bound() - domains.root_lower(bound.var())).max(0);
        if coefficient * i128::from(above_root) <= excess {
            excess -= coefficient * i128::from(above_root);
        } else if coefficient <= excess {
            reason.push(bound.var().at_least(bound.bound() - (excess / coefficient) as i64));
            excess %= coefficient;
        } else {
            reason.push(bound);
        }
    }
}
