//! Going through the items of comprehensions and of containers.

use std::mem;

use super::object::Item;
use super::{Expanded, Expander, Object};
use crate::model::expression::MOST_NESTING;
use crate::model::expression::syntax::{Brackets, Clause, Form, Syntax, Target};

/// Takes an item, and says whether it wants more.
pub type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Expander<'a>, Item) -> Expanded<bool>;

impl<'a> Expander<'a> {
    /// Visits the items of an expression. A list that is written in place is never built.
    pub(super) fn each(&mut self, syntax: &'a Syntax<'a>, visit: Visit<'_, 'a>) -> Expanded<bool> {
        match &syntax.form {
            form @ (Form::Display(Brackets::List | Brackets::Tuple, _)
            | Form::Comprehension(Brackets::List | Brackets::Tuple, _)) => {
                self.each_written(form, visit)
            }
            _ => {
                let object = self.expand(syntax)?;
                let outer = mem::replace(&mut self.span, syntax.span.clone());
                let goes_on = self.each_of(&object, visit)?;
                self.span = outer;
                Ok(goes_on)
            }
        }
    }

    /// Visits what a display or a comprehension puts between its brackets.
    pub(super) fn each_written(
        &mut self,
        form: &'a Form<'a>,
        visit: Visit<'_, 'a>,
    ) -> Expanded<bool> {
        match form {
            Form::Display(_, items) => self.each_listed(items, visit),
            Form::Comprehension(_, it) => {
                self.run(&it.clauses, &it.item, &Object::Bool(true), visit)
            }
            _ => unreachable!("only these have brackets"),
        }
    }

