//! The methods of dicts, rows, lists and strings.

use std::slice;
use std::sync::Arc;

use super::sequence::{Key, Sequence, Shape};
use super::slice::Progression;
use super::{Expanded, Expander, Object};
use crate::model::error::unknown;
use crate::model::expression::syntax::{Call, Subscript, Syntax};
use crate::model::expression::{Datum, Kind};

const METHODS: [&str; 12] = [
    "keys",
    "values",
    "items",
    "get",
    "count",
    "index",
    "split",
    "strip",
    "lower",
    "upper",
    "startswith",
    "endswith",
];

impl<'a> Expander<'a> {
    pub(super) fn method(&mut self, receiver: &'a Syntax<'a>, call: &'a Call<'a>) -> Expanded {
        if !METHODS.contains(&call.name) {
            self.span = call.name_span.clone();
            let why = unknown("method", call.name, METHODS.into_iter());
            return self.fail(format!("{why} (the methods are {})", METHODS.join(", ")));
        }
        let (receiver, arguments) = (self.expand(receiver)?, self.arguments(call)?);
        self.method_of(&receiver, call.name, &arguments)
    }

    fn method_of(&mut self, receiver: &Object, name: &str, arguments: &[Object]) -> Expanded {
        if let Object::Choice(choice) = receiver {
            return self.map_choice(choice, |this, option| this.method_of(option, name, arguments));
        }
        match (name, arguments) {
            ("keys", []) => self.keys(receiver),
            ("values", []) => self.values(receiver),
            ("items", []) => {
                let lists = [self.keys(receiver)?, self.values(receiver)?];
                self.zipped(&lists)
            }
            ("get", [key, default]) => self.get(receiver, key, default),
            ("get", _) => self.fail("expected `get(key, default)`, since there is no `None`"),
            ("count", [value]) => self.occurrences(receiver, value),
            ("index", [value]) => self.first_position(receiver, value),
            _ => self.string_method(receiver, name, arguments),
        }
    }

    fn keys(&mut self, object: &Object) -> Expanded {
        match object {
            Object::Dict(dict) => Ok(Object::Sequence(dict.keys.clone())),
            Object::Row(table, _) => Ok(Object::Sequence(table.headings.clone())),
            Object::Array(array) => {
                let counted = Object::Range(Progression {
                    start: 0,
                    stop: array.axes[0].len as i64,
                    step: 1,
                });
                Ok(array.axes[0].keys.clone().map_or(counted, Object::Sequence))
            }
            _ => self.expected("a dict, a row or an array", object),
        }
    }

    fn values(&mut self, object: &Object) -> Expanded {
        match object {
            Object::Dict(dict) => Ok(Object::Sequence(dict.values.clone())),
            Object::Row(table, row) => {
                self.cells(table, *row).and_then(|it| self.list(Shape::Given, it))
            }
            Object::Array(_) => Ok(object.clone()),
            _ => self.expected("a dict, a row or an array", object),
        }
    }

    fn get(&mut self, object: &Object, key: &Object, default: &Object) -> Expanded {
        self.note_check(default)?;
        if let (Object::Row(table, row), Some(heading)) = (object, key.value()) {
            // An unknown column is still an error, as it is more likely misspelt than absent.
            let column = self.column_number(table, &crate::model::Data::from(heading).label())?;
            let cell = table.data.rows()[*row].cells[column].clone();
            return Ok(cell.map_or_else(|| self.budget.copy(default), Object::from));
        }
        let keys = self.keys(object)?;
        let copy = self.budget.copy(key);
        let is_key = self.contains(&keys, copy)?;
        let default = self.budget.copy(default);
        if matches!(is_key, Object::Bool(false)) {
            return Ok(default);
        }
        let subscript = Subscript::Item(key.clone());
        let value = self.under(&is_key, |this| this.index(object, slice::from_ref(&subscript)))?;
        self.either(is_key, value, default)
    }

    /// `list.index(value)`.
    fn first_position(&mut self, list: &Object, value: &Object) -> Expanded {
        let items = match list {
            Object::Sequence(items) => items.clone(),
            _ => Arc::new(Sequence::new(Shape::List, self.values_of(list)?)),
        };
        if items.measure.is_constant {
            if Key::of(value).is_some_and(|key| items.find(&key).is_none()) {
                return self.fail(format!("{} is not in the list", self.show(value)));
            }
            return self.look_up(&items, value, &mut |_, at| Ok(Object::integer(at)));
        }
        // The first test that holds gives its position from 1. If none does, the 0 has no position.
        let mut numbers = Vec::new();
        self.repeat(items.items.len(), |this, at| {
            let test = this.matches(&items.items[at], value)?;
            numbers.push(this.either(test, Object::integer(at + 1), Object::integer(0))?);
            Ok(true)
        })?;
        let keys = (1..=numbers.len()).map(|number| Datum::Int(number as i128)).collect();
        let numbers = self.expressions(numbers)?;
        let first = self.term(Kind::Or(numbers))?;
        self.position_among(&first, keys)
    }

    fn string_method(&mut self, receiver: &Object, name: &str, arguments: &[Object]) -> Expanded {
        let Some(text) = receiver.text() else {
            return self.fail(format!(
                "{} has no method `{name}` with these arguments",
                self.describe(receiver)
            ));
        };
        self.afford(text.len() / size_of::<Object>())?;
        let mut words = |words: Vec<&str>| {
            self.afford(words.len())?;
            self.list(Shape::List, words.into_iter().map(Object::string).collect())
        };
        match (name, &arguments.iter().map(Object::text).collect::<Vec<_>>()[..]) {
            ("split", []) => words(text.split_whitespace().collect()),
            ("split", [Some(by)]) if !by.is_empty() => words(text.split(&***by).collect()),
            ("strip", []) => Ok(Object::string(text.trim())),
            ("lower", []) => Ok(Object::string(&text.to_lowercase())),
            ("upper", []) => Ok(Object::string(&text.to_uppercase())),
            ("startswith", [Some(part)]) => Ok(Object::Bool(text.starts_with(&***part))),
            ("endswith", [Some(part)]) => Ok(Object::Bool(text.ends_with(&***part))),
            _ => self.fail(format!("a string has no method `{name}` with these arguments")),
        }
    }
}
