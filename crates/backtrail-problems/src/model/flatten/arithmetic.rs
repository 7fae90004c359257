//! The value of an expression as a [`Number`].

use backtrail_cp::{Lit, MAX_VALUE, Relation, Rounding, Sum, Var};

use super::cases::Shape;
use super::flattener::Flattener;
use super::logic::is_boolean;
use super::number::{Number, common_scale};
use crate::model::expression::{Datum, Expression, Kind, Operator, Scene, Scope};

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
    Function(Var, Vec<(i64, i64)>),
}

impl Flattener<'_> {
    /// The value of `expression`, unless it may be no number or a very large one.
    pub fn number(&mut self, expression: &Expression) -> Option<Number> {
        self.shaped_number(expression, Shape::Variable)
    }

    pub fn shaped_number(&mut self, expression: &Expression, shape: Shape) -> Option<Number> {
        let first_fault = self.faults.len();
        if self.is_better_by_cases(expression) {
            let cases = self.cases(expression)?;
            return self.number_by_cases(&cases, shape);
        }
        self.structured_number(expression).or_else(|| {
            self.faults.truncate(first_fault);
            match self.cases(expression) {
                Some(cases) => self.number_by_cases(&cases, shape),
                None => self.checked_number(expression),
            }
        })
    }

    pub fn whole(&self, sum: impl Into<Sum>) -> Option<Number> {
        Number::new(&self.solver, sum.into(), 1, 0.0)
    }

    /// A variable that equals `sum`, if its values fit one.
    pub fn variable_for(&mut self, sum: Sum) -> Option<Var> {
        let sum = sum.merged();
        let (low, high) = self.solver.sum_bounds(&sum);
        fits(low, high).then(|| self.solver.variable_for(sum))
    }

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
        for sum in sums {
            vars.push(self.variable_for(sum)?);
        }
        let greatest = self.shared(Operation::Maximum(vars.clone()), |this| {
            let greatest = this.solver.maximum(&vars);
            this.patterns.maxima.push((greatest, vars));
            greatest
        });
        Number::new(&self.solver, greatest.into(), scale, error)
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

    fn structured_number(&mut self, expression: &Expression) -> Option<Number> {
        if let Some(extreme) = self.extreme(expression) {
            return self.extreme_value(extreme?);
        }
        match &expression.kind {
            Kind::Literal(datum) => Number::constant(datum),
            &Kind::Variable(it) => self.whole(self.variables[it].value(&self.domains[it])?),
            _ if is_boolean(expression) => {
                let formula = self.formula(expression);
                let holds = self.literal(&formula);
                let indicator = self.solver.indicator(holds);
                self.whole(indicator)
            }
            Kind::Fold(first, rest) => {
                let is_sum = matches!(rest[0].0, Operator::Add | Operator::Subtract);
                let shape = if is_sum && rest.len() > 1 { Shape::Terms } else { Shape::Variable };
                let mut value = self.shaped_number(first, shape)?;
                for (operator, operand) in rest {
                    let operand = self.shaped_number(operand, shape)?;
                    value = self.apply(value, *operator, operand)?;
                }
                Some(value)
            }
            Kind::Sum(terms) => self.compensated_sum(terms),
            Kind::If(parts) => {
                let condition = self.formula(&parts[0]);
                let condition = self.literal(&condition);
                let then = self.number_if(condition, &parts[1])?;
                let otherwise = self.number_if(!condition, &parts[2])?;
                self.choose(condition, then, otherwise)
            }
            Kind::And(operands) => self.first_that_is(false, operands),
            Kind::Or(operands) => self.first_that_is(true, operands),
            Kind::Abs(_) | Kind::Compare(..) | Kind::AllDifferent(_) => None,
        }
    }

    /// The value of a part that Python evaluates only if `is_reached` holds.
    fn number_if(&mut self, is_reached: Lit, expression: &Expression) -> Option<Number> {
        let first_fault = self.faults.len();
        let number = self.number(expression)?;
        self.guard_faults(first_fault, |_| is_reached);
        Some(number)
    }

    /// The first operand of this truth, or else the last.
    fn first_that_is(&mut self, truth: bool, operands: &[Expression]) -> Option<Number> {
        let (last, earlier) = operands.split_last()?;
        let (mut is_reached, mut candidates) = (Lit::TRUE, Vec::new());
        for operand in earlier {
            let number = self.number_if(is_reached, operand).filter(Number::is_exact)?;
            let is_zero = self.zero(number.sum.clone());
            let is_result = self.literal(&if truth { !is_zero } else { is_zero });
            is_reached = self.solver.and([is_reached, !is_result]);
            candidates.push((is_result, if truth { number } else { self.whole(0)? }));
        }
        let mut value = self.number_if(is_reached, last)?;
        for (is_result, number) in candidates.into_iter().rev() {
            value = self.choose(is_result, number, value)?;
        }
        Some(value)
    }

    /// Compensation leaves less than twice the error of adding from left to right.
    fn compensated_sum(&mut self, terms: &[Expression]) -> Option<Number> {
        let mut total = self.whole(0)?;
        for term in terms {
            // Until something is rounded, it matters whether a whole number is a float.
            let scene = Scene { domains: self.domains, position: &|_| None };
            if total.is_exact() && scene.bounds(term).has_floats() {
                let vars = term.variables().into_iter().map(|it| self.variables[it].var.into());
                self.sources.extend(vars);
            }
            let term = self.shaped_number(term, Shape::Terms)?;
            total = self.apply(total, Operator::Add, term)?.rounded();
        }
        Some(total)
    }

    fn apply(&mut self, a: Number, operator: Operator, b: Number) -> Option<Number> {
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

    /// Whether `expression` has at most one variable, with few enough values, and is not linear.
    pub fn is_better_by_cases(&self, expression: &Expression) -> bool {
        match expression.scope {
            Scope::Constant => !matches!(expression.kind, Kind::Literal(_)),
            Scope::One(only) => self.has_modest_size(only) && !self.is_linear(expression),
            Scope::Many => false,
        }
    }

    /// Whether it is made of one variable by whole coefficients and comparisons.
    fn is_linear(&self, expression: &Expression) -> bool {
        match &expression.kind {
            Kind::Literal(datum) => matches!(datum, Datum::Int(it) if fits(*it, *it)),
            &Kind::Variable(it) => self.variables[it].value(&self.domains[it]).is_some(),
            Kind::Fold(first, rest) => {
                let mut is_constant = first.scope == Scope::Constant;
                self.is_linear(first)
                    && rest.iter().all(|(operator, operand)| {
                        let is_scaled = is_constant || operand.scope == Scope::Constant;
                        is_constant &= operand.scope == Scope::Constant;
                        let is_sum = matches!(operator, Operator::Add | Operator::Subtract);
                        (is_sum || (*operator == Operator::Multiply && is_scaled))
                            && self.is_linear(operand)
                    })
            }
            Kind::Compare(first, rest, None) => {
                self.is_linear(first) && rest.iter().all(|(_, operand)| self.is_linear(operand))
            }
            _ => false,
        }
    }
}

pub fn fits(low: i128, high: i128) -> bool {
    -low <= MAX_VALUE.into() && high <= MAX_VALUE.into()
}
