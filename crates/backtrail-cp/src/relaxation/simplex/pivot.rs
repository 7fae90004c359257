//! The steps of the dual simplex method, with steepest-edge pricing and a ratio test that flips bounds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::factors::{Sparse, ZERO};
use super::{DUAL_TOLERANCE, PRIMAL_TOLERANCE, Simplex, Variable};

/// No variable enters by a smaller entry, or by one that is a smaller share of another on offer.
const SMALLEST_ENTRY: f64 = 1e-8;
const SMALLEST_SHARE: f64 = 1e-2;

/// Why the method stopped.
pub(crate) enum End {
    Optimal,
    /// The objective has passed the cutoff, and can only rise.
    CutOff,
    /// These multiples of the rows add up to one that the bounds cannot meet.
    Infeasible(Vec<f64>),
    OutOfWork,
}

/// Working space for a step.
#[derive(Clone, Default)]
pub(super) struct Pivot {
    /// The leaving variable's row of the inverse, and of the tableau. The latter is gathered in `sums`.
    inverse_row: Vec<f64>,
    row: Sparse,
    sums: Vec<f64>,
    /// The entering variable's column of the tableau.
    column: Vec<f64>,
    /// The places in `row` of the variables that may enter, by their ratios, and of those passed over.
    candidates: Vec<Reverse<(u64, usize)>>,
    passed: Vec<usize>,
}

impl Simplex {
    /// Minimises, until the objective passes `cutoff` or it has done `most_work`.
    pub fn solve(&mut self, cutoff: f64, most_work: u64) -> End {
        loop {
            if self.is_stale || self.factors.is_worn() {
                self.refactor();
            }
            self.move_to_bounds();
            let mut room = (cutoff - self.objective()) / self.cost_unit;
            while !self.is_stale && !self.factors.is_worn() {
                let Some((row, excess)) = self.choose_leaving() else { return End::Optimal };
                if room < 0.0 {
                    return End::CutOff;
                } else if self.work + self.factors.work > most_work {
                    return End::OutOfWork;
                }
                self.find_tableau_row(row);
                let Some(entering) = self.choose_entering(excess) else {
                    let ray = self.pivot.inverse_row.clone();
                    return End::Infeasible(self.unscaled(ray, -excess.signum()));
                };
                room -= self.flip_passed() + self.exchange(row, entering, excess > 0.0);
            }
        }
    }

    /// The row whose basic variable is furthest out of bounds for its weight, and how far above it is.
    fn choose_leaving(&mut self) -> Option<(usize, f64)> {
        let (mut best, mut best_score) = (None, 0.0);
        for (row, &basic) in self.basis.iter().enumerate() {
            let Variable { value, lower, upper, weight, .. } = self.variables[basic];
            let distance = (value - upper).max(lower - value);
            if distance > PRIMAL_TOLERANCE && distance * distance > best_score * weight {
                best = Some((row, if value > upper { distance } else { -distance }));
                best_score = distance * distance / weight;
            }
        }
        self.work += 20 + self.basis.len() as u64;
        best
    }

    fn find_tableau_row(&mut self, leaving: usize) {
        let Pivot { inverse_row, row, sums, .. } = &mut self.pivot;
        inverse_row.clear();
        inverse_row.resize(self.rows.len(), 0.0);
        inverse_row[leaving] = 1.0;
        self.factors.solve_transposed(inverse_row);
        row.clear();
        sums.resize(self.variables.len(), 0.0);
        for (at, &factor) in inverse_row.iter().enumerate().filter(|it| it.1.abs() > ZERO) {
            for &(column, entry) in &self.rows[at] {
                if sums[column] == 0.0 {
                    row.push((column, 0.0));
                }
                sums[column] += factor * entry;
            }
            row.push((self.first_slack + at, 0.0));
            sums[self.first_slack + at] = factor;
            self.work += self.rows[at].len() as u64;
        }
        self.work += 3 * row.len() as u64;
        row.retain_mut(|(at, entry)| {
            *entry = std::mem::take(&mut sums[*at]);
            entry.abs() > ZERO && !self.variables[*at].is_basic
        });
    }

