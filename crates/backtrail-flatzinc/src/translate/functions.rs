//! Arithmetic functions, and elements of arrays.

use backtrail_cp::{MAX_VALUE, Rounding, Var};

use super::{Translation, View};
use crate::instance::{Function, Term};

/// A power is a table if its base and exponent have at most so many pairs of values.
const LARGEST_TABLE: u64 = 10_000;

impl Translation<'_> {
    pub(super) fn function(&mut self, function: Function, arguments: &[Term], result: Term) {
        let vars = self.vars(arguments);
        let value = match function {
            Function::Abs => self.model.abs(vars[0]),
            Function::Product => return self.product(vars[0], vars[1], result),
            Function::Quotient => self.model.divide(vars[0], vars[1], Rounding::TowardZero).0,
            Function::Remainder => self.model.divide(vars[0], vars[1], Rounding::TowardZero).1,
            Function::Power => return self.power(vars[0], vars[1], result),
            Function::Maximum => self.model.maximum(&vars),
            Function::Minimum => self.model.minimum(&vars),
        };
        self.define(result, View::Int(value));
    }

    pub(super) fn element(&mut self, index: Term, array: &[Term], result: Term) {
        let index = self.var(index);
        self.model.require(index.at_least(1));
        // The solver counts from 0. A place that is never chosen spares it a second index.
        let array: Vec<_> = array.first().into_iter().chain(array).copied().collect();
        let value = match array.iter().map(|term| term.constant()).collect::<Option<Vec<_>>>() {
            Some(values) => self.model.element_of(index, &values),
            None => {
                let vars = self.vars(&array);
                self.model.element(index, &vars)
            }
        };
        self.define(result, View::Int(value));
    }

    fn product(&mut self, x: Var, y: Var, result: Term) {
        let [a, b] = [x, y].map(|var| self.model.bounds(var)).map(|(low, high)| high.max(-low));
        if self.is_new(result) && a.saturating_mul(b) <= MAX_VALUE {
            let value = self.model.product(x, y);
            self.define(result, View::Int(value));
        } else {
            let result = self.var(result);
            self.model.require_product(x, y, result);
        }
    }

    fn power(&mut self, base: Var, exponent: Var, result: Term) {
        let ((low, high), (least, most)) = (self.model.bounds(base), self.model.bounds(exponent));
        let largest = Function::Power.of(&[low.abs().max(high.abs()), most]);
        if self.model.size(base).saturating_mul(self.model.size(exponent)) <= LARGEST_TABLE {
            let (result, mut rows) = (self.var(result), Vec::new());
            for x in self.model.values(base) {
                for y in self.model.values(exponent) {
                    let z = Function::Power.of(&[x, y]).filter(|&z| self.model.contains(result, z));
                    rows.extend(z.map(|z| vec![x, y, z]));
                }
            }
            self.model.table(&[base, exponent, result], &rows);
        } else if least == most && most > 0 && largest.is_some_and(|it| it <= MAX_VALUE) {
            let value = (1..most).fold(base, |power, _| self.model.product(power, base));
            self.define(result, View::Int(value));
        } else {
            let vars = [base, exponent, self.var(result)];
            self.model.predicate(&vars, |it| Function::Power.of(&it[..2]) == Some(it[2]));
        }
    }
}
