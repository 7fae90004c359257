//! Chains of comparisons, of scalars and of tuples.

use std::mem;

use super::sequence::{Key, Shape};
use super::{Expanded, Expander, Object};
use crate::model::expression::Comparison::{self, *};
use crate::model::expression::syntax::{Relation, Syntax};
use crate::model::expression::{Fault, Kind};

impl<'a> Expander<'a> {
    #[inline(never)]
    pub(super) fn chain(
        &mut self,
        first: &'a Syntax<'a>,
        rest: &'a [(Relation, Syntax<'a>)],
    ) -> Expanded {
        let (whole, conditions) = (self.span.clone(), self.conditions);
        let (mut left, mut start) = (self.expand(first)?, first.span.start);
        let (mut links, mut can_extend) = (Vec::new(), false);
        for (number, (relation, syntax)) in rest.iter().enumerate() {
            let is_last = number + 1 == rest.len();
            let (operand, checks) =
                (mem::replace(&mut left, Object::Bool(false)), self.checks.len());
            let mut is_plain = operand.is_scalar();
            self.span = if rest.len() == 1 { whole.clone() } else { start..syntax.span.end };
            let mut link = match *relation {
                Relation::In { is_negated } if is_last => {
                    is_plain &= !self.folds;
                    self.membership(operand, is_negated, syntax)?
                }
                Relation::In { is_negated } => {
                    (left, is_plain) = (self.expand(syntax)?, false);
                    let is_member = self.contains(&left, operand)?;
                    if is_negated { self.not(is_member)? } else { is_member }
                }
                Relation::Compare(comparison) => {
                    let right = self.expand(syntax)?;
                    if !is_last {
                        left = self.budget.copy(&right);
                    }
                    is_plain &= right.is_scalar();
                    self.compare(operand, comparison, right)?
                }
            };
            if rest.len() == 1 {
                return Ok(link);
            }
            if self.checks.len() > checks {
                link = self.checked(checks, link)?;
            }
            let is_false = matches!(link, Object::Bool(false));
            self.conditions += usize::from(!matches!(link, Object::Bool(_)));
            is_plain &=
                matches!(&link, Object::Term(term) if matches!(term.kind, Kind::Compare(..)));
            match links.pop() {
                Some(earlier) if can_extend && is_plain => links.push(self.joined(earlier, link)?),
                earlier => links.extend(earlier.into_iter().chain([link])),
            }
            (can_extend, start) = (is_plain, syntax.span.start);
            if is_false {
                break;
            }
        }
        (self.span, self.conditions) = (whole, conditions);
        self.all_of(links)
    }

    /// `a < b` and `b < c` as `a < b < c`.
    fn joined(&mut self, earlier: Object, later: Object) -> Expanded {
        let (mut earlier, later) = (self.expression(earlier)?, self.expression(later)?);
        let (Kind::Compare(_, rest, membership), Kind::Compare(_, more, last)) =
            (&mut earlier.kind, later.kind)
        else {
            unreachable!("both are comparisons")
        };
        rest.extend(more);
        *membership = last;
        earlier.span.end = later.span.end;
        earlier.scope = earlier.scope.and(later.scope);
        Ok(Object::Term(Box::new(earlier)))
    }

    pub(super) fn compare(
        &mut self,
        left: Object,
        comparison: Comparison,
        right: Object,
    ) -> Expanded {
        if !left.is_scalar() || !right.is_scalar() {
            return self.compare_containers(&left, comparison, &right);
        }
        if comparison.is_ordering() {
            self.check_ordered(&left, &right)?;
        } else {
            self.check_equated(&left, &right)?;
        }
        if let (Some(a), Some(b)) = (self.known(&left), self.known(&right)) {
            return match comparison.holds(&a, &b) {
                Err(Fault::Refused(why)) => self.fail(why),
                holds => Ok(Object::Bool(holds.unwrap_or(false))),
            };
        }
        let (left, right) = (self.expression(left)?, self.expression(right)?);
        self.term(Kind::Compare(Box::new(left), vec![(comparison, right)], None))
    }

    /// `==`, except that a list, a tuple and a row can equal each other.
    pub(super) fn matches(&mut self, left: &Object, right: &Object) -> Expanded {
        match (self.in_order(left)?, self.in_order(right)?) {
            (Some(left), Some(right)) => self.equal_items(&left, &right),
            _ if left.is_scalar() != right.is_scalar() && !is_chosen(left) && !is_chosen(right) => {
                self.expected(
                    "one value, or a tuple on both sides",
                    if left.is_scalar() { right } else { left },
                )
            }
            _ => self.compare_copies(left, Equal, right),
        }
    }

    fn compare_copies(
        &mut self,
        left: &Object,
        comparison: Comparison,
        right: &Object,
    ) -> Expanded {
        let (left, right) = (self.budget.copy(left), self.budget.copy(right));
        self.compare(left, comparison, right)
    }

    fn compare_containers(
        &mut self,
        left: &Object,
        comparison: Comparison,
        right: &Object,
    ) -> Expanded {
        self.folds = true;
        if comparison == Unequal {
            let are_equal = self.compare_containers(left, Equal, right)?;
            return self.not(are_equal);
        }
        let is_pair = |a, b| left.has_shape(a) && right.has_shape(b);
        match (left, right) {
            (Object::Choice(choice), _) => {
                self.map_choice(choice, |this, left| this.compare_copies(left, comparison, right))
            }
            (_, Object::Choice(choice)) => {
                self.map_choice(choice, |this, right| this.compare_copies(left, comparison, right))
            }
            (Object::Row(..), Object::Row(..)) if comparison == Equal => {
                Ok(Object::Bool(Key::of(left) == Key::of(right)))
            }
            _ if is_pair(Shape::Set, Shape::Set) => self.compare_sets(left, comparison, right),
            _ if comparison == Equal
                && (is_pair(Shape::List, Shape::Tuple) || is_pair(Shape::Tuple, Shape::List)) =>
            {
                Ok(Object::Bool(false))
            }
            // Mixed data may hold both, but a variable against a list is a mistake.
            _ if comparison == Equal
                && left.is_scalar() != right.is_scalar()
                && left.measure().and(right.measure()).is_constant =>
            {
                Ok(Object::Bool(false))
            }
            _ => match (self.in_order(left)?, self.in_order(right)?) {
                (Some(a), Some(b)) if comparison == Equal => self.equal_items(&a, &b),
                (Some(a), Some(b)) => self.ordered_items(&a, comparison, &b),
                _ => self.fail(format!(
                    "cannot compare {} with {}; use a `for` to compare each item",
                    self.describe(left),
                    self.describe(right)
                )),
            },
        }
    }

    fn compare_sets(&mut self, left: &Object, comparison: Comparison, right: &Object) -> Expanded {
        let is_within = self.those_of(left, false, right)?.is_empty();
        let is_around = self.those_of(right, false, left)?.is_empty();
        Ok(Object::Bool(match comparison {
            Equal | Unequal => (is_within && is_around) == (comparison == Equal),
            Less => is_within && !is_around,
            AtMost => is_within,
            Greater => is_around && !is_within,
            AtLeast => is_around,
        }))
    }

    /// The items of what compares as a tuple does.
    pub(super) fn in_order(&mut self, object: &Object) -> Expanded<Option<Vec<Object>>> {
        match object {
            Object::Row(table, row) => self.cells(table, *row).map(Some),
            Object::Sequence(_) if object.has_shape(Shape::Set) => Ok(None),
            Object::Sequence(_) | Object::Array(_) | Object::Range(_) => {
                self.values_of(object).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn equal_items(&mut self, left: &[Object], right: &[Object]) -> Expanded {
        if left.len() != right.len() {
            return Ok(Object::Bool(false));
        }
        let tests = left.iter().zip(right).map(|(a, b)| self.compare_copies(a, Equal, b));
        let tests = tests.collect::<Expanded<_>>()?;
        self.all_of(tests)
    }

    /// The order of the first items that differ. Halving keeps the term shallow.
    fn ordered_items(
        &mut self,
        left: &[Object],
        comparison: Comparison,
        right: &[Object],
    ) -> Expanded {
        let shared = left.len().min(right.len());
        if shared == 0 {
            return self.compare(
                Object::integer(left.len()),
                comparison,
                Object::integer(right.len()),
            );
        }
        if let ([a], [b]) = (left, right) {
            return self.compare_copies(a, comparison, b);
        }
        let ((a, a_rest), (b, b_rest)) =
            (left.split_at(shared.div_ceil(2)), right.split_at(shared.div_ceil(2)));
        let strictly = if matches!(comparison, Less | AtMost) { Less } else { Greater };
        let is_tied = self.equal_items(a, b)?;
        let is_decided = match is_tied {
            Object::Bool(true) => Object::Bool(false),
            _ => self.ordered_items(a, strictly, b)?,
        };
        if matches!(is_tied, Object::Bool(false)) {
            return Ok(is_decided);
        }
        let later = self.ordered_items(a_rest, comparison, b_rest)?;
        let later = self.both(is_tied, later)?;
        self.any_of(vec![is_decided, later])
    }
}

fn is_chosen(object: &Object) -> bool {
    matches!(object, Object::Choice(_))
}
