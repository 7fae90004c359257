//! The truth of an expression as a [`Formula`].

use backtrail_cp::Lit;

use super::comparison::Side;
use super::flattener::Flattener;
use super::formula::Formula;
use crate::model::expression::{Comparison, Datum, Expression, Kind, Membership};

/// Within a larger expression, `all_different` of up to so many terms is stated pair by pair.
const MOST_PAIRED: usize = 64;

impl Flattener<'_> {
    /// That `expression` is true.
    pub fn formula(&mut self, expression: &Expression) -> Formula {
        if let Kind::Literal(datum) = &expression.kind {
            return Lit::from(datum.is_true()).into();
        } else if self.is_better_by_cases(expression) {
            return self.evaluated(expression);
        }
        match &expression.kind {
            Kind::And(parts) => self.all_in_turn(parts, |this, part| this.formula(part)),
            Kind::Or(parts) => !self.all_in_turn(parts, |this, part| !this.formula(part)),
            Kind::If(parts) => self.conditional(parts),
            Kind::Compare(first, rest, membership) => {
                self.chain(first, rest, membership.as_deref())
            }
            Kind::AllDifferent(terms) if terms.len() <= MOST_PAIRED => {
                let sides: Vec<_> = terms.iter().map(|term| self.side(term)).collect();
                let mut pairs = Vec::new();
                for (at, later) in sides.iter().enumerate() {
                    pairs.extend(sides[..at].iter().map(|it| !self.equal(it, later)));
                }
                if let [only] = &sides[..] {
                    self.note_faults(only);
                }
                Formula::All(pairs)
            }
            Kind::AllDifferent(_) => self.evaluated(expression),
            kind if kind.is_global() => self.global(expression),
            _ => {
                let (side, zero) = (self.side(expression), literal(Datum::Int(0)));
                let zero = self.side(&zero);
                !self.equal(&side, &zero)
            }
        }
    }

    /// That all the parts hold. Each is reached only if those before it do.
    fn all_in_turn<T>(
        &mut self,
        parts: impl IntoIterator<Item = T>,
        mut formula: impl FnMut(&mut Self, T) -> Formula,
    ) -> Formula {
        let (mut all, mut covered, mut is_reached) = (Vec::new(), 0, Lit::TRUE);
        for part in parts {
            let first_fault = self.faults.len();
            let part = formula(self, part);
            self.guard_faults(first_fault, |this| {
                let since = this.literal(&Formula::All(all[covered..].to_vec()));
                (covered, is_reached) = (all.len(), this.solver.and([is_reached, since]));
                is_reached
            });
            all.push(part);
        }
        if all.len() == 1 { all.remove(0) } else { Formula::All(all) }
    }

    fn conditional(&mut self, [condition, then, otherwise]: &[Expression; 3]) -> Formula {
        let condition = self.formula(condition);
        let [then, otherwise] = [(then, true), (otherwise, false)].map(|(branch, truth)| {
            let first_fault = self.faults.len();
            let branch = self.formula(branch);
            self.guard_faults(first_fault, |this| {
                let holds = this.literal(&condition);
                if truth { holds } else { !holds }
            });
            branch
        });
        match (then, otherwise) {
            (Formula::Literal(Lit::FALSE), Formula::Literal(Lit::TRUE)) => !condition,
            (Formula::Literal(Lit::TRUE), otherwise) => Formula::Any(vec![condition, otherwise]),
            (then, Formula::Literal(Lit::TRUE)) => Formula::Any(vec![!condition, then]),
            (then, otherwise) => {
                let holds = self.literal(&condition);
                let unless = |literal: Lit, branch| Formula::Any(vec![literal.into(), branch]);
                Formula::All(vec![unless(!holds, then), unless(holds, otherwise)])
            }
        }
    }

    fn chain(
        &mut self,
        first: &Expression,
        rest: &[(Comparison, Expression)],
        membership: Option<&Membership>,
    ) -> Formula {
        let mut left = self.side(first);
        let links = rest.iter().map(Ok).chain(membership.map(Err));
        self.all_in_turn(links, |this, link| match link {
            Ok((comparison, operand)) => {
                let right = this.side(operand);
                let holds = this.compare(&left, *comparison, &right);
                left = right;
                holds
            }
            Err(membership) => this.member(&left, membership),
        })
    }

    fn member(&mut self, left: &Side<'_>, membership: &Membership) -> Formula {
        let items: Vec<_> = membership.items.iter().map(|item| self.side(item)).collect();
        if items.is_empty() {
            self.note_faults(left);
        }
        let any = Formula::Any(items.iter().map(|item| self.equal(left, item)).collect());
        if membership.is_negated { !any } else { any }
    }
}

/// Whether its form shows that its value is `True` or `False`.
pub fn is_boolean(expression: &Expression) -> bool {
    match &expression.kind {
        Kind::Literal(datum) => matches!(datum, Datum::Int(0 | 1)),
        Kind::Compare(..) | Kind::AllDifferent(_) => true,
        Kind::And(parts) | Kind::Or(parts) => parts.iter().all(is_boolean),
        Kind::If(parts) => parts[1..].iter().all(is_boolean),
        other => other.is_global(),
    }
}

pub fn all_different(terms: &[Expression]) -> Expression {
    Expression::new(Kind::AllDifferent(terms.to_vec()), 0..0)
}

fn literal(datum: Datum) -> Expression {
    Expression::new(Kind::Literal(datum), 0..0)
}