    pub(super) fn each_listed(
        &mut self,
        items: &'a [Syntax<'a>],
        visit: Visit<'_, 'a>,
    ) -> Expanded<bool> {
        for syntax in items {
            let goes_on = match &syntax.form {
                Form::Starred(inner) => {
                    let inner = self.expand(inner)?;
                    self.each_of(&inner, visit)?
                }
                _ => self.expand(syntax).and_then(|value| visit(self, Item::certain(value)))?,
            };
            if !goes_on {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn each_of(&mut self, object: &Object, visit: Visit<'_, 'a>) -> Expanded<bool> {
        match (object, object.len(), object.text()) {
            (_, Some(len), _) => self.repeat(len, |this, at| {
                let value = object.item(at);
                this.budget.count_copy(&value);
                visit(this, Item::certain(value))
            }),
            (Object::Filtered(list), ..) => self.repeat(list.items.items.len(), |this, at| {
                let guard = this.budget.copy(&list.guards.items[at]);
                let value = this.budget.copy(&list.items.items[at]);
                visit(this, Item { guard, value })
            }),
            (Object::Choice(choice), ..) => self.each_chosen(choice, visit),
            (.., Some(text)) => {
                let letters: Vec<_> = text.split_inclusive(|_| true).collect();
                self.repeat(letters.len(), |this, at| {
                    visit(this, Item::certain(Object::string(letters[at])))
                })
            }
            _ if object.is_number() => {
                self.expected("a list, or `range(…)` around a number", object)
            }
            _ => self.expected("a list", object),
        }
    }

    /// The same, but an array of several dimensions gives all its variables, and not its rows.
    pub(super) fn each_cell(&mut self, item: Item, visit: Visit<'_, 'a>) -> Expanded<bool> {
        match &item.value {
            Object::Array(_) => self.each_of(&item.value, &mut |this, Item { value, .. }| {
                let guard = this.budget.copy(&item.guard);
                this.each_cell(Item { guard, value }, visit)
            }),
            _ => visit(self, item),
        }
    }

    pub(super) fn items(&mut self, syntax: &'a Syntax<'a>) -> Expanded<Vec<Item>> {
        match &syntax.form {
            form @ Form::Display(Brackets::Set, _) => {
                self.gather(|this, visit| this.each_written(form, visit))
            }
            _ => self.gather(|this, visit| this.each(syntax, visit)),
        }
    }

    pub(super) fn items_of(&mut self, object: &Object) -> Expanded<Vec<Item>> {
        self.gather(|this, visit| this.each_of(object, visit))
    }

    pub(super) fn cells_of(&mut self, object: &Object) -> Expanded<Vec<Item>> {
        self.gather(|this, visit| {
            this.each_of(object, &mut |this, item| this.each_cell(item, visit))
        })
    }

    /// The items of what has a fixed length.
    pub(super) fn values_of(&mut self, object: &Object) -> Expanded<Vec<Object>> {
        let mut values = Vec::new();
        self.each_of(object, &mut |this, item| {
            if !item.is_certain() {
                return this.expected("a list of a fixed length", object);
            }
            this.budget.size += 1;
            values.push(item.value);
            Ok(true)
        })?;
        Ok(values)
    }

    pub(super) fn gather(
        &mut self,
        source: impl FnOnce(&mut Self, Visit<'_, 'a>) -> Expanded<bool>,
    ) -> Expanded<Vec<Item>> {
        let mut items = Vec::new();
        source(self, &mut |this, item| {
            this.budget.size += 1;
            items.push(item);
            this.check_length(items.len()).map(|()| true)
        })?;
        Ok(items)
    }

    /// Runs the `clauses` of a comprehension, whose earlier ones let an item through if `guard` is true.
    fn run(
        &mut self,
        clauses: &'a [Clause<'a>],
        item: &'a Syntax<'a>,
        guard: &Object,
        visit: Visit<'_, 'a>,
    ) -> Expanded<bool> {
        match clauses.split_first() {
            None => {
                let value = self.under(guard, |this| this.expand(item))?;
                let guard = self.budget.copy(guard);
                visit(self, Item { guard, value })
            }
            Some((Clause::If(test), rest)) => {
                let test = self.under(guard, |this| this.expand(test))?;
                let test =
                    if matches!(guard, Object::Bool(true)) { self.settled(test)? } else { test };
                let test = self.boolean(test)?;
                let guard = self.budget.copy(guard);
                match self.both(guard, test)? {
                    Object::Bool(false) => Ok(true),
                    guard => self.run(rest, item, &guard, visit),
                }
            }
            Some((Clause::For(target, source), rest)) => {
                let object = self.under(guard, |this| this.expand(source))?;
                let (outer, locals) =
                    (mem::replace(&mut self.span, source.span.clone()), self.locals.len());
                let goes_on =
                    self.each_of(&object, &mut |this, Item { guard: inner, value }| {
                        this.bind(target, value)?;
                        let guard = this.budget.copy(guard);
                        let guard = this.both(guard, inner)?;
                        this.span = outer.clone();
                        let goes_on = this.run(rest, item, &guard, visit)?;
                        this.span = source.span.clone();
                        this.locals.truncate(locals);
                        Ok(goes_on)
                    })?;
                self.span = outer;
                Ok(goes_on)
            }
        }
    }

    fn bind(&mut self, target: &Target<'a>, value: Object) -> Expanded<()> {
        match target {
            Target::Name(name) => {
                self.check_depth(&value)?;
                self.locals.push((name, value));
                Ok(())
            }
            Target::Tuple(targets) => {
                let size = self.budget.size;
                let values = match &value {
                    Object::Row(table, row) => self.cells(table, *row)?,
                    _ if value.is_scalar() && value.text().is_none() => {
                        return self
                            .expected(&format!("a tuple of {} items", targets.len()), &value);
                    }
                    _ => self.values_of(&value)?,
                };
                self.budget.size = size;
                if values.len() != targets.len() {
                    let (names, shown) = (targets.len(), self.show(&value));
                    return self.fail(format!(
                        "the loop has {names} names, and {shown} has {} items",
                        values.len()
                    ));
                }
                targets.iter().zip(values).try_for_each(|(target, value)| self.bind(target, value))
            }
        }
    }

    /// What has a name can be built upon, so the text's own nesting does not limit its depth.
    pub(super) fn check_depth(&self, object: &Object) -> Expanded<()> {
        if object.measure().depth > MOST_NESTING {
            return self
                .fail(format!("this is nested more than {MOST_NESTING} deep, which is the limit"));
        }
        Ok(())
    }
}
