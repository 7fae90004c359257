//! Calls of `all_different`, `no_overlap`, `cumulative` and `circuit`.

use std::sync::Arc;

use super::loops::Visit;
use super::object::Item;
use super::{Expanded, Expander, Object};
use crate::model::expression::syntax::{Call, Syntax};
use crate::model::expression::{Comparison, Datum, Expression, Kind};

impl<'a> Expander<'a> {
    pub(super) fn all_different(&mut self, call: &'a Call<'a>) -> Expanded {
        if let Some((keyword, _)) = call.keywords.first() {
            return self.unknown_keyword(call, keyword);
        }
        let (items, _) = self.several(&call.arguments)?;
        if items.iter().all(|item| item.is_certain() && item.value.is_scalar()) {
            let terms = self.expressions(items.into_iter().map(|item| item.value).collect())?;
            return self.term(Kind::AllDifferent(terms));
        }
        // Tuples, and items that may be missing, differ two by two.
        self.folds = true;
        let mut tests = Vec::new();
        self.repeat(items.len(), |this, at| {
            let one = &items[at];
            this.under(&one.guard, |this| this.note_check(&one.value))?;
            for other in &items[at + 1..] {
                let parts = vec![this.budget.copy(&one.guard), this.budget.copy(&other.guard)];
                let are_there = this.all_of(parts)?;
                let (left, right) = (this.budget.copy(&one.value), this.budget.copy(&other.value));
                let differ = this.compare(left, Comparison::Unequal, right)?;
                tests.push(this.implies(are_there, differ)?);
                this.budget.size += 1;
            }
            Ok(true)
        })?;
        self.all_of(tests)
    }

    /// `no_overlap` or `cumulative`. A task that a filter on variables leaves out has no length.
    pub(super) fn schedule(&mut self, call: &'a Call<'a>) -> Expanded {
        let (starts, lengths, amounts) = if call.name == "no_overlap" {
            let [starts, lengths] = self.required(call, ["starts", "lengths"])?;
            (starts, lengths, None)
        } else {
            let [starts, lengths, demands, capacity] =
                self.required(call, ["starts", "lengths", "demands", "capacity"])?;
            (starts, lengths, Some((demands, capacity)))
        };
        let starts = self.tasks(starts)?;
        let (guards, starts): (Vec<_>, Vec<_>) =
            starts.into_iter().map(|it| (it.guard, it.value)).unzip();
        let lengths = self.amounts(lengths, "lengths", &guards)?;
        let starts = self.expressions(starts)?.into();
        let Some((demands, capacity)) = amounts else {
            return self.term(Kind::NoOverlap { starts, lengths });
        };
        let (demands, capacity) =
            (self.amounts(demands, "demands", &guards)?, self.expand(capacity)?);
        self.require_number(&capacity)?;
        let amounts = Box::new((demands.into(), self.expression(capacity)?));
        self.term(Kind::Cumulative { starts, lengths, amounts })
    }

    /// A number for each task.
    fn tasks(&mut self, syntax: &'a Syntax<'a>) -> Expanded<Vec<Item>> {
        let items = self.gather(|this, visit| {
            this.each(syntax, &mut |this, item| this.each_number(item, visit))
        })?;
        items.iter().try_for_each(|item| self.require_number(&item.value))?;
        Ok(items)
    }

    /// Rows of data are spread out as those of an array are, so that the two line up.
    fn each_number(&mut self, item: Item, visit: Visit<'_, 'a>) -> Expanded<bool> {
        if !matches!(item.value, Object::Array(_) | Object::Sequence(_)) {
            return visit(self, item);
        }
        self.each_of(&item.value, &mut |this, Item { value, .. }| {
            let guard = this.budget.copy(&item.guard);
            this.each_number(Item { guard, value }, visit)
        })
    }

    /// The lengths or demands of tasks that are there if their `guards` are true.
    fn amounts(
        &mut self,
        syntax: &'a Syntax<'a>,
        what: &str,
        guards: &[Object],
    ) -> Expanded<Box<[Expression]>> {
        let items = self.tasks(syntax)?;
        if items.len() != guards.len() {
            return self.fail(format!(
                "there are {} starts, but {} {what}",
                guards.len(),
                items.len()
            ));
        }
        let mut amounts = Vec::with_capacity(items.len());
        for (Item { guard, value }, own) in items.into_iter().zip(guards) {
            amounts.push(match (&guard, own) {
                (Object::Bool(true), Object::Bool(true)) => value,
                _ if self.expression(guard.clone())? == self.expression(own.clone())? => {
                    self.either(guard, value, Object::integer(0))?
                }
                _ => {
                    return self.fail(format!(
                        "the starts and the {what} need the same filter on variables"
                    ));
                }
            });
        }
        Ok(self.expressions(amounts)?.into())
    }

    /// The successors are positions, or else the keys of their array or dict.
    pub(super) fn circuit(&mut self, call: &'a Call<'a>) -> Expanded {
        let [next] = self.required(call, ["next"])?;
        let (keys, next) = match self.expand(next)? {
            Object::Array(array) => (array.axes[0].keys.clone(), Object::Array(array)),
            Object::Dict(dict) => (Some(dict.keys.clone()), Object::Sequence(dict.values.clone())),
            list => (None, list),
        };
        let mut next = self.values_of(&next)?;
        let keys: Option<Vec<_>> =
            keys.and_then(|keys| keys.items.iter().map(Object::datum).collect());
        let are_positions = |keys: &[_]| {
            keys.iter().all(|key| matches!(key, Datum::Text(_)))
                && next.iter().all(|successor| self.bounds(successor).is_numbers())
        };
        if let Some(keys) = keys.filter(|keys| !are_positions(keys)) {
            let positions = Arc::new(keys.into_iter().zip(0..).collect());
            for successor in &mut next {
                let key = Box::new(self.expression(successor.clone())?);
                *successor = self.term(Kind::Position(key, Arc::clone(&positions)))?;
            }
        }
        let next = self.expressions(next)?;
        self.term(Kind::Circuit(next))
    }
}
