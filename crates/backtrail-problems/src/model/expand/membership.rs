//! `in` and `not in`.

use std::sync::Arc;

use super::object::Item;
use super::sequence::{Key, Sequence};
use super::slice::Progression;
use super::{Expanded, Expander, Object};
use crate::model::expression::Comparison::{AtLeast, AtMost, Equal};
use crate::model::expression::syntax::{Brackets, Form, Syntax};
use crate::model::expression::{Datum, Kind, Membership, Operator};

/// A variable is tested against a longer range by its ends and its step.
const SHORT_RANGE: usize = 64;

impl<'a> Expander<'a> {
    pub(super) fn membership(
        &mut self,
        item: Object,
        is_negated: bool,
        container: &'a Syntax<'a>,
    ) -> Expanded {
        let is_member = match &container.form {
            Form::Display(brackets, _) if *brackets != Brackets::Dict && item.is_scalar() => {
                let items = self.items(container)?;
                return self.is_among(item, is_negated, items);
            }
            _ => {
                let container = self.expand(container)?;
                self.contains(&container, item)?
            }
        };
        match is_member {
            Object::Term(mut term) if is_negated => match &mut term.kind {
                Kind::Compare(_, rest, Some(membership)) if rest.is_empty() => {
                    membership.is_negated ^= true;
                    Ok(Object::Term(term))
                }
                _ => self.not(Object::Term(term)),
            },
            _ if is_negated => self.not(is_member),
            _ => Ok(is_member),
        }
    }

    pub(super) fn contains(&mut self, container: &Object, item: Object) -> Expanded {
        self.folds = true;
        match (container, &item) {
            (Object::Choice(choice), _) => self.map_choice(choice, |this, container| {
                let item = this.budget.copy(&item);
                this.contains(container, item)
            }),
            (_, Object::Choice(choice)) => {
                self.map_choice(choice, |this, item| this.contains(container, item.clone()))
            }
            (Object::Sequence(sequence), _) => self.is_in_sequence(item, sequence),
            (Object::Dict(dict), _) => self.is_in_sequence(item, &dict.keys),
            (Object::Row(table, _), _) => self.is_in_sequence(item, &table.headings),
            (Object::Table(table), _) => {
                let columns = table.headings.items.len();
                if item.len() != Some(columns) && container.len() != Some(0) {
                    let source = table.data.source();
                    let what = format!(
                        "a tuple with an item for each of the {columns} columns of {source}"
                    );
                    return self.expected(&what, &item);
                }
                let rows = self.tuples(table)?;
                self.contains(&rows, item)
            }
            (&Object::Range(range), _) if item.is_scalar() => self.is_in_range(item, range),
            (Object::Constant(Datum::Text(text)), Object::Constant(Datum::Text(part))) => {
                Ok(Object::Bool(text.contains(&**part)))
            }
            _ if container.is_scalar() => self.fail(format!(
                "expected a list, found {}; a list of one item needs `[` and `]`",
                self.describe(container)
            )),
            _ => {
                let items = if item.is_scalar() {
                    self.cells_of(container)?
                } else {
                    self.items_of(container)?
                };
                self.is_among(item, false, items)
            }
        }
    }

    fn is_in_sequence(&mut self, item: Object, sequence: &Arc<Sequence>) -> Expanded {
        if sequence.measure.is_constant {
            if let Some(key) = Key::of(&item) {
                self.budget.steps += item.measure().size;
                let is_found = sequence.find(&key).is_some();
                if let Some(first) = sequence.items.first().filter(|_| !is_found) {
                    self.check_keys(&item, first)?;
                }
                return Ok(Object::Bool(is_found));
            }
            if let Some(in_table) = self.is_in_table(&item, sequence)? {
                return Ok(in_table);
            }
        }
        let items = self.items_of(&Object::Sequence(sequence.clone()))?;
        self.is_among(item, false, items)
    }

    /// The checks of `==`, on two scalars or on the items of two tuples.
    pub(super) fn check_keys(&mut self, left: &Object, right: &Object) -> Expanded<()> {
        match (left, right) {
            (Object::Sequence(left), Object::Sequence(right)) => {
                left.items.iter().zip(&right.items).try_for_each(|(a, b)| self.check_equated(a, b))
            }
            _ => self.check_equated(left, right),
        }
    }

    /// The term for a tuple of scalars among tuples of constants, if that is what they are.
    fn is_in_table(&mut self, item: &Object, table: &Sequence) -> Expanded<Option<Object>> {
        let Some(terms) = self.in_order(item)?.filter(|it| it.iter().all(Object::is_scalar)) else {
            return Ok(None);
        };
        let rows = match table.rows.get() {
            Some(rows) => rows.clone(),
            None => {
                let mut rows = Vec::with_capacity(table.items.len());
                for row in &table.items {
                    let Some(cells) = self.in_order(row)? else { return Ok(None) };
                    for (term, cell) in terms.iter().zip(&cells) {
                        self.check_equated(term, cell)?;
                    }
                    let Some(cells) = cells.iter().map(Object::datum).collect() else {
                        return Ok(None);
                    };
                    rows.push(cells);
                }
                table.rows.get_or_init(|| rows.into()).clone()
            }
        };
        let terms = self.expressions(terms)?;
        self.term(Kind::InTable { terms, rows }).map(Some)
    }

    fn is_in_range(&mut self, item: Object, range: Progression) -> Expanded {
        self.require_number(&item)?;
        let is_known = item.datum().is_some();
        if range.len() == 0
            || !self.bounds(&item).is_integers()
            || (!is_known && range.len() <= SHORT_RANGE)
        {
            let items = self.items_of(&Object::Range(range))?;
            return self.is_among(item, false, items);
        }
        let (first, last) = (range.at(0), range.at(range.len() - 1));
        let [low, high] = [(); 2].map(|()| self.budget.copy(&item));
        let mut tests = vec![
            self.compare(low, AtLeast, Object::integer(first.min(last)))?,
            self.compare(high, AtMost, Object::integer(first.max(last)))?,
        ];
        let step = i128::from(range.step).abs();
        if step > 1 {
            let divisor = self.expression(Object::integer(step))?;
            let remainder = self.folded(item, Operator::Remainder, [divisor].into_iter())?;
            tests.push(self.compare(remainder, Equal, Object::integer(first.rem_euclid(step)))?);
        }
        self.all_of(tests)
    }

    pub(super) fn is_among(
        &mut self,
        item: Object,
        is_negated: bool,
        items: Vec<Item>,
    ) -> Expanded {
        if item.is_scalar() && items.iter().all(|it| it.is_certain() && it.value.is_scalar()) {
            let mut members = Vec::with_capacity(items.len());
            for Item { value, .. } in items {
                self.check_equated(&item, &value)?;
                members.push(self.expression(value)?);
            }
            let item = Box::new(self.expression(item)?);
            let membership = Membership { is_negated, items: members };
            return self.term(Kind::Compare(item, Vec::new(), Some(membership.into())));
        }
        self.folds = true;
        self.note_check(&item)?;
        let mut tests = Vec::with_capacity(items.len());
        for Item { guard, value } in items {
            let test = self.matches(&item, &value)?;
            tests.push(self.both(guard, test)?);
            self.spend(1)?;
        }
        let is_member = self.any_of(tests)?;
        if is_negated { self.not(is_member) } else { Ok(is_member) }
    }
}
