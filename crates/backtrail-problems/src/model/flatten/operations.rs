//! Python's operators and functions on [`Number`]s.

use backtrail_cp::{Lit, Relation, Rounding, Sum, Var};
use foldhash::HashMap;

use super::arithmetic::fits;
use super::flattener::Flattener;
use super::number::{Number, common_scale};
use crate::model::expression::{Datum, Operator};

/// A power with a greater exponent overflows unless its base is nearly constant.
const LARGEST_EXPONENT: i64 = 36;

/// Something that a variable stands for.
#[derive(PartialEq, Eq, Hash)]
pub enum Operation {
    Maximum(Vec<Var>),
    Abs(Var),
    Product(Var, Var),
    Quotient(Var, Var),
    Remainder(Var, Var),
    Choice(Lit, Sum, Sum),
    Within(Var, usize),
    Function(Var, Vec<(i64, i64)>),
}

impl Flattener<'_> {
    /// The greatest of some numbers.
    pub fn greatest(&mut self, mut numbers: Vec<Number>) -> Option<Number> {
        if numbers.len() == 1 {
            return numbers.pop();
        }
        let (sums, scale, error) = self.over_one_scale(numbers)?;
        let mut vars = Vec::new();
        if let [one, other] = &sums[..]
            && (one.clone() + other.clone()).merged() == Sum::default()
        {
            let var = self.variable_for(one.clone())?;
            let size = self.shared(Operation::Abs(var), |this| this.solver.abs(var));
            return Number::new(&self.solver, size.into(), scale, error);
        }
        for sum in self.without_early_ends(sums) {
            vars.push(self.variable_for(sum)?);
        }
        let greatest = self.shared(Operation::Maximum(vars.clone()), |this| {
            let greatest = this.solver.maximum(&vars);
            this.patterns.maxima.push((greatest, vars));
            greatest
        });
        Number::new(&self.solver, greatest.into(), scale, error)
    }

    /// Leaves out each `start + length` that a successor's end is known to pass, so that a makespan
    /// over all tasks is one over the last tasks.
    fn without_early_ends(&self, mut sums: Vec<Sum>) -> Vec<Sum> {
        let task = |sum: &Sum| match (sum.terms(), sum.constant()) {
            (&[(1, start)], length @ 1..) => Some((start, length)),
            _ => None,
        };
        let lengths: HashMap<_, _> = sums.iter().filter_map(task).collect();
        let is_early = |sum: &Sum| {
            task(sum).is_some_and(|(start, length)| {
                let mut successors = self.patterns.successors.get(&start).into_iter().flatten();
                successors.any(|(next, gap)| lengths.get(next).is_some_and(|it| gap + it > length))
            })
        };
        // All are early only if the successors form a cycle, which leaves no solution.
        if !sums.iter().all(is_early) {
            sums.retain(|sum| !is_early(sum));
        }
        sums
    }

    /// `then` if `condition` holds, and else `otherwise`.
    pub fn choose(&mut self, condition: Lit, then: Number, otherwise: Number) -> Option<Number> {
        let (sums, scale, error) = self.over_one_scale(vec![then, otherwise])?;
        let [then, otherwise] = <[Sum; 2]>::try_from(sums).ok()?.map(Sum::merged);
        if error > 0.0 {
            let indicator = self.solver.indicator(condition);
            self.sources.push(indicator);
        }
        let difference = (then.clone() - otherwise.clone()).merged();
        let sum = if difference.terms().is_empty() {
            otherwise + self.solver.indicator(condition) * difference.constant() as i64
        } else {
            let [one, other] = [&then, &otherwise].map(|sum| self.solver.sum_bounds(sum));
            let (low, high) = (one.0.min(other.0), one.1.max(other.1));
            fits(low, high).then_some(())?;
            let choice = Operation::Choice(condition, then.clone(), otherwise.clone());
            Sum::from(self.shared(choice, |this| {
                let chosen = this.solver.int(low as i64, high as i64);
                this.solver.linear_if(condition, chosen, Relation::Equal, then);
                this.solver.linear_if(!condition, chosen, Relation::Equal, otherwise);
                chosen
            }))
        };
        Number::new(&self.solver, sum, scale, error)
    }

    /// The variable for `operation`, which `make` makes the first time.
    pub fn shared(&mut self, operation: Operation, make: impl FnOnce(&mut Self) -> Var) -> Var {
        if let Some(&known) = self.results.get(&operation) {
            return known;
        }
        let result = make(self);
        self.results.insert(operation, result);
        result
    }

    /// The numerators of some numbers, their common denominator and their largest error.
    pub fn over_one_scale(&mut self, numbers: Vec<Number>) -> Option<(Vec<Sum>, i64, f64)> {
        let scale = numbers.iter().try_fold(1, |scale, it| common_scale(scale, it.scale))?;
        let error = numbers.iter().fold(0.0, |error, number| number.error.max(error));
        if error > 0.0 {
            numbers.iter().for_each(|number| self.note_source(number));
        }
        let sums = numbers.into_iter().map(|number| Some(number.over(scale)?.sum));
        Some((sums.collect::<Option<_>>()?, scale, error))
    }

    /// `a operator b`, if the solver has a constraint for it.
    pub fn apply(&mut self, a: Number, operator: Operator, b: Number) -> Option<Number> {
        if !a.is_exact() || !b.is_exact() || operator == Operator::Divide {
            self.note_source(&a);
            self.note_source(&b);
        }
        match operator {
            Operator::Add => a.plus(b).map(Number::rounded),
            Operator::Subtract => a.plus(b.negated()).map(Number::rounded),
            Operator::Multiply => self.product(a, b).map(Number::rounded),
            Operator::Divide => a.times(&b.reciprocal()?).map(Number::rounded),
            _ if !a.is_whole() || !b.is_whole() => None,
            Operator::FloorDivide => self.divide(a, b).and_then(|both| self.whole(both.0)),
            Operator::Remainder => self.divide(a, b).and_then(|both| self.whole(both.1)),
            Operator::Power => {
                let exponent = b.as_constant().filter(|it| (0..=LARGEST_EXPONENT).contains(it))?;
                (0..exponent).try_fold(self.whole(1)?, |power, _| self.product(power, a.clone()))
            }
            Operator::ShiftLeft | Operator::ShiftRight => {
                let count = b.as_constant().filter(|it| (0..=LARGEST_EXPONENT).contains(it))?;
                let is_left = operator == Operator::ShiftLeft;
                let operator = if is_left { Operator::Multiply } else { Operator::FloorDivide };
                self.apply(a, operator, Number::constant(&Datum::Int(1 << count))?)
            }
            Operator::BitAnd | Operator::BitOr | Operator::BitXor => {
                let (a, b) = (self.as_bit(&a)?, self.as_bit(&b)?);
                let result = match operator {
                    Operator::BitAnd => self.solver.and([a, b]),
                    Operator::BitOr => self.solver.or([a, b]),
                    _ => self.solver.xor(a, b),
                };
                let indicator = self.solver.indicator(result);
                self.whole(indicator)
            }
            Operator::Min | Operator::Max => None,
        }
    }

    /// Notes an operand of something that rounds. If it is rounded itself, it has its own sources.
    fn note_source(&mut self, operand: &Number) {
        if operand.is_exact() {
            self.sources.push(operand.sum.clone());
        }
    }

    /// The literal that a numerator is 1, if it can only be 0 or 1.
    pub fn as_bit(&mut self, number: &Number) -> Option<Lit> {
        let (low, high) = self.solver.sum_bounds(&number.sum);
        (low >= 0 && high <= 1)
            .then(|| self.solver.compare(number.sum.clone(), Relation::AtLeast, 1))
    }

    fn product(&mut self, a: Number, b: Number) -> Option<Number> {
        match (a.as_constant(), b.as_constant()) {
            (_, Some(_)) => return a.times(&b),
            (Some(_), _) => return b.times(&a),
            _ => {}
        }
        let (error, scale) = (a.error_of_product(&b), a.scale.checked_mul(b.scale)?);
        common_scale(scale, 1)?;
        let product = match (self.as_bit(&a), self.as_bit(&b)) {
            (Some(a), Some(b)) => {
                let both = self.solver.and([a, b]);
                self.solver.indicator(both)
            }
            (Some(bit), _) => self.choose(bit, self.whole(b.sum)?, self.whole(0)?)?.sum,
            (_, Some(bit)) => self.choose(bit, self.whole(a.sum)?, self.whole(0)?)?.sum,
            _ => return self.general_product(a.sum, b.sum, scale, error),
        };
        Number::new(&self.solver, product, scale, error)
    }

    /// A factor common to an operand's terms stays outside, so that `5 * x * y` shares `x * y`.
    fn general_product(&mut self, a: Sum, b: Sum, scale: i64, error: f64) -> Option<Number> {
        let mut factored = |sum: Sum| match (sum.terms(), sum.constant()) {
            (&[(coefficient, var)], 0) => Some((coefficient as i64, var)),
            _ => Some((1, self.variable_for(sum)?)),
        };
        let ((a, x), (b, y)) = (factored(a)?, factored(b)?);
        let [one, other] = [x, y].map(|var| self.solver.bounds(var));
        let size = i128::from(one.0.abs().max(one.1)) * i128::from(other.0.abs().max(other.1));
        fits(0, size).then_some(())?;
        let product = if let (0, 1) = one {
            self.choose(x.at_least(1), self.whole(y)?, self.whole(0)?)?.sum
        } else {
            let operation = Operation::Product(x.min(y), x.max(y));
            self.shared(operation, |this| this.solver.product(x, y)).into()
        };
        Number::new(&self.solver, product * a * b, scale, error)
    }

    /// The quotient and the remainder. A divisor of 0 is a fault, and is replaced by 1.
    fn divide(&mut self, dividend: Number, divisor: Number) -> Option<(Var, Var)> {
        let is_zero = self.zero(divisor.sum.clone());
        let is_zero = self.literal(&is_zero);
        self.add_fault(is_zero);
        let divisor = match self.solver.truth(is_zero) {
            Some(false) => divisor,
            _ => self.choose(is_zero, self.whole(1)?, divisor)?,
        };
        let (x, y) = (self.variable_for(dividend.sum)?, self.variable_for(divisor.sum)?);
        // The product of the quotient and the divisor must fit too.
        let size = |var| self.solver.bounds(var).1.max(self.solver.bounds(-var).1);
        fits(0, (size(x) + size(y)).into()).then_some(())?;
        let quotient = self.shared(Operation::Quotient(x, y), |this| {
            let (quotient, remainder) = this.solver.divide(x, y, Rounding::Down);
            this.results.insert(Operation::Remainder(x, y), remainder);
            quotient
        });
        Some((quotient, self.results[&Operation::Remainder(x, y)]))
    }
}
