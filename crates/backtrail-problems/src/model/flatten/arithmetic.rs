//! The value of an expression as a [`Number`].

use backtrail_cp::{Lit, MAX_VALUE, Sum, Var};

use super::cases::Shape;
use super::flattener::Flattener;
use super::logic::is_boolean;
use super::number::Number;
use crate::model::expression::{Comparison, Datum, Evaluator, Expression, Kind, Operator, Scope};

impl Flattener<'_> {
    /// The value of `expression`, unless it may be no number or a very large one.
    pub fn number(&mut self, expression: &Expression) -> Option<Number> {
        self.shaped_number(expression, Shape::Variable)
    }

    pub fn shaped_number(&mut self, expression: &Expression, shape: Shape) -> Option<Number> {
        let first_fault = self.faults.len();
        if self.is_better_by_cases(expression) && !self.is_weighted_test(expression) {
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

    fn structured_number(&mut self, expression: &Expression) -> Option<Number> {
        if let Some(extreme) = self.extreme(expression) {
            return self.extreme_value(extreme?);
        } else if matches!(expression.kind, Kind::Fold(..) | Kind::Sum(_))
            && let Some(length) = self.route_length(expression)
        {
            return Some(length);
        }
        match &expression.kind {
            Kind::Literal(datum) => Number::constant(datum),
            &Kind::Variable(it) => self.whole(self.variables[it].value(&self.domains[it])?),
            _ if is_boolean(expression) => {
                let formula = self.formula(expression);
                let holds = self.literal(&formula);
                self.note_used_value(&formula, holds);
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
            Kind::Element(index, items) => self.element(index, items),
            Kind::And(operands) => self.first_that_is(false, operands),
            Kind::Or(operands) => self.first_that_is(true, operands),
            _ => None,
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
            let evaluator = Evaluator { domains: self.domains, position: &|_| None };
            if total.is_exact() && evaluator.bounds(term).has_floats() {
                let vars = term.variables().into_iter().map(|it| self.variables[it].var.into());
                self.sources.extend(vars);
            }
            let term = self.shaped_number(term, Shape::Terms)?;
            total = self.apply(total, Operator::Add, term)?.rounded();
        }
        Some(total)
    }

    /// Whether `expression` has at most one variable, with few enough values, and is not linear.
    pub fn is_better_by_cases(&self, expression: &Expression) -> bool {
        match expression.scope {
            Scope::Constant => !matches!(expression.kind, Kind::Literal(_)),
            Scope::One(only) => self.has_modest_size(only) && !self.is_linear(expression),
            Scope::Many => false,
        }
    }

    /// Whether it reads `5 if x == 2 else 0`, as each term of a filtered sum does.
    fn is_weighted_test(&self, expression: &Expression) -> bool {
        let Kind::If(parts) = &expression.kind else { return false };
        matches!(&parts[0].kind, Kind::Compare(_, rest, _) if matches!(rest[..], [(Comparison::Equal, _)]))
            && parts[1..].iter().all(|branch| branch.scope == Scope::Constant)
            && parts.iter().all(|part| self.is_linear(part))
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
