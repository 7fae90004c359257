//! A linear program in floating point, and its basis.
//!
//! Each row is an equation: its terms and a *slack* of its own add up to 0. Columns and slacks are
//! the *variables*, and each has two bounds. So any basis is dual feasible once every other variable
//! is at the bound that its reduced cost favours, and the dual simplex method can go on from the last
//! basis whatever has happened to the bounds. (Koberstein, "The dual simplex method, techniques for
//! a fast and stable implementation", 2005.)
//!
//! Inside, rows, columns and costs are scaled to about 1. What goes in and out is not.

mod factors;
mod pivot;

pub(super) use pivot::End;

use self::factors::{Factors, Sparse};
use super::row::{Expression, Row};

/// A variable may pass a bound by this much, and a reduced cost may have the wrong sign by that.
const PRIMAL_TOLERANCE: f64 = 1e-7;
const DUAL_TOLERANCE: f64 = 1e-11;

/// A column is measured in units of its range, but in none larger than this.
const LARGEST_UNIT: i64 = 10_000;

/// Ties between costs would make the method stall. They are broken by about this much over a range.
const PERTURBATION: f64 = 1e-4;

#[derive(Clone, Default)]
struct Variable {
    value: f64,
    lower: f64,
    upper: f64,
    reduced_cost: f64,
    is_basic: bool,
    cost: f64,
    unit: f64,
    /// While it is basic, the squared length of its row of the inverse.
    weight: f64,
}

#[derive(Clone, Default)]
pub(super) struct Simplex {
    /// The columns that are in use.
    pub live: Vec<usize>,
    /// The columns, then the slacks.
    variables: Vec<Variable>,
    /// The entries of each of those.
    entries: Vec<Sparse>,
    rows: Vec<Sparse>,
    first_slack: usize,
    cost_unit: f64,
    /// The basic variable that is pivoted at each row.
    basis: Vec<usize>,
    factors: Factors,
    /// Rows have come or gone since the basis was decomposed.
    is_stale: bool,
    /// What the moves of other variables have added to each row, which the basic ones must make up.
    shift: Vec<f64>,
    pivot: pivot::Pivot,
    work: u64,
}

impl Simplex {
    /// A program with no rows yet, which minimises `objective` over the `live` columns.
    pub fn new(live: Vec<usize>, ranges: &[i64], objective: &Expression) -> Self {
        let column = |&range: &i64| {
            let unit = range.clamp(1, LARGEST_UNIT) as f64;
            Variable { upper: range as f64 / unit, unit, ..Variable::default() }
        };
        let mut variables: Vec<_> = ranges.iter().map(column).collect();
        let mut cost_unit = 1.0f64;
        for &(column, cost) in &objective.terms {
            variables[column].cost = cost as f64 * variables[column].unit;
            cost_unit = cost_unit.max(variables[column].cost.abs());
        }
        let mut random = fastrand::Rng::with_seed(0);
        for &column in &live {
            let variable = &mut variables[column];
            let noise = PERTURBATION * (0.5 + random.f64()) / variable.upper.max(1.0);
            variable.cost = (variable.cost + noise) / cost_unit;
        }
        let (entries, first_slack) = (vec![Sparse::new(); ranges.len()], ranges.len());
        Self { live, variables, entries, first_slack, cost_unit, is_stale: true, ..Self::default() }
    }

