//! Constraints that are stated by their definitions.

use crate::{Lit, Model, Relation, Var};

/// Which way a quotient is rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// As in Python. The remainder has the sign of the divisor.
    Down,
    /// As in Rust and MiniZinc. The remainder has the sign of the dividend.
    TowardZero,
}

impl Model {
    /// Gives no two of `vars` the same value.
    pub fn all_different(&mut self, vars: &[Var]) {
        for (at, &one) in vars.iter().enumerate() {
            vars[..at].iter().for_each(|&other| self.linear(one, Relation::Unequal, other));
        }
    }

    /// The variable `array[index]`. The index counts from 0, and is kept within the array.
    pub fn element(&mut self, index: Var, array: &[Var]) -> Var {
        self.require(index.at_least(0));
        self.require(index.at_most(array.len() as i64 - 1));
        let low = array.iter().map(|&var| self.bounds(var).0).min().unwrap_or(0);
        let high = array.iter().map(|&var| self.bounds(var).1).max().unwrap_or(0);
        let result = self.int(low, high);
        for (at, &var) in (0..).zip(array) {
            let is_chosen = self.equals(index, at);
            self.linear_if(is_chosen, result, Relation::Equal, var);
        }
        result
    }

    /// The same for an array of constants.
    pub fn element_of(&mut self, index: Var, values: &[i64]) -> Var {
        let array: Vec<_> = values.iter().map(|&value| self.constant(value)).collect();
        let result = self.element(index, &array);
        self.restrict(result, values);
        result
    }

    /// Makes `vars` take the values of one of the `rows`.
    pub fn table(&mut self, vars: &[Var], rows: &[Vec<i64>]) {
        let rows: Vec<_> = rows.iter().map(|row| self.is_row(vars, row)).collect();
        self.clause(rows);
    }

    fn is_row(&mut self, vars: &[Var], row: &[i64]) -> Lit {
        let cells: Vec<_> = vars.iter().zip(row).map(|(&var, &it)| self.equals(var, it)).collect();
        self.and(cells)
    }

    /// The greatest of `vars`. With none there is no solution.
    pub fn maximum(&mut self, vars: &[Var]) -> Var {
        let low = vars.iter().map(|&var| self.bounds(var).0).max().unwrap_or(0);
        let high = vars.iter().map(|&var| self.bounds(var).1).max().unwrap_or(0);
        let result = self.int(low, high);
        vars.iter().for_each(|&var| self.linear(var, Relation::AtMost, result));
        let reached: Vec<_> =
            vars.iter().map(|&var| self.compare(var, Relation::AtLeast, result)).collect();
        self.clause(reached);
        result
    }

    /// The least of `vars`. With none there is no solution.
    pub fn minimum(&mut self, vars: &[Var]) -> Var {
        -self.maximum(&vars.iter().map(|&var| -var).collect::<Vec<_>>())
    }

    /// The absolute value of `var`.
    pub fn abs(&mut self, var: Var) -> Var {
        let result = self.maximum(&[var, -var]);
        self.require(result.at_least(0));
        result
    }

    /// The product of two variables.
    pub fn product(&mut self, x: Var, y: Var) -> Var {
        let (x, y) = if self.size(x) <= self.size(y) { (x, y) } else { (y, x) };
        let ((a, b), (c, d)) = (self.bounds(x), self.bounds(y));
        let mut corners = [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| x as i128 * y as i128);
        corners.sort_unstable();
        let result = self.wide_int(corners[0], corners[3]);
        for (value, holds) in self.equalities(x) {
            self.linear_if(holds, result, Relation::Equal, y * value);
        }
        result
    }

    /// The quotient and the remainder of a division. The divisor is kept from 0.
    pub fn divide(&mut self, dividend: Var, divisor: Var, rounding: Rounding) -> (Var, Var) {
        self.exclude(divisor, 0, 0);
        let [top, bottom] = [dividend, divisor].map(|var| self.abs(var));
        let [most, limit] = [top, bottom].map(|var| self.bounds(var).1);
        let (quotient, remainder) = (self.int(-most, most), self.int(-limit, limit));
        let (multiple, rest) = (self.product(quotient, divisor), self.abs(remainder));
        self.linear(multiple + remainder, Relation::Equal, dividend);
        self.linear(rest + 1, Relation::AtMost, bottom);
        let sign = if rounding == Rounding::Down { divisor } else { dividend };
        self.implies(sign.at_least(0), remainder.at_least(0));
        self.implies(sign.at_most(0), remainder.at_most(0));
        (quotient, remainder)
    }

    /// Makes `vars` spell a word that an automaton accepts. A transition is `(from, value, to)`.
    pub fn regular(
        &mut self,
        vars: &[Var],
        start: usize,
        transitions: &[(usize, i64, usize)],
        accepting: &[usize],
    ) {
        let rows: Vec<_> =
            transitions.iter().map(|it| vec![it.0 as i64, it.1, it.2 as i64]).collect();
        let targets: Vec<_> = rows.iter().map(|row| row[2]).collect();
        let mut state = self.constant(start as i64);
        for &var in vars {
            let next = self.int_in(&targets);
            self.table(&[state, var, next], &rows);
            state = next;
        }
        self.restrict(state, &accepting.iter().map(|&it| it as i64).collect::<Vec<_>>());
    }
}