    /// The variable to enter and its entry. Those whose reduced costs change sign sooner are `passed`,
    /// and go to their other bounds, for as long as that does not use up the `excess`.
    fn choose_entering(&mut self, excess: f64) -> Option<(usize, f64)> {
        let Pivot { row, candidates, passed, .. } = &mut self.pivot;
        candidates.clear();
        passed.clear();
        for (place, &(at, entry)) in row.iter().enumerate() {
            let Variable { value, lower, upper, reduced_cost, .. } = self.variables[at];
            let direction = if value == lower { 1.0 } else { -1.0 };
            let rate = direction * entry * excess.signum();
            if lower < upper && rate > SMALLEST_ENTRY {
                let ratio = direction * reduced_cost / rate;
                // The bits of floats that are not negative are in the order of their values.
                candidates.push(Reverse((if ratio > 0.0 { ratio.to_bits() } else { 0 }, place)));
            }
        }
        let mut heap = BinaryHeap::from(std::mem::take(candidates));
        let (mut left, mut limit) = (excess.abs(), f64::INFINITY);
        let size = |place: usize| row[place].1.abs();
        let mut last: Option<usize> = None;
        while let Some(Reverse((ratio, place))) = heap.pop()
            && f64::from_bits(ratio) <= limit
        {
            let variable = &self.variables[row[place].0];
            left -= size(place) * (variable.upper - variable.lower);
            self.work += 10;
            if left > PRIMAL_TOLERANCE {
                passed.push(place);
                continue;
            }
            // Of those that all but tie for last, the largest entry is the most stable.
            limit = limit.min(f64::from_bits(ratio) + DUAL_TOLERANCE / size(place));
            last = last.filter(|&last| size(last) >= size(place)).or(Some(place));
        }
        self.work += 2 * heap.len() as u64;
        *candidates = heap.into_vec();

        let mut last = last?;
        let largest = passed.iter().map(|&place| size(place)).fold(0.0, f64::max);
        while size(last) < SMALLEST_SHARE * largest {
            last = passed.pop()?;
        }
        Some(row[last])
    }

    /// Returns the rise of the objective.
    fn flip_passed(&mut self) -> f64 {
        let mut rise = 0.0;
        for place in 0..self.pivot.passed.len() {
            let at = self.pivot.row[self.pivot.passed[place]].0;
            let Variable { value, lower, upper, reduced_cost, .. } = self.variables[at];
            let other = if value == lower { upper } else { lower };
            rise += reduced_cost * (other - value);
            self.move_to(at, other);
        }
        if !self.pivot.passed.is_empty() {
            self.settle();
        }
        rise
    }

    /// Swaps `entering` for the variable that is basic at `row`. Returns the rise of the objective.
    fn exchange(&mut self, row: usize, (entering, entry): (usize, f64), is_above: bool) -> f64 {
        let Self { pivot, variables, factors, basis, .. } = self;
        pivot.column.clear();
        pivot.column.resize(basis.len(), 0.0);
        self.entries[entering].iter().for_each(|&(at, value)| pivot.column[at] = value);
        factors.solve(&mut pivot.column);
        // The row and the column cross at this entry, so a difference shows that the factors are off.
        self.is_stale = (pivot.column[row] - entry).abs() > 1e-6 * entry.abs();
        pivot.column[row] = entry;

        let leaving = basis[row];
        let Variable { value, lower, upper, .. } = variables[leaving];
        let bound = if is_above { upper } else { lower };
        let (step, reduced_cost) = ((value - bound) / entry, variables[entering].reduced_cost);
        let dual_step = reduced_cost / entry;
        pivot.row.iter().for_each(|&(at, entry)| variables[at].reduced_cost -= dual_step * entry);

        let weight: f64 = pivot.inverse_row.iter().map(|entry| entry * entry).sum();
        factors.solve(&mut pivot.inverse_row);
        for (at, &rate) in pivot.column.iter().enumerate().filter(|it| it.1.abs() > ZERO) {
            let (basic, ratio) = (&mut variables[basis[at]], rate / entry);
            basic.value -= step * rate;
            basic.weight += ratio * (ratio * weight - 2.0 * pivot.inverse_row[at]);
            basic.weight = basic.weight.max(1e-4);
            self.work += 2;
        }
        let old = &mut variables[leaving];
        (old.is_basic, old.value, old.reduced_cost) = (false, bound, -dual_step);
        let new = &mut variables[entering];
        (new.is_basic, new.value, new.weight) = (true, new.value + step, weight / (entry * entry));
        basis[row] = entering;
        factors.update(row, &pivot.column);
        self.work += 50 + basis.len() as u64;
        reduced_cost * step
    }
}
