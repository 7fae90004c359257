//! The binary operators, on scalars and on lists and sets.

use super::sequence::{Key, Shape};
use super::{Expanded, Expander, Object};
use crate::model::expression::syntax::Syntax;
use crate::model::expression::{Datum, Expression, Fault, Kind, Operator};

/// The most bytes in a string that `+` makes of constants.
const LONGEST_STRING: usize = 100_000;

/// The most items in a list that `+` or `*` makes. Doubling one soon reaches this.
const LONGEST_LIST: usize = 2_000_000;

impl<'a> Expander<'a> {
    pub(super) fn fold(
        &mut self,
        first: &'a Syntax<'a>,
        rest: &'a [(Operator, Syntax<'a>)],
    ) -> Expanded {
        let (mut left, mut kept) = (self.expand(first)?, Vec::new());
        for number in 0..rest.len() {
            let right = self.expand(&rest[number].1);
            self.take_operand(&mut left, &mut kept, &rest[number..], right)?;
        }
        self.finish_fold(left, first, kept)
    }

    /// Applies the first of the `remaining` operators. From the first that needs a term, all are `kept`.
    #[inline(never)]
    fn take_operand(
        &mut self,
        left: &mut Object,
        kept: &mut Vec<(Operator, Expression)>,
        remaining: &[(Operator, Syntax<'_>)],
        right: Expanded,
    ) -> Expanded<()> {
        let ((operator, syntax), right) = (&remaining[0], right?);
        self.check_operands(left, *operator, &right)?;
        if kept.is_empty() {
            if let Some(result) = self.apply(left, *operator, &right)? {
                *left = result;
                return Ok(());
            }
            kept.reserve_exact(remaining.len());
        }
        kept.push((*operator, self.expression_at(right, syntax.span.clone())?));
        Ok(())
    }

    #[inline(never)]
    fn finish_fold(
        &mut self,
        left: Object,
        first: &Syntax<'_>,
        kept: Vec<(Operator, Expression)>,
    ) -> Expanded {
        if kept.is_empty() {
            return Ok(left);
        }
        let left = self.expression_at(left, first.span.clone())?;
        self.term(Kind::Fold(Box::new(left), kept))
    }

    /// `first`, with `operator` applied to each of the `rest` in turn.
    pub(super) fn folded(
        &mut self,
        first: Object,
        operator: Operator,
        rest: impl ExactSizeIterator<Item = Expression>,
    ) -> Expanded {
        if rest.len() == 0 {
            return Ok(first);
        }
        let first = Box::new(self.expression(first)?);
        self.term(Kind::Fold(first, rest.map(|operand| (operator, operand)).collect()))
    }

    /// The result, if it needs no term.
    fn apply(
        &mut self,
        left: &Object,
        operator: Operator,
        right: &Object,
    ) -> Expanded<Option<Object>> {
        if !left.is_scalar() || !right.is_scalar() {
            return self.on_containers(left, operator, right).map(Some);
        }
        let (Some(a), Some(b)) = (self.known(left), self.known(right)) else { return Ok(None) };
        match operator.apply(a, b) {
            Ok(Datum::Text(text)) if text.len() > LONGEST_STRING => self.fail(format!(
                "this string has more than {LONGEST_STRING} bytes, which is the limit"
            )),
            Ok(result) => {
                if let Datum::Text(text) = &result {
                    self.afford(text.len() / size_of::<Object>())?;
                }
                Ok(Some(Object::Constant(result)))
            }
            Err(Fault::Refused(why)) => self.fail(why),
            Err(_) => Ok(None),
        }
    }

    pub(super) fn on_containers(
        &mut self,
        left: &Object,
        operator: Operator,
        right: &Object,
    ) -> Expanded {
        use Operator::*;
        self.folds = true;
        let is_list = |object: &Object| match object {
            Object::Sequence(sequence) => sequence.shape != Shape::Set,
            other => matches!(other, Object::Table(_) | Object::Filtered(_)),
        };
        let shape =
            |list: &Object| if let Object::Sequence(it) = list { it.shape } else { Shape::List };
        match operator {
            Add if is_list(left) && is_list(right) => {
                let len = [left, right].map(|list| list.measure().size).iter().sum();
                self.afford_joined(len)?;
                if let (Object::Sequence(first), Object::Sequence(second)) = (left, right) {
                    return self.list(first.shape, [&first.items[..], &second.items].concat());
                }
                let mut items = self.items_of(left)?;
                items.extend(self.items_of(right)?);
                self.guarded_list(shape(left), items)
            }
            Multiply if is_list(right) && left.is_scalar() => {
                self.on_containers(right, Multiply, left)
            }
            Multiply if is_list(left) && right.is_scalar() => {
                let times = self.integer(right.clone())?.max(0).try_into().unwrap_or(usize::MAX);
                let items = self.values_of(left)?;
                self.afford_joined(
                    (left.measure().size - 1).max(items.len()).saturating_mul(times),
                )?;
                let repeated = items.iter().cycle().take(items.len() * times).cloned().collect();
                self.list(shape(left), repeated)
            }
            Subtract | BitAnd | BitOr | BitXor
                if left.has_shape(Shape::Set) && right.has_shape(Shape::Set) =>
            {
                let mut items = match operator {
                    BitOr => self.values_of(left)?,
                    _ => self.those_of(left, operator == BitAnd, right)?,
                };
                if matches!(operator, BitOr | BitXor) {
                    items.extend(self.those_of(right, false, left)?);
                }
                self.list(Shape::Set, items)
            }
            _ => self.fail(format!(
                "this operator does not apply to {} and {}; use a comprehension, or `list(…)`",
                self.describe(left),
                self.describe(right)
            )),
        }
    }

    fn afford_joined(&mut self, len: usize) -> Expanded<()> {
        if len > LONGEST_LIST {
            return self.fail(format!(
                "this makes a list of more than {LONGEST_LIST} items, which is the limit"
            ));
        }
        self.afford(len)
    }

    /// The items of one set that are in another, or that are not.
    pub(super) fn those_of(
        &mut self,
        set: &Object,
        are_in: bool,
        other: &Object,
    ) -> Expanded<Vec<Object>> {
        let Object::Sequence(other) = other else { return self.expected("a set", other) };
        let mut items = self.values_of(set)?;
        items.retain(|item| Key::of(item).and_then(|key| other.find(&key)).is_some() == are_in);
        Ok(items)
    }
}
