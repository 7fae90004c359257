//! Between objects and expressions.

use std::ops::Range;

use super::{Expanded, Expander, Object};
use crate::model::expression::{
    Bounds, Datum, Evaluator, Expression, Fault, Halt, Kind, Operator, Scope,
};

/// The values of a term are listed only if its one variable has so few.
const FEW_VALUES: usize = 4096;

impl Expander<'_> {
    /// The value of a constant, if operations on it are to be carried out.
    #[inline]
    pub(super) fn known(&self, object: &Object) -> Option<Datum> {
        if self.folds { object.datum() } else { None }
    }

    pub(super) fn expression(&mut self, object: Object) -> Expanded<Expression> {
        self.expression_at(object, self.span.clone())
    }

    /// A variable that has only one value is read as that value.
    pub(super) fn expression_at(
        &mut self,
        object: Object,
        span: Range<usize>,
    ) -> Expanded<Expression> {
        let (kind, scope) = match object {
            Object::Term(term) => return Ok(*term),
            Object::Bool(truth) => (Kind::Literal(truth.into()), Scope::Constant),
            Object::Constant(datum) => (Kind::Literal(datum), Scope::Constant),
            Object::Variable(variable) => match &self.definition.domains[variable] {
                domain if domain.len() == 1 => (Kind::Literal(domain.datum(0)), Scope::Constant),
                _ => (Kind::Variable(variable), Scope::One(variable)),
            },
            other => {
                self.span = span;
                let found = self.describe(&other);
                return self.fail(format!(
                    "expected one value, found {found}; pick an item, or use `all`, `any` or `sum`"
                ));
            }
        };
        self.budget.size += 1;
        Ok(Expression { kind, span, scope })
    }

    pub(super) fn expressions(&mut self, objects: Vec<Object>) -> Expanded<Vec<Expression>> {
        let mut expressions = Vec::with_capacity(objects.len());
        for object in objects {
            expressions.push(self.expression(object)?);
        }
        Ok(expressions)
    }

    /// A new term, or its value if it has no variables. One that divides by zero stays a term, and so
    /// fails the constraint only where it is reached.
    pub(super) fn term(&mut self, kind: Kind) -> Expanded {
        let term = Expression::new(kind, self.span.clone());
        if self.folds && term.scope == Scope::Constant {
            let is_test = matches!(term.kind, Kind::Compare(..) | Kind::AllDifferent(_));
            match self.evaluator().evaluate(&term) {
                Ok(value) if is_test => return Ok(Object::Bool(value.is_true())),
                Ok(value) => return Ok(Object::Constant(value)),
                Err(Halt::Fault(Fault::Refused(why), _)) => return self.fail(why),
                Err(_) => {}
            }
        }
        self.budget.size += 1;
        Ok(Object::Term(Box::new(term)))
    }

    /// The object as a constant, if it is a scalar that has only one value.
    pub(super) fn settled(&mut self, object: Object) -> Expanded {
        match &object {
            &Object::Variable(variable) if self.definition.domains[variable].len() == 1 => {
                Ok(self.definition.domains[variable].value(0).into())
            }
            Object::Term(term) if term.scope == Scope::Constant => {
                match self.evaluator().evaluate(term) {
                    Ok(value) => Ok(Object::Constant(value)),
                    Err(Halt::Fault(Fault::Refused(why), _)) => self.fail(why),
                    Err(_) => self.fail("this divides by zero"),
                }
            }
            _ => Ok(object),
        }
    }

    /// An integer that must not depend on variables.
    pub(super) fn integer(&mut self, object: Object) -> Expanded<i64> {
        let object = self.settled(object)?;
        self.require_number(&object)?;
        match object.datum() {
            Some(Datum::Int(integer)) if i64::try_from(integer).is_ok() => Ok(integer as i64),
            Some(_) => self.expected("an integer of 64 bits", &object),
            None => self.expected("a constant integer", &object),
        }
    }

    pub(super) fn evaluator(&self) -> Evaluator<'_> {
        Evaluator { domains: &self.definition.domains, position: &|_| None }
    }

    pub(super) fn bounds(&self, object: &Object) -> Bounds {
        match object {
            Object::Variable(variable) => self.definition.domains[*variable].bounds,
            Object::Term(term) => self.evaluator().bounds(term),
            other => other.datum().as_ref().map_or(Bounds::NOTHING, Bounds::of),
        }
    }

    /// All that a scalar can be, with repeats, if that is easy to list.
    pub(super) fn possible_values(&mut self, object: &Object) -> Option<Vec<Datum>> {
        let domains = &self.definition.domains;
        let positions =
            |only: usize| Some(0..domains[only].len()).filter(|it| it.len() <= FEW_VALUES);
        let values: Vec<_> = match object {
            &Object::Variable(only) => positions(only)?.map(|at| domains[only].datum(at)).collect(),
            Object::Term(term) => {
                let Scope::One(only) = term.scope else { return None };
                positions(only)?.filter_map(|at| term.at(domains, at)).collect()
            }
            other => vec![other.datum()?],
        };
        self.budget.steps += values.len();
        Some(values)
    }

    /// Whether some assignment may make it divide by zero, or index outside a list.
    pub(super) fn may_fault(&self, object: &Object) -> bool {
        matches!(object, Object::Term(term) if may_fault(term, self.evaluator()))
    }
}

/// Closer than [`Expression::may_fault`], since it looks at the bounds of divisors and indices.
fn may_fault(expression: &Expression, evaluator: Evaluator<'_>) -> bool {
    let mut found = match &expression.kind {
        Kind::Fold(_, rest) => rest.iter().any(|(operator, operand)| {
            let bounds = || evaluator.bounds(operand);
            (operator.divides() && bounds().low <= 0.0 && bounds().high >= 0.0)
                || (*operator == Operator::Power && bounds().low < 0.0)
        }),
        Kind::Element(index, items) => {
            let bounds = evaluator.bounds(index);
            bounds.low < 0.0 || bounds.high >= items.len() as f64
        }
        Kind::Position(key, positions) => match key.scope {
            Scope::One(only) if evaluator.domains[only].len() <= FEW_VALUES => {
                let mut keys =
                    (0..evaluator.domains[only].len()).map(|at| key.at(evaluator.domains, at));
                keys.any(|key| key.and_then(|key| positions.get(key)).is_none())
            }
            _ => true,
        },
        _ => false,
    };
    expression.kind.visit_operands(&mut |operand| found = found || may_fault(operand, evaluator));
    found
}