    /// The work since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + std::mem::take(&mut self.factors.work)
    }

    pub fn value(&self, column: usize) -> f64 {
        self.variables[column].value * self.variables[column].unit
    }

    pub fn is_basic(&self, column: usize) -> bool {
        self.variables[column].is_basic
    }

    /// Whether the row's slack is basic, so that the solution does not rest on it.
    pub fn is_loose(&self, row: usize) -> bool {
        self.variables[self.first_slack + row].is_basic
    }

    /// The objective at the current point, without its constant.
    pub fn objective(&self) -> f64 {
        let costs = self.live.iter().map(|&it| self.variables[it].cost * self.variables[it].value);
        costs.sum::<f64>() * self.cost_unit
    }

    pub fn set_bounds(&mut self, column: usize, (lower, upper): (i64, i64)) {
        let variable = &mut self.variables[column];
        variable.lower = lower as f64 / variable.unit;
        variable.upper = upper as f64 / variable.unit;
    }

    /// Adds a row, whose slack is basic.
    pub fn add_row(&mut self, row: &Row) {
        let size = |&(column, it): &(usize, i64)| it.abs() as f64 * self.variables[column].unit;
        let unit = row.terms.iter().map(size).fold(1.0, f64::max);
        self.load(row, Variable { unit, is_basic: true, weight: 1.0, ..Variable::default() });
    }

    /// Loads the rows again, each with the place that it had. Those left out must be loose.
    pub fn reload<'a>(&mut self, rows: impl Iterator<Item = (usize, &'a Row)>) {
        let slacks = self.variables.split_off(self.first_slack);
        self.entries.truncate(self.first_slack);
        self.live.iter().for_each(|&column| self.entries[column].clear());
        self.rows.clear();
        self.is_stale = true;
        rows.for_each(|(place, row)| self.load(row, slacks[place].clone()));
    }

    fn load(&mut self, row: &Row, mut slack: Variable) {
        let (place, mut entries) = (self.rows.len(), Sparse::with_capacity(row.terms.len()));
        for &(column, coefficient) in &row.terms {
            let entry = coefficient as f64 * self.variables[column].unit / slack.unit;
            entries.push((column, entry));
            self.entries[column].push((place, entry));
        }
        (slack.lower, slack.upper) = (-row.high as f64 / slack.unit, -row.low as f64 / slack.unit);
        self.work += 30 + 3 * entries.len() as u64;
        self.rows.push(entries);
        self.entries.push(vec![(place, 1.0)]);
        self.variables.push(slack);
        self.is_stale = true;
    }

    /// For each row, the multiple of it which, added to the objective, leaves the reduced costs.
    pub fn multipliers(&mut self) -> Vec<f64> {
        let duals = self.duals();
        self.unscaled(duals, -self.cost_unit)
    }

    /// The multiples of the rows whose sum has `column` once, and no other basic variable.
    pub fn tableau_multipliers(&mut self, column: usize) -> Option<Vec<f64>> {
        let mut row = vec![0.0; self.basis.len()];
        row[self.basis.iter().position(|&basic| basic == column)?] = 1.0;
        self.factors.solve_transposed(&mut row);
        Some(self.unscaled(row, self.variables[column].unit))
    }

    fn unscaled(&self, mut multipliers: Vec<f64>, factor: f64) -> Vec<f64> {
        for (multiplier, slack) in multipliers.iter_mut().zip(&self.variables[self.first_slack..]) {
            let is_zero = multiplier.abs() <= factors::ZERO;
            *multiplier = if is_zero { 0.0 } else { *multiplier * factor / slack.unit };
        }
        multipliers
    }

    fn duals(&mut self) -> Vec<f64> {
        let mut duals: Vec<_> = self.basis.iter().map(|&it| self.variables[it].cost).collect();
        self.factors.solve_transposed(&mut duals);
        duals
    }

    /// Decomposes the basis, and works out the reduced costs and the values afresh.
    fn refactor(&mut self) {
        let first_slack = self.first_slack;
        let basic: Vec<_> = self.live.iter().copied().filter(|&it| self.is_basic(it)).collect();
        let mut open: Vec<_> = (0..self.rows.len()).map(|row| !self.is_loose(row)).collect();
        let columns: Vec<_> = basic.iter().map(|&column| &self.entries[column]).collect();
        let pivots = self.factors.decompose(&columns, &mut open);
        self.basis = (first_slack..self.variables.len()).collect();
        for (&column, pivot) in basic.iter().zip(pivots) {
            match pivot {
                Some(row) => self.basis[row] = column,
                None => self.variables[column].is_basic = false,
            }
        }
        self.basis.iter().for_each(|&basic| self.variables[basic].is_basic = true);

        let duals = self.duals();
        self.shift = vec![0.0; self.rows.len()];
        for at in self.live.iter().copied().chain(first_slack..self.variables.len()) {
            let (variable, entries) = (&mut self.variables[at], &self.entries[at]);
            variable.reduced_cost = variable.cost;
            for &(row, entry) in entries {
                variable.reduced_cost -= entry * duals[row];
                self.shift[row] += entry * variable.value;
            }
            self.work += 2 + entries.len() as u64;
        }
        self.is_stale = false;
    }

    /// Puts each variable that is not basic at the bound that its reduced cost favours.
    fn move_to_bounds(&mut self) {
        let (columns, slacks) = (self.live.len(), self.rows.len());
        for place in 0..columns + slacks {
            let at =
                self.live.get(place).copied().unwrap_or_else(|| self.first_slack + place - columns);
            let Variable { value, lower, upper, reduced_cost, is_basic, .. } = self.variables[at];
            let is_tied = reduced_cost.abs() <= 10.0 * DUAL_TOLERANCE;
            let is_high = if is_tied { value >= upper } else { reduced_cost < 0.0 };
            let bound = if is_high { upper } else { lower };
            if !is_basic && bound != value {
                self.move_to(at, bound);
            }
        }
        self.work += (columns + slacks) as u64;
        self.settle();
    }

    fn move_to(&mut self, at: usize, value: f64) {
        let step = value - std::mem::replace(&mut self.variables[at].value, value);
        self.entries[at].iter().for_each(|&(row, entry)| self.shift[row] += entry * step);
        self.work += 2 + self.entries[at].len() as u64;
    }

    /// Moves the basic variables so that the rows hold again.
    fn settle(&mut self) {
        self.factors.solve(&mut self.shift);
        for (&basic, shift) in self.basis.iter().zip(&mut self.shift) {
            self.variables[basic].value -= std::mem::take(shift);
        }
        self.work += self.basis.len() as u64 / 2;
    }
}
