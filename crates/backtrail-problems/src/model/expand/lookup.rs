//! Finding the item at a position or a key, which may depend on variables.
//!
//! Where it does, a value with no item fails the constraint, as a division by zero would.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::loops::Visit;
use super::object::{Choice, Item};
use super::sequence::{Key, Sequence, Shape};
use super::{Expanded, Expander, Object};
use crate::model::error::nearest;
use crate::model::expression::{Comparison, Datum, Kind};

/// Gives the item at a position.
type At<'f, 'a> = &'f mut dyn FnMut(&mut Expander<'a>, usize) -> Expanded;

pub fn has_tuples(keys: &Sequence) -> bool {
    matches!(keys.items.first(), Some(Object::Sequence(_)))
}

impl<'a> Expander<'a> {
    /// The item of a list of `len` at `index`, which counts from the end if it is negative.
    pub(super) fn pick(&mut self, index: &Object, len: usize, at: At<'_, 'a>) -> Expanded {
        let integer = match index.datum() {
            Some(Datum::Int(integer)) => integer,
            Some(_) => {
                self.require_number(index)?;
                return self.expected("an integer as the index", index);
            }
            None => {
                let position = self.position_in_list(index, len)?;
                let options = self.options(len, at)?;
                return self.choose(position, options);
            }
        };
        match usize::try_from(if integer < 0 { integer + len as i128 } else { integer }) {
            Ok(position) if position < len => at(self, position),
            _ if len == 0 => {
                self.fail(format!("the index {integer} is out of range, as there are no items"))
            }
            _ => {
                self.fail(format!("the index {integer} is out of range, which ends at {}", len - 1))
            }
        }
    }

    pub(super) fn position_in_list(&mut self, index: &Object, len: usize) -> Expanded {
        if !index.is_scalar() {
            return self.expected("an integer as the index", index);
        }
        let (bounds, index) = (self.bounds(index), self.budget.copy(index));
        if bounds.low >= 0.0 || !bounds.is_integers() {
            return Ok(index);
        }
        self.afford(len)?;
        let both_ways =
            |at: usize| [at as i128, at as i128 - len as i128].map(|it| (Datum::Int(it), at));
        let index = Box::new(self.expression(index)?);
        self.term(Kind::Position(index, Arc::new((0..len).flat_map(both_ways).collect())))
    }

    pub(super) fn position_among(&mut self, key: &Object, keys: Vec<Datum>) -> Expanded {
        self.afford(keys.len())?;
        let key = self.budget.copy(key);
        let key = Box::new(self.expression(key)?);
        self.term(Kind::Position(key, Arc::new(keys.into_iter().zip(0..).collect())))
    }

    /// The item at the position that `key` has among `keys`.
    pub(super) fn look_up(&mut self, keys: &Sequence, key: &Object, at: At<'_, 'a>) -> Expanded {
        if let Some(constant) = Key::of(key) {
            return match keys.find(&constant) {
                Some(position) => at(self, position),
                None => self.no_such_key(key, keys),
            };
        }
        let parts = match key {
            Object::Sequence(tuple) if tuple.items.iter().all(Object::is_scalar) => {
                &tuple.items[..]
            }
            _ if key.is_scalar() => std::slice::from_ref(key),
            _ => return self.expected("a key", key),
        };
        self.spend(keys.items.len())?;
        let agrees = |(part, own): (&Object, &Object)| {
            own.datum().is_some_and(|own| part.datum().is_none_or(|part| part.equals(&own)))
        };
        let mut candidates = Vec::new();
        for (position, own) in keys.items.iter().enumerate() {
            let own = match own {
                Object::Sequence(tuple) if !key.is_scalar() => &tuple.items[..],
                _ => std::slice::from_ref(own),
            };
            if own.len() == parts.len() && parts.iter().zip(own).all(agrees) {
                candidates.push((position, own));
            }
        }
        if candidates.is_empty() && self.conditions == 0 {
            return self.no_such_key(key, keys);
        }
        if key.is_scalar() && self.conditions == 0 {
            self.require_strings(key, keys)?;
        }
        self.narrow(parts, 0, candidates, at)
    }

    /// A string that is no key is more likely an oversight than a way to rule it out.
    fn require_strings(&mut self, key: &Object, keys: &Sequence) -> Expanded<()> {
        let values =
            self.possible_values(key).unwrap_or_default().into_iter().map(Object::Constant);
        let is_missing = |value: &Object| Key::of(value).and_then(|it| keys.find(&it)).is_none();
        let has_only_strings = keys.items.iter().all(|key| key.text().is_some());
        match values.filter(|it| has_only_strings || it.text().is_some()).find(is_missing) {
            Some(value) => self.no_such_key(&value, keys),
            None => Ok(()),
        }
    }

