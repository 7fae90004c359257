//! Cuts by mixed-integer rounding: a sum of rows is divided by some number, and rounded.
//!
//! The sum is one row, or the rows whose sum is a row of the tableau, which gives Gomory's cuts.
//! (Marchand and Wolsey, "Aggregation and mixed integer rounding to solve MIPs", 2001.)

use crate::engine::Domains;
use crate::relaxation::program::Program;
use crate::relaxation::row::{Expression, Row};

/// The rows of the tableau, and the divisors of one row, that are tried.
const TABLEAU_ROWS: usize = 20;
const DIVISORS: usize = 6;

/// What stands for 1 in a row of the tableau. Its multipliers may be up to so many times that.
const ONE: i128 = 1 << 36;
const LARGEST_MULTIPLIER: f64 = 1000.0;

/// A cut's coefficients are in steps of this part of the divisor.
const STEPS: i128 = 60;

/// Longer cuts slow the simplex method, and larger coefficients make it unstable.
const LONGEST: usize = 400;
const LARGEST_COEFFICIENT: i128 = 100_000;

/// The distance of a column, or of a row's value, from one of its bounds: an integer from 0 to `range`.
struct Term<'a> {
    source: Source<'a>,
    bound: i64,
    direction: i128,
    range: i128,
    coefficient: i128,
    value: f64,
}

enum Source<'a> {
    Column(usize),
    Row(&'a Row),
}

/// The terms add up to `total`.
struct Equation<'a> {
    terms: Vec<Term<'a>>,
    total: i128,
}

/// The deepest cut from the row at `place` alone. It must be at the root.
pub(super) fn cut_from_row(place: usize, program: &Program, domains: &mut Domains) -> Option<Row> {
    let row = program.row(place);
    let is_high = 2.0 * row.activity(&program.values) > row.low as f64 + row.high as f64;
    let equation = Equation::new(&[(row, if is_high { 1 } else { -1 })], program, domains);
    let inside =
        equation.terms.iter().filter(|term| term.value > 1e-3 && term.coefficient.abs() > 1);
    let divisors = inside.take(DIVISORS).map(|term| term.coefficient.abs());
    let cuts = divisors.filter_map(|divisor| equation.rounded(divisor, program, &mut domains.work));
    let cuts = cuts.map(|cut| (cut.distance(&program.values), cut));
    cuts.max_by(|one, other| one.0.total_cmp(&other.0)).map(|it| it.1)
}

/// A cut for each of the most fractional columns. It must be at the root.
pub(super) fn cuts_from_tableau(program: &mut Program, domains: &mut Domains) -> Vec<Row> {
    let off_half =
        |column: usize| (program.values[column] - program.values[column] as i64 as f64 - 0.5).abs();
    let mut columns: Vec<_> = program.simplex.live.iter().map(|&it| (off_half(it), it)).collect();
    columns.retain(|it| it.0 < 0.48);
    columns.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut cuts = Vec::new();
    for &(_, column) in columns.iter().take(TABLEAU_ROWS) {
        let Some(multipliers) = program.simplex.tableau_multipliers(column) else { continue };
        if multipliers.iter().all(|multiplier| multiplier.abs() < LARGEST_MULTIPLIER) {
            let integers = multipliers.iter().map(|it| i128::from((it * ONE as f64) as i64));
            let rows: Vec<_> = program.rows().zip(integers).filter(|it| it.1 != 0).collect();
            cuts.extend(Equation::new(&rows, program, domains).rounded(
                ONE,
                program,
                &mut domains.work,
            ));
        }
    }
    cuts
}

impl<'a> Equation<'a> {
    /// These multiples of the rows' terms, less those of their values, which is 0.
    fn new(rows: &[(&'a Row, i128)], program: &Program, domains: &mut Domains) -> Self {
        let (mut equation, mut sum) = (Self { terms: Vec::new(), total: 0 }, Expression::default());
        for &(row, multiplier) in rows {
            let value = row.activity(&program.values);
            equation.add(Source::Row(row), -multiplier, (row.low, row.high), value);
            sum.add_row(multiplier, row);
        }
        domains.work += 15 * sum.terms.len() as u64;
        sum.merge();
        for (column, coefficient) in sum.terms {
            let bounds = program.columns.bounds(column, domains);
            equation.add(Source::Column(column), coefficient, bounds, program.values[column]);
        }
        equation
    }

    /// Adds a term, measured from the bound that its `value` is nearer to.
    fn add(&mut self, source: Source<'a>, coefficient: i128, (low, high): (i64, i64), value: f64) {
        let (bound, direction) =
            if 2.0 * value > low as f64 + high as f64 { (high, -1) } else { (low, 1) };
        self.total -= coefficient * i128::from(bound);
        if low < high {
            let (range, value) = (i128::from(high) - i128::from(low), (value - bound as f64).abs());
            let coefficient = coefficient * direction;
            self.terms.push(Term { source, bound, direction, range, coefficient, value });
        }
    }

    /// The cut that says in whole multiples of `divisor` that the terms are at most the total.
    fn rounded(&self, divisor: i128, program: &Program, work: &mut u64) -> Option<Row> {
        // A coefficient that is short of a multiple by a rounding error is raised, and the total with it.
        let lift = |term: &Term<'_>| {
            let shortfall = (-term.coefficient).rem_euclid(divisor);
            if shortfall.saturating_mul(term.range) <= divisor >> 14 { shortfall } else { 0 }
        };
        *work += 20 * self.terms.len() as u64;
        let total = self.total + self.terms.iter().map(|it| lift(it) * it.range).sum::<i128>();
        let remainder = total.rem_euclid(divisor);
        if 100 * remainder < divisor || 100 * remainder > 99 * divisor {
            return None;
        }
        let steps = STEPS.min(divisor - remainder);
        let mut sum = Expression::constant(-steps * total.div_euclid(divisor));
        for term in &self.terms {
            let lifted = term.coefficient + lift(term);
            let part = (lifted.rem_euclid(divisor) - remainder).max(0);
            let rounded = steps * lifted.div_euclid(divisor) + steps * part / (divisor - remainder);
            if rounded.abs() > LARGEST_COEFFICIENT {
                return None;
            }
            let coefficient = rounded * term.direction;
            sum.constant -= coefficient * i128::from(term.bound);
            match term.source {
                _ if coefficient == 0 => {}
                Source::Column(column) => sum.terms.push((column, coefficient)),
                Source::Row(row) => sum.add_row(coefficient, row),
            }
        }
        *work += 15 * sum.terms.len() as u64;
        let cut = Row::not_positive(sum, &program.columns)?;
        let is_small = cut.terms.iter().all(|term| i128::from(term.1.abs()) <= LARGEST_COEFFICIENT);
        (is_small && cut.terms.len() <= LONGEST).then_some(cut)
    }
}
