//! Making lists, tuples, sets and dicts.

use std::cmp::Ordering;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::object::{Filtered, Item};
use super::sequence::{Dict, Key, Sequence, Shape};
use super::{Expanded, Expander, Object};
use crate::model::expression::Comparison::{Equal, Less};
use crate::model::expression::syntax::{Brackets, Form};

impl<'a> Expander<'a> {
    /// A display or a comprehension.
    pub(super) fn container(&mut self, brackets: Brackets, form: &'a Form<'a>) -> Expanded {
        let items = self.gather(|this, visit| this.each_written(form, visit))?;
        self.note_checks(&items)?;
        match brackets {
            Brackets::Tuple if matches!(form, Form::Display(..)) => {
                self.guarded_list(Shape::Tuple, items)
            }
            Brackets::List | Brackets::Tuple => self.guarded_list(Shape::List, items),
            Brackets::Set => self.set(items),
            Brackets::Dict => self.dict(items),
        }
    }

    /// Notes that Python evaluates every filter, and every item that one lets through.
    fn note_checks(&mut self, items: &[Item]) -> Expanded<()> {
        for Item { guard, value } in items {
            self.note_check(guard)?;
            self.under(guard, |this| this.note_check(value))?;
        }
        Ok(())
    }

    pub(super) fn list(&mut self, shape: Shape, items: Vec<Object>) -> Expanded {
        Ok(Object::Sequence(Arc::new(self.sequence(shape, items)?)))
    }

    pub(super) fn sequence(&mut self, shape: Shape, items: Vec<Object>) -> Expanded<Sequence> {
        let sequence = Sequence::new(shape, items);
        // Counting the items of inner lists keeps every walk of it short.
        self.check_length(sequence.measure.size - 1)?;
        Ok(sequence)
    }

    pub(super) fn guarded_list(&mut self, shape: Shape, items: Vec<Item>) -> Expanded {
        if items.iter().all(Item::is_certain) {
            let mut values: Vec<_> = items.into_iter().map(|item| item.value).collect();
            values.shrink_to_fit();
            return self.list(shape, values);
        }
        let (guards, items) = items.into_iter().map(|item| (item.guard, item.value)).unzip();
        let (guards, items) = (self.sequence(Shape::List, guards)?, self.sequence(shape, items)?);
        Ok(Object::Filtered(Arc::new(Filtered { guards, items })))
    }

    pub(super) fn set(&mut self, items: Vec<Item>) -> Expanded {
        self.folds = true;
        if items.iter().all(|item| item.is_certain() && item.value.measure().is_constant) {
            let (mut seen, mut values) = (HashSet::default(), Vec::new());
            for Item { value, .. } in items {
                if seen.insert(self.key(&value)?) {
                    values.push(value);
                }
            }
            return self.list(Shape::Set, values);
        }
        // Each value that an item can have is there if some item has it, which solvers reason well about.
        let possible: Option<Vec<_>> =
            items.iter().map(|it| self.possible_values(&it.value)).collect();
        let mut members: Vec<Item> = Vec::new();
        if let Some(possible) = possible {
            let (mut numbers, mut values) =
                (HashMap::default(), Vec::<(Object, Vec<Object>)>::new());
            for (Item { guard, value }, possible) in items.iter().zip(possible) {
                for datum in possible {
                    let number = *numbers.entry(datum.clone().class()).or_insert(values.len());
                    values.extend(
                        (number == values.len()).then(|| (Object::Constant(datum), Vec::new())),
                    );
                    let (guard, value) = (self.budget.copy(guard), self.budget.copy(value));
                    let test = self.compare(value, Equal, values[number].0.clone())?;
                    values[number].1.push(self.both(guard, test)?);
                }
                self.spend(1)?;
            }
            for (value, tests) in values {
                members.push(Item { guard: self.any_of(tests)?, value });
            }
        } else {
            self.repeat(items.len(), |this, at| {
                let mut copy = |it: &Item| Item {
                    guard: this.budget.copy(&it.guard),
                    value: this.budget.copy(&it.value),
                };
                let (earlier, Item { guard, value }) =
                    (items[..at].iter().map(&mut copy).collect(), copy(&items[at]));
                let is_new = this.is_among(value.clone(), true, earlier)?;
                members.push(Item { guard: this.both(guard, is_new)?, value });
                Ok(true)
            })?;
        }
        let (guards, items) = members.into_iter().map(|item| (item.guard, item.value)).unzip();
        let (guards, items) =
            (self.sequence(Shape::List, guards)?, self.sequence(Shape::Set, items)?);
        Ok(Object::Filtered(Arc::new(Filtered { guards, items })))
    }

    /// A dict of `pairs`, where the last value of a key counts.
    pub(super) fn dict(&mut self, pairs: Vec<Item>) -> Expanded {
        let (mut positions, mut keys, mut values) = (HashMap::default(), Vec::new(), Vec::new());
        for pair in pairs {
            if !pair.is_certain() {
                return self.fail("the keys of a dict cannot depend on variables");
            }
            let Some([key, value]) =
                self.in_order(&pair.value)?.and_then(|it| <[_; 2]>::try_from(it).ok())
            else {
                return self.expected("a pair of a key and a value", &pair.value);
            };
            let key = self.settled(key)?;
            match *positions.entry(self.key(&key)?).or_insert(keys.len()) {
                at if at < keys.len() => values[at] = value,
                _ => {
                    keys.push(key);
                    values.push(value);
                }
            }
        }
        let (keys, values) =
            (self.sequence(Shape::List, keys)?, self.sequence(Shape::List, values)?);
        Ok(Object::Dict(Arc::new(Dict { keys: keys.into(), values: values.into() })))
    }

    fn key(&mut self, object: &Object) -> Expanded<Key> {
        self.spend(object.measure().size)?;
        Key::of(object).map_or_else(|| self.expected("a constant, or a tuple of some", object), Ok)
    }

    /// A stable merge sort, which can stop at items that have no order.
    pub(super) fn sorted(
        &mut self,
        mut items: Vec<Object>,
        order: Ordering,
    ) -> Expanded<Vec<Object>> {
        if items.len() <= 1 {
            return Ok(items);
        }
        let (later, mut merged) = (items.split_off(items.len() / 2), Vec::new());
        let mut later = self.sorted(later, order)?.into_iter().peekable();
        for item in self.sorted(items, order)? {
            while let Some(next) = later.peek() {
                if !self.is_before(next, &item, order)? {
                    break;
                }
                merged.extend(later.next());
            }
            merged.push(item);
        }
        merged.extend(later);
        Ok(merged)
    }

    /// Whether one constant is less than another, or else greater.
    pub(super) fn is_before(&mut self, a: &Object, b: &Object, order: Ordering) -> Expanded<bool> {
        let ((a, b), size) = (if order.is_lt() { (a, b) } else { (b, a) }, self.budget.size);
        self.folds = true;
        self.spend(1)?;
        let is_less = self.compare(a.clone(), Less, b.clone())?;
        self.budget.size = size;
        match is_less {
            Object::Bool(is_less) => Ok(is_less),
            _ => {
                self.fail("only constants can be put in order here, and this depends on variables")
            }
        }
    }
}