    /// Chooses among keys by each part from number `first` on that depends on variables.
    fn narrow(
        &mut self,
        parts: &[Object],
        first: usize,
        keys: Vec<(usize, &[Object])>,
        at: At<'_, 'a>,
    ) -> Expanded {
        let Some(part) = (first..parts.len()).find(|&part| parts[part].datum().is_none()) else {
            return at(self, keys[0].0);
        };
        let possible = self.possible_values(&parts[part]);
        let possible: Option<HashSet<_>> =
            possible.map(|it| it.into_iter().map(Datum::class).collect());
        let (mut numbers, mut values, mut groups) =
            (HashMap::default(), Vec::new(), Vec::<Vec<_>>::new());
        for key in keys {
            let value = key.1[part].datum().expect("a candidate has only scalars");
            let class = value.clone().class();
            if possible.as_ref().is_none_or(|possible| possible.contains(&class)) {
                let number = *numbers.entry(class).or_insert(groups.len());
                if number == groups.len() {
                    values.push(value);
                    groups.push(Vec::new());
                }
                groups[number].push(key);
            }
        }
        let position = self.position_among(&parts[part], values)?;
        let options = self.options(groups.len(), &mut |this, number| {
            this.narrow(parts, part + 1, std::mem::take(&mut groups[number]), at)
        })?;
        self.choose(position, options)
    }

    #[cold]
    pub(super) fn no_such_key<T>(&mut self, key: &Object, keys: &Sequence) -> Expanded<T> {
        if let Some(first) = keys.items.first() {
            self.check_keys(key, first)?;
        }
        let texts = keys.items.iter().filter_map(|key| Some(&**key.text()?));
        let label = key.to_data(&self.definition.names.in_order).label();
        let advice = match (nearest(&label, texts), &keys.items[..]) {
            _ if matches!(key, Object::Row(..)) => "; use one cell of this row".to_owned(),
            (Some(near), _) => format!("; did you mean {}?", self.show(&Object::string(near))),
            (_, [first, .., last]) => {
                format!("; the keys run from {} to {}", self.show(first), self.show(last))
            }
            _ => String::new(),
        };
        self.fail(format!(
            "the index {} is out of range: there is no such key{advice}",
            self.show(key)
        ))
    }

    fn options(&mut self, len: usize, at: At<'_, 'a>) -> Expanded<Vec<Object>> {
        let mut options = Vec::new();
        self.repeat(len, |this, position| {
            this.budget.size += 1;
            options.push(at(this, position)?);
            Ok(true)
        })?;
        Ok(options)
    }

    /// The one of `options` that is at `position`.
    pub(super) fn choose(&mut self, position: Object, mut options: Vec<Object>) -> Expanded {
        if let Some(Datum::Int(at)) = position.datum().filter(|_| self.folds)
            && (0..options.len() as i128).contains(&at)
        {
            return Ok(options.swap_remove(at as usize));
        }
        if !options.iter().all(Object::is_scalar) {
            let options = self.sequence(Shape::List, options)?;
            return Ok(Object::Choice(Arc::new(Choice { position, options })));
        }
        let (position, items) = (self.expression(position)?, self.expressions(options)?);
        self.term(Kind::Element(Box::new(position), items.into()))
    }

    /// Does something to whichever option is chosen, by doing it to each.
    pub(super) fn map_choice(
        &mut self,
        choice: &Choice,
        mut change: impl FnMut(&mut Self, &Object) -> Expanded,
    ) -> Expanded {
        let options = &choice.options.items;
        let options = self.options(options.len(), &mut |this, at| change(this, &options[at]))?;
        let position = self.budget.copy(&choice.position);
        self.choose(position, options)
    }

    /// Visits the items of whichever option is chosen.
    pub(super) fn each_chosen(&mut self, choice: &Choice, visit: Visit<'_, 'a>) -> Expanded<bool> {
        let options = &choice.options.items;
        let length = options.first().and_then(Object::len);
        if let Some(len @ 1..) = length.filter(|_| options.iter().all(|it| it.len() == length)) {
            return self.repeat(len, |this, at| {
                let value = this.map_choice(choice, |_, option| Ok(option.item(at)))?;
                this.note_check(&value)?;
                visit(this, Item::certain(value))
            });
        }
        let is_in_range = self.map_choice(choice, |_, _| Ok(Object::Bool(true)))?;
        self.note_check(&is_in_range)?;
        self.repeat(options.len(), |this, at| {
            this.each_of(&options[at], &mut |this, Item { guard, value }| {
                let position = this.budget.copy(&choice.position);
                let is_chosen = this.compare(position, Comparison::Equal, Object::integer(at))?;
                let guard = this.both(is_chosen, guard)?;
                visit(this, Item { guard, value })
            })
        })
    }
}
