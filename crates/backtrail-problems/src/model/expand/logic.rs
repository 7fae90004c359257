//! `and`, `or`, `not` and `if`, which skip what Python skips.

use super::{Expanded, Expander, Object};
use crate::model::expression::syntax::Syntax;
use crate::model::expression::{Comparison, Datum, Expression, Kind, Membership};

impl<'a> Expander<'a> {
    /// Whether Python takes it for true, unless that is up to the variables.
    pub(super) fn known_truth(&self, object: &Object) -> Expanded<Option<bool>> {
        self.check_truth(object)?;
        match object.len() {
            None if object.is_scalar() => Ok(self.known(object).map(|datum| datum.is_true())),
            Some(len) if object.measure().is_constant => Ok(Some(len > 0)),
            // Python would call any list of conditions true, which nobody means.
            _ => self.expected("a condition; put `all(…)` or `any(…)` around several", object),
        }
    }

    /// `and`, or else `or`: the first operand whose truth is `decisive`, or else the last.
    #[inline(never)]
    pub(super) fn short_circuit(&mut self, decisive: bool, operands: &'a [Syntax<'a>]) -> Expanded {
        let (mut open, conditions) = (Vec::new(), self.conditions);
        for (number, syntax) in operands.iter().enumerate() {
            let operand = self.expand(syntax)?;
            let is_last = number + 1 == operands.len();
            let truth = if is_last { Some(decisive) } else { self.known_truth(&operand)? };
            if truth == Some(!decisive) {
                continue;
            }
            if truth.is_some() && open.is_empty() {
                return Ok(operand);
            }
            open.reserve_exact(operands.len() - number);
            open.push(self.expression_at(operand, syntax.span.clone())?);
            if truth.is_some() {
                break;
            }
            self.conditions += 1;
        }
        self.conditions = conditions;
        self.term(if decisive { Kind::Or(open) } else { Kind::And(open) })
    }

    pub(super) fn conditional(&mut self, [test, then, otherwise]: &'a [Syntax<'a>; 3]) -> Expanded {
        let test = self.expand(test)?;
        if let Some(truth) = self.known_truth(&test)? {
            return self.expand(if truth { then } else { otherwise });
        }
        let then = self.under(&test, |this| this.expand(then))?;
        let checks = self.checks.len();
        self.conditions += 1;
        let otherwise = self.expand(otherwise)?;
        self.conditions -= 1;
        self.waive_checks(checks, &test)?;
        self.either(test, then, otherwise)
    }

    /// Runs `body`, which Python reaches only where `guard` is true.
    pub(super) fn under<T>(
        &mut self,
        guard: &Object,
        body: impl FnOnce(&mut Self) -> Expanded<T>,
    ) -> Expanded<T> {
        if matches!(guard, Object::Bool(true)) {
            return body(self);
        }
        let checks = self.checks.len();
        self.conditions += 1;
        let result = body(self)?;
        self.conditions -= 1;
        if self.checks.len() > checks {
            let is_skipped = self.not(guard.clone())?;
            self.waive_checks(checks, &is_skipped)?;
        }
        Ok(result)
    }

    /// `then if test else otherwise`.
    pub(super) fn either(&mut self, test: Object, then: Object, otherwise: Object) -> Expanded {
        if let (Object::Bool(truth), true) = (&test, self.folds) {
            return Ok(if *truth { then } else { otherwise });
        }
        if !then.is_scalar() || !otherwise.is_scalar() {
            let position = self.boolean(test)?;
            return self.choose(position, vec![otherwise, then]);
        }
        let parts = [self.expression(test)?, self.expression(then)?, self.expression(otherwise)?];
        self.term(Kind::If(Box::new(parts)))
    }

    pub(super) fn not(&mut self, operand: Object) -> Expanded {
        match self.known_truth(&operand)? {
            Some(truth) => Ok(Object::Bool(!truth)),
            None => self.either(operand, Object::Bool(false), Object::Bool(true)),
        }
    }

    /// Python's `bool`.
    pub(super) fn boolean(&mut self, object: Object) -> Expanded {
        if let Some(truth) = self.known_truth(&object)? {
            return Ok(Object::Bool(truth));
        }
        if matches!(&object, Object::Term(term) if is_test(term)) {
            return Ok(object);
        }
        match self.bounds(&object) {
            bounds if bounds.is_integers() && bounds.low >= 0.0 && bounds.high <= 1.0 => Ok(object),
            bounds if bounds.is_numbers() => {
                self.compare(object, Comparison::Unequal, Object::integer(0))
            }
            _ => self.either(object, Object::Bool(true), Object::Bool(false)),
        }
    }

    pub(super) fn all_of(&mut self, booleans: Vec<Object>) -> Expanded {
        self.connect(false, booleans)
    }

    pub(super) fn any_of(&mut self, booleans: Vec<Object>) -> Expanded {
        self.connect(true, booleans)
    }

    /// `not guard or test`.
    pub(super) fn implies(&mut self, guard: Object, test: Object) -> Expanded {
        if matches!(guard, Object::Bool(true)) {
            return Ok(test);
        }
        let is_absent = self.not(guard)?;
        self.any_of(vec![is_absent, test])
    }

    /// `guard and test`.
    pub(super) fn both(&mut self, guard: Object, test: Object) -> Expanded {
        if matches!(guard, Object::Bool(true)) { Ok(test) } else { self.all_of(vec![guard, test]) }
    }

    fn connect(&mut self, decisive: bool, mut booleans: Vec<Object>) -> Expanded {
        booleans.retain(|it| !matches!(it, Object::Bool(truth) if *truth != decisive));
        if let Some(last) = booleans.iter().position(|it| matches!(it, Object::Bool(_))) {
            if !booleans[..last].iter().any(|earlier| self.may_fault(earlier)) {
                return Ok(Object::Bool(decisive));
            }
            booleans.truncate(last + 1);
        }
        if booleans.len() <= 1 {
            return Ok(booleans.pop().unwrap_or(Object::Bool(!decisive)));
        }
        let operands = self.expressions(booleans)?;
        self.term(if decisive { Kind::Or(operands) } else { Kind::And(operands) })
    }

    /// Notes that Python evaluates `item`, even if nothing comes to use it.
    pub(super) fn note_check(&mut self, item: &Object) -> Expanded<()> {
        if self.may_fault(item) {
            let item = self.budget.copy(item);
            let item = Box::new(self.expression(item)?);
            let nothing = Membership { is_negated: true, items: Vec::new() };
            let check = self.term(Kind::Compare(item, Vec::new(), Some(nothing.into())))?;
            self.checks.push(check);
        }
        Ok(())
    }

    /// Makes the checks from number `first` on true wherever `is_skipped` is.
    fn waive_checks(&mut self, first: usize, is_skipped: &Object) -> Expanded<()> {
        if self.checks.len() > first {
            let checks = self.checks.split_off(first);
            let parts = vec![self.budget.copy(is_skipped), self.all_of(checks)?];
            let check = self.any_of(parts)?;
            self.checks.push(check);
        }
        Ok(())
    }

    /// A scalar that faults wherever one of the checks from number `first` on does.
    pub(super) fn checked(&mut self, first: usize, scalar: Object) -> Expanded {
        let mut operands = self.checks.split_off(first);
        operands.push(scalar);
        let operands = self.expressions(operands)?;
        self.term(Kind::And(operands))
    }
}

/// Whether it is plainly 0 or 1.
fn is_test(term: &Expression) -> bool {
    match &term.kind {
        Kind::Literal(Datum::Int(0 | 1)) | Kind::Compare(..) | Kind::AllDifferent(_) => true,
        Kind::And(operands) | Kind::Or(operands) => operands.iter().all(is_test),
        Kind::If(parts) => parts[1..].iter().all(is_test),
        other => other.is_global(),
    }
}
