//! The rows that the simplex method has, and the pool of those that it has no need of yet.

use super::formulation::Formulation;
use super::row::{Columns, Expression, Row};
use super::simplex::{End, Simplex};
use crate::Var;
use crate::engine::Domains;

/// The most rows in the simplex method. [`proof`](super::proof) counts on it against overflow.
const MOST_ROWS: usize = 1 << 14;

/// A row joins once the solution is this far outside it, and goes when loose in so many solutions.
const LEAST_DISTANCE: f64 = 1e-4;
const OLDEST: u32 = 30;

/// The method goes this far past the cost's upper bound, to outweigh its errors and to give reasons
/// some slack.
const MARGIN: f64 = 0.5;

#[derive(Clone)]
struct Active {
    row: Row,
    /// The solutions since it last mattered.
    age: u32,
    /// It goes back to the pool, as it cannot be found again.
    is_kept: bool,
}

#[derive(Clone)]
pub(super) struct Program {
    pub columns: Columns,
    pub simplex: Simplex,
    pub cost: Var,
    /// The objective less the cost, which is 0.
    pub cost_row: Row,
    /// The cost, less what the simplex method takes for the objective.
    offset: f64,
    /// Each column's value in the latest solution.
    pub values: Vec<f64>,
    active: Vec<Active>,
    pool: Vec<Row>,
    objective: Expression,
}

impl Program {
    /// None if the objective is too large.
    pub fn new(Formulation { columns, rows, objective }: Formulation, cost: Var) -> Option<Self> {
        let mut difference = objective.clone();
        difference.add_var(-1, cost, &columns);
        difference.merge();
        let (least, greatest) = columns.span(&difference.terms)?;
        let bound = (-difference.constant).clamp(least, greatest) as i64;
        let terms = difference.terms.iter().map(|&(column, it)| (column, it as i64)).collect();
        let cost_row = Row { terms, low: bound, high: bound };

        let used = rows.iter().chain([&cost_row]).flat_map(|row| &row.terms).map(|term| term.0);
        let mut is_live = vec![false; columns.ranges.len()];
        used.chain([cost.number()]).for_each(|column| is_live[column] = true);
        let live = (0..is_live.len()).filter(|&column| is_live[column]).collect();
        Some(Self {
            simplex: Simplex::new(live, &columns.ranges, &objective),
            values: vec![0.0; columns.ranges.len()],
            offset: objective.constant as f64,
            active: Vec::new(),
            pool: rows,
            columns,
            cost,
            cost_row,
            objective,
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.active.iter().map(|active| &active.row)
    }

    pub fn row(&self, place: usize) -> &Row {
        &self.active[place].row
    }

    /// The cost of the latest solution.
    pub fn objective(&self) -> f64 {
        self.offset + self.simplex.objective()
    }

    /// Solves within the current bounds.
    pub fn solve(&mut self, domains: &mut Domains, most_work: u64) -> End {
        for place in 0..self.simplex.live.len() {
            let column = self.simplex.live[place];
            self.simplex.set_bounds(column, self.columns.bounds(column, domains));
        }
        let cutoff = match self.objective.terms.is_empty() {
            true => f64::INFINITY,
            false => domains.upper(self.cost) as f64 + MARGIN - self.offset,
        };
        let end = self.simplex.solve(cutoff, most_work);
        self.simplex.live.iter().for_each(|&it| self.values[it] = self.simplex.value(it));
        for (place, active) in self.active.iter_mut().enumerate() {
            active.age = if self.simplex.is_loose(place) { active.age + 1 } else { 0 };
        }
        domains.work += self.simplex.take_work() + 3 * self.simplex.live.len() as u64;
        end
    }

    /// Brings in the rows of the pool that the solution breaks most, and says whether there were any.
    pub fn add_broken_rows(&mut self, domains: &mut Domains) -> bool {
        let mut broken = Vec::new();
        for (place, row) in self.pool.iter().enumerate() {
            let distance = row.distance(&self.values);
            broken.extend((distance > LEAST_DISTANCE).then_some((distance, place)));
            domains.work += 2 + row.terms.len() as u64 / 2;
        }
        broken.sort_by(|one, other| other.0.total_cmp(&one.0));
        broken.truncate((100 + self.active.len() / 2).min(MOST_ROWS - self.active.len()));
        broken.sort_unstable_by_key(|it| it.1);
        let rows = broken.iter().rev().map(|it| self.pool.swap_remove(it.1)).collect();
        self.add(rows, true)
    }

    /// Adds those of `rows` that the solution breaks, and says whether there were any.
    pub fn add(&mut self, mut rows: Vec<Row>, is_kept: bool) -> bool {
        rows.retain(|row| row.distance(&self.values) > LEAST_DISTANCE);
        rows.truncate(MOST_ROWS - self.active.len());
        let is_any = !rows.is_empty();
        for row in rows {
            self.simplex.add_row(&row);
            self.active.push(Active { row, age: 0, is_kept });
        }
        is_any
    }

    /// Takes out the rows that have long been loose, once there are enough of them.
    pub fn drop_old_rows(&mut self) {
        let is_old = |active: &Active| active.age > OLDEST && active.row.low < active.row.high;
        if 8 * self.active.iter().filter(|it| is_old(it)).count() <= self.active.len() {
            return;
        }
        let young = self.active.iter().enumerate().filter(|it| !is_old(it.1));
        self.simplex.reload(young.map(|(place, active)| (place, &active.row)));
        let old = self.active.extract_if(.., |active| is_old(active));
        self.pool.extend(old.filter(|active| active.is_kept).map(|active| active.row));
    }

    /// At the root: takes out the columns that are fixed, once there are enough of them.
    pub fn drop_fixed_columns(&mut self, domains: &mut Domains) {
        let is_spent = |&column: &usize| {
            domains.is_fixed(Var::numbered(column))
                && !self.simplex.is_basic(column)
                && column != self.cost.number()
        };
        let spent: Vec<_> = self.simplex.live.iter().copied().filter(is_spent).collect();
        if 8 * spent.len() <= self.simplex.live.len() {
            return;
        }
        let mut fixed = vec![None; self.values.len()];
        for column in spent {
            let value = self.columns.bounds(column, domains).0;
            (fixed[column], self.values[column]) = (Some(value), value as f64);
        }
        for &(column, cost) in &self.objective.terms {
            self.offset += cost as f64 * fixed[column].unwrap_or(0) as f64;
        }
        let active = self.active.iter_mut().map(|active| &mut active.row);
        for row in active.chain(&mut self.pool).chain([&mut self.cost_row]) {
            domains.work += row.terms.len() as u64;
            row.substitute(&fixed);
        }
        let columns = &self.columns;
        self.pool.retain(|row| !row.always_holds(columns));
        self.simplex.live.retain(|&column| fixed[column].is_none());
        self.simplex.reload(self.active.iter().map(|active| &active.row).enumerate());
    }
}
