//! Indexing by a variable.

use backtrail_cp::{Sum, Var};
use foldhash::HashMap;

use super::cases::{Case, LARGE_SIZE, Shape};
use super::flattener::Flattener;
use super::formula::Formula;
use super::number::Number;
use super::operations::Operation;
use crate::model::expression::{Datum, Evaluator, Expression, Kind, Scope};

/// An index has a literal for each position in so many constants, or in so many cells of a matrix.
const MOST_POSITIONS: usize = 4096;

impl Flattener<'_> {
    /// The value of `items[index]`, unless it is better found by its cases.
    pub fn element(&mut self, index: &Expression, items: &[Expression]) -> Option<Number> {
        (items.len() > MOST_POSITIONS || !are_constant(items)).then_some(())?;
        let index = self.index(index, items.len())?;
        let numbers = self.each_item(index, items, Self::number)?;
        let (sums, scale, error) = self.over_one_scale(numbers)?;
        if error > 0.0 {
            self.sources.push(index.into());
        }
        let chosen = self.chosen(index, sums)?;
        Number::new(&self.solver, chosen.into(), scale, error)
    }

    /// The cases of an indexing, without going through the combinations of its variables.
    pub fn indexed_cases(&mut self, expression: &Expression) -> Option<(Var, Vec<Case>)> {
        match &expression.kind {
            Kind::Element(index, items) if are_constant(items) => {
                let index = self.index(index, items.len())?;
                let case = |at: i64| (at, items[at as usize].at(self.domains, 0));
                Some((index, self.solver.values(index).into_iter().map(case).collect()))
            }
            Kind::Element(index, items) => self.element_cases(index, items),
            Kind::Position(key, positions) => {
                let (var, keys) = match self.integer(key) {
                    Some(var) if self.solver.size(var) <= LARGE_SIZE => {
                        let keys = self.solver.values(var).into_iter();
                        (var, keys.map(|it| (it, Some(Datum::Int(it.into())))).collect())
                    }
                    _ => self.all_cases(key)?,
                };
                let case = |(key, value): Case| (key, value.and_then(|it| positions.get(it)));
                Some((var, keys.into_iter().map(case).collect()))
            }
            _ => None,
        }
    }

    /// A variable that equals `expression`, if that is an integer.
    pub fn integer(&mut self, expression: &Expression) -> Option<Var> {
        let evaluator = Evaluator { domains: self.domains, position: &|_| None };
        evaluator.bounds(expression).is_integers().then_some(())?;
        let sum = self.number(expression).filter(Number::is_whole)?.sum.merged();
        self.variable_by_values(sum)
    }

    /// A variable that equals `var` where that is from 0 to below `len`, and is 0 elsewhere.
    pub fn within(&mut self, var: Var, len: usize) -> Var {
        let (low, high) = self.solver.bounds(var);
        if low >= 0 && high < len as i64 {
            return var;
        }
        self.shared(Operation::Within(var, len), |this| {
            let within = this.solver.int(0, len as i64 - 1);
            for value in 0..len as i64 {
                let [before, after] = [var, within].map(|it| this.solver.equals(it, value));
                this.solver.implies(before, after);
                let outside = [var.at_most(-1), var.at_least(len as i64)];
                let excuses = outside.into_iter().filter(|_| value == 0);
                this.solver.clause(excuses.chain([before, !after]));
            }
            within
        })
    }

    /// A variable that equals `sum`. If that has few values, each is tied to those of its terms, since
    /// the bounds of an index say little about the item.
    fn variable_by_values(&mut self, sum: Sum) -> Option<Var> {
        let count_before = self.solver.variable_count();
        let var = self.variable_for(sum.clone())?;
        let sizes = sum.terms().iter().map(|term| self.solver.size(term.1));
        if self.solver.variable_count() == count_before
            || !(1..=3).contains(&sum.terms().len())
            || sizes.fold(1, u64::saturating_mul) > MOST_POSITIONS as u64
        {
            return Some(var);
        }
        let mut rows = vec![vec![sum.constant() as i64]];
        for &(coefficient, term) in sum.terms() {
            let longer = |row: &Vec<i64>, value: i64| {
                let (total, values) = row.split_last().expect("a row ends with its total");
                [values, &[value, total + coefficient as i64 * value]].concat()
            };
            let values = self.solver.values(term);
            rows = rows.iter().flat_map(|row| values.iter().map(|&it| longer(row, it))).collect();
        }
        let vars: Vec<_> = sum.terms().iter().map(|term| term.1).chain([var]).collect();
        self.solver.table(&vars, &rows);
        Some(var)
    }

    /// A variable for an index into `len` items. One outside them is a fault, and is replaced by 0.
    fn index(&mut self, index: &Expression, len: usize) -> Option<Var> {
        let var = self.integer(index).filter(|_| len > 0)?;
        let outside = [var.at_most(-1), var.at_least(len as i64)];
        let is_outside = self.literal(&Formula::Any(outside.map(Formula::from).into()));
        self.add_fault(is_outside);
        Some(self.within(var, len))
    }

    /// What `read` makes of each item that `index` can choose. Only the chosen one's faults count.
    fn each_item<T>(
        &mut self,
        index: Var,
        items: &[Expression],
        mut read: impl FnMut(&mut Self, &Expression) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut all = Vec::new();
        for at in self.solver.values(index) {
            (!self.should_stop(8)).then_some(())?;
            let first_fault = self.faults.len();
            all.push(read(self, &items[at as usize])?);
            self.guard_faults(first_fault, |this| this.solver.equals(index, at));
        }
        // Callers pair the results with the values of the index, so those must not have changed.
        (all.len() as u64 == self.solver.size(index)).then_some(all)
    }

    /// The one of `sums` that `index` chooses. There is a sum for each of its values.
    fn chosen(&mut self, index: Var, sums: Vec<Sum>) -> Option<Var> {
        let mut array = vec![Var::ZERO; self.solver.bounds(index).1 as usize + 1];
        for (at, sum) in self.solver.values(index).into_iter().zip(sums) {
            array[at as usize] = self.variable_for(sum)?;
        }
        Some(self.solver.element(index, &array))
    }

    /// Numbers the values that the items can have, and chooses among those numbers.
    fn element_cases(
        &mut self,
        index: &Expression,
        items: &[Expression],
    ) -> Option<(Var, Vec<Case>)> {
        let index = self.index(index, items.len())?;
        let (mut numbers, mut values) = (HashMap::default(), Vec::new());
        let sums = self.each_item(index, items, |this, item| {
            let cases = this.cases(item)?;
            let mut pairs = Vec::new();
            for (key, value) in cases.values {
                let class = (matches!(value, Datum::Float(_)), value.clone().class());
                let number = *numbers.entry(class).or_insert_with(|| {
                    values.push(value);
                    values.len() as i64 - 1
                });
                pairs.push((key, number));
            }
            this.function(cases.var, pairs, Shape::Variable)
        })?;
        let chosen = self.chosen(index, sums).filter(|&it| self.solver.size(it) <= LARGE_SIZE)?;
        let case = |number: i64| (number, values.get(number as usize).cloned());
        Some((chosen, self.solver.values(chosen).into_iter().map(case).collect()))
    }

    /// The cases of `expression`, with those that fault.
    fn all_cases(&mut self, expression: &Expression) -> Option<(Var, Vec<Case>)> {
        let cases = self.cases(expression)?;
        let mut values = cases.values.into_iter().peekable();
        let case = |key: i64| (key, values.next_if(|case| case.0 == key).map(|case| case.1));
        Some((cases.var, self.solver.values(cases.var).into_iter().map(case).collect()))
    }
}

fn are_constant(items: &[Expression]) -> bool {
    items.iter().all(|item| item.scope == Scope::Constant)
}
