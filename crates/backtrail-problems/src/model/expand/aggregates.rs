//! The functions that make one value of many, some of which may be there only if a guard is true.

use std::cmp::Ordering;

use super::loops::Visit;
use super::object::Item;
use super::{Expanded, Expander, Object};
use crate::model::expression::syntax::{Brackets, Call, Form, Syntax};
use crate::model::expression::{Bounds, Datum, Kind, Operator, needs_compensation};

impl<'a> Expander<'a> {
    /// Visits the items of an argument, and all the variables of any arrays among them.
    fn each_value(&mut self, syntax: &'a Syntax<'a>, visit: Visit<'_, 'a>) -> Expanded<bool> {
        self.each(syntax, &mut |this, item| this.each_cell(item, visit))
    }

    /// The values of a function that takes either several or one list.
    pub(super) fn several(&mut self, arguments: &'a [Syntax<'a>]) -> Expanded<(Vec<Item>, bool)> {
        if let [only] = arguments
            && matches!(
                only.form,
                Form::Display(Brackets::List | Brackets::Tuple, _) | Form::Comprehension(..)
            )
        {
            return Ok((self.gather(|this, visit| this.each_value(only, visit))?, true));
        }
        let items = self.gather(|this, visit| this.each_listed(arguments, visit))?;
        match &items[..] {
            [only] if !only.value.is_scalar() && only.is_certain() => {
                Ok((self.cells_of(&only.value)?, true))
            }
            _ => Ok((items, false)),
        }
    }

    pub(super) fn sum_of(&mut self, call: &'a Call<'a>) -> Expanded {
        let [items, start] = self.parameters(call, ["iterable", "start"], 1)?;
        let (items, mut terms) = (items.expect("it is required"), Vec::new());
        if let Some(start) = start {
            let mut start = self.expand(start)?;
            if !start.is_scalar() {
                for Item { guard, value } in self.items(items)? {
                    let longer = self.on_containers(&start, Operator::Add, &value)?;
                    start = self.either(guard, longer, start)?;
                }
                return Ok(start);
            }
            terms.push(start);
        }
        self.each_value(items, &mut |this, item| {
            this.require_number(&item.value)?;
            this.budget.size += usize::from(!matches!(item.value, Object::Term(_)));
            let is_certain = item.is_certain();
            terms.push(if is_certain {
                item.value
            } else {
                this.either(item.guard, item.value, Object::integer(0))?
            });
            Ok(true)
        })?;
        self.sum(terms)
    }

    fn sum(&mut self, mut terms: Vec<Object>) -> Expanded {
        if self.folds {
            let add = |sum: i128, term: &Object| match term.datum()? {
                Datum::Int(term) => sum.checked_add(term),
                _ => None,
            };
            if let Some(sum) = terms.iter().try_fold(0, add) {
                return Ok(Object::integer(sum));
            }
            terms.retain(|term| term.datum() != Some(Datum::Int(0)));
        }
        let terms = self.expressions(terms)?;
        if needs_compensation(&terms, &self.definition.domains) {
            return self.term(Kind::Sum(terms));
        }
        self.folded(Object::integer(0), Operator::Add, terms.into_iter())
    }

    pub(super) fn length(&mut self, object: &Object) -> Expanded {
        match (object, object.len(), object.text()) {
            (_, Some(len), _) => Ok(Object::integer(len)),
            (.., Some(text)) => Ok(Object::integer(text.chars().count())),
            (Object::Choice(choice), ..) => self.map_choice(choice, Self::length),
            _ => {
                let guards = self.items_of(object)?.into_iter().map(|item| item.guard).collect();
                self.sum(guards)
            }
        }
    }

    /// `count(conditions)`, or `count(items, value)`.
    pub(super) fn count(&mut self, call: &'a Call<'a>) -> Expanded {
        let [items, value] = self.parameters(call, ["items", "value"], 1)?;
        let (items, mut tests) = (items.expect("it is required"), Vec::new());
        if let Some(value) = value {
            let (items, value) = (self.expand(items)?, self.expand(value)?);
            return self.occurrences(&items, &value);
        }
        self.each_value(items, &mut |this, Item { guard, value }| {
            let test = this.boolean(value)?;
            tests.push(this.both(guard, test)?);
            this.afford(1).map(|()| true)
        })?;
        self.sum(tests)
    }

    pub(super) fn occurrences(&mut self, items: &Object, wanted: &Object) -> Expanded {
        if let (Some(text), Some(part)) = (items.text(), wanted.text()) {
            return Ok(Object::integer(text.matches(&**part).count()));
        }
        self.note_check(wanted)?;
        let items = if wanted.is_scalar() { self.cells_of(items)? } else { self.items_of(items)? };
        let mut tests = Vec::with_capacity(items.len());
        for Item { guard, value } in items {
            let test = self.matches(&value, wanted)?;
            tests.push(self.both(guard, test)?);
            self.spend(1)?;
        }
        self.sum(tests)
    }

    /// `all` or `any`. A generator is read only as far as the item that decides.
    pub(super) fn quantified(&mut self, call: &'a Call<'a>) -> Expanded {
        let ([items], is_any) = (self.required(call, ["iterable"])?, call.name == "any");
        let mut tests = Vec::new();
        let mut visit = |this: &mut Self, Item { guard, value }| {
            let test = this.boolean(value)?;
            let test = if is_any { this.both(guard, test)? } else { this.implies(guard, test)? };
            let is_decided = matches!(test, Object::Bool(truth) if truth == is_any);
            if is_decided || !matches!(test, Object::Bool(_)) {
                tests.push(test);
            }
            Ok(!is_decided)
        };
        if matches!(items.form, Form::Comprehension(Brackets::Tuple, _)) {
            self.each_value(items, &mut visit)?;
        } else {
            let list = self.expand(items)?;
            self.each_of(&list, &mut |this, item| this.each_cell(item, &mut visit))?;
        }
        if is_any { self.any_of(tests) } else { self.all_of(tests) }
    }

    /// `min` or `max`.
    pub(super) fn extreme(&mut self, call: &'a Call<'a>, operator: Operator) -> Expanded {
        let (items, is_list) = self.several(&call.arguments)?;
        let default = match &call.keywords[..] {
            [] => None,
            [("default", value)] => Some(self.expand(value)?),
            [.., (keyword, _)] => return self.unknown_keyword(call, keyword),
        };
        if !is_list && items.len() < 2 {
            return self.fail(format!("`{}` takes several values, or a list of some", call.name));
        }
        if let Some(default) = &default {
            self.note_check(default)?;
        }
        if items.iter().any(Item::is_certain) {
            return self.best(items, operator);
        }
        let Some(default) = default else {
            let when = if items.is_empty() { "has" } else { "may have" };
            return self.fail(format!("`{}` {when} no items here; add `default=…`", call.name));
        };
        if items.is_empty() {
            return Ok(default);
        }
        let guards = items.iter().map(|item| self.budget.copy(&item.guard)).collect();
        let (has_items, best) = (self.any_of(guards)?, self.best(items, operator)?);
        self.either(has_items, best, default)
    }

    /// The least or greatest of the items that are there, if there is one.
    fn best(&mut self, items: Vec<Item>, operator: Operator) -> Expanded {
        if items.iter().all(|item| item.is_certain() && !item.value.is_scalar()) {
            let order = if operator == Operator::Min { Ordering::Less } else { Ordering::Greater };
            let mut values = items.into_iter().map(|item| item.value);
            let first = values.next().expect("there are items");
            return values.try_fold(first, |best, next| {
                Ok(if self.is_before(&next, &best, order)? { next } else { best })
            });
        }
        let loser = if items.iter().all(Item::is_certain) {
            None
        } else {
            Some(self.loser(&items, operator)?)
        };
        for item in &items {
            self.check_ordered(&items[0].value, &item.value)?;
        }
        let mut values = Vec::with_capacity(items.len());
        for Item { guard, value } in items {
            values.push(match &loser {
                Some(loser) => self.either(guard, value, loser.clone())?,
                None => value,
            });
        }
        let rest = self.expressions(values.split_off(1))?;
        self.folded(values.remove(0), operator, rest.into_iter())
    }

    /// A number that stands in for a missing item, since it beats none.
    fn loser(&mut self, items: &[Item], operator: Operator) -> Expanded {
        let bounds =
            items.iter().map(|item| self.bounds(&item.value)).fold(Bounds::NOTHING, Bounds::or);
        if !bounds.is_numbers() || bounds.size() >= 1e15 {
            return self.fail("a filter on variables works here only on numbers below 1e15");
        }
        let end = if operator == Operator::Min {
            bounds.high.ceil() + 1.0
        } else {
            bounds.low.floor() - 1.0
        };
        Ok(Object::integer(end as i64))
    }
}
