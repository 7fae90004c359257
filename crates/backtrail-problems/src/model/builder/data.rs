//! Adding constants.

use super::{Builder, about};
use crate::model::compiled::Source;
use crate::model::expand::{Budget, Object};
use crate::model::expression::parse;
use crate::model::{Data, Error, Over};

impl Builder {
    /// Adds a constant.
    pub fn data(&mut self, name: &str, data: impl Into<Data>) -> Result<&mut Self, Error> {
        self.add_data(name, Over::Data(data.into()))
    }

    /// Adds a constant that is the value of an expression over earlier ones.
    pub fn data_from(&mut self, name: &str, expression: &str) -> Result<&mut Self, Error> {
        self.add_data(name, expression.into())
    }

    pub(in crate::model) fn add_data(
        &mut self,
        name: &str,
        given: Over,
    ) -> Result<&mut Self, Error> {
        let evaluated = self.check_name(name).and_then(|()| self.evaluate(&given));
        let (object, budget) = evaluated.map_err(|error| about("data", name, &error))?;
        self.symbols.budget = budget;
        self.symbols.named.insert(name.to_owned(), object);
        self.symbols.data_names.push(name.to_owned());
        self.definition.data.push(Source { name: name.to_owned(), given });
        Ok(self)
    }

    /// The value of a constant, and what the model will have used if it is kept.
    pub(in crate::model) fn evaluate(&mut self, given: &Over) -> Result<(Object, Budget), Error> {
        match given {
            Over::Data(data) => Ok((self.symbols.import(data)?, self.symbols.budget)),
            Over::Expression(text) => {
                let parsed = parse(text).map_err(|error| advise_range(text).unwrap_or(error))?;
                let mut expander = self.expander().reading(text, &parsed);
                Ok((expander.constant(&parsed.syntax)?, expander.budget()))
            }
        }
    }
}

/// For a text such as `1..9` or `1-9`, an error that says how to write it.
pub(super) fn advise_range(text: &str) -> Option<Error> {
    let inner = text.trim().trim_matches(['[', ']', '{', '}']);
    let mut signs = ["...", "..=", "..", " to ", ":", "-"].iter();
    let (first, last) = signs.find_map(|sign| inner.split_once(sign))?;
    let is_word = |end: &str| {
        !end.is_empty() && end.trim_start_matches('-').chars().all(char::is_alphanumeric)
    };
    let (first, last) =
        Some((first.trim(), last.trim())).filter(|ends| is_word(ends.0) && is_word(ends.1))?;
    let stop = last
        .parse::<i64>()
        .map_or(format!("{last} + 1"), |last| (i128::from(last) + 1).to_string());
    let why = format!("write `range({first}, {stop})` for the integers from {first} to {last}");
    Some(Error::inside(text, 0..text.len(), why))
}
