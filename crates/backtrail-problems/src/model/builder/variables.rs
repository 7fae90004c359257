//! Adding variables and arrays of them.

use super::data::advise_range;
use super::{Builder, about};
use crate::model::compiled::Source;
use crate::model::domain::Domain;
use crate::model::expand::{Keys, MOST_CELLS, Object};
use crate::model::expression::is_name;
use crate::model::{Data, Declaration, Dimension, Error, Over, Value};

/// The most bytes in the names of an array's variables.
const MOST_NAME_BYTES: usize = 200_000_000;

/// A limit on the recursion over them.
const MOST_DIMENSIONS: usize = 32;

impl Builder {
    /// Adds a variable with these values, none of which may be repeated.
    pub fn variable(
        &mut self,
        name: &str,
        values: impl IntoIterator<Item: Into<Value>>,
    ) -> Result<&mut Self, Error> {
        self.add(name, &[], Domain::list(values.into_iter().map(Into::into)))
    }

    /// Adds a variable with the values of Python's `range`, which leaves out `stop`.
    pub fn range(
        &mut self,
        name: &str,
        start: i64,
        stop: i64,
        step: i64,
    ) -> Result<&mut Self, Error> {
        self.add(name, &[], Domain::range(start, stop, step))
    }

    /// Adds a variable whose values are given by a text such as `range(1, 2**10)` or `people.name`.
    pub fn variable_from(&mut self, name: &str, text: &str) -> Result<&mut Self, Error> {
        self.array(name, &[], text.into())
    }

    /// Adds an array with a variable for each combination of keys, or one variable if `over` is empty.
    pub fn array(&mut self, name: &str, over: &[Over], values: Over) -> Result<&mut Self, Error> {
        let domain = self.listed(&values).and_then(|values| self.expander().domain(&values));
        self.add(name, over, domain)
    }

    /// The list of a variable's values or a dimension's keys.
    fn listed(&mut self, given: &Over) -> Result<Object, Error> {
        let evaluated = self.evaluate(given).map(|(object, _)| object);
        let Over::Expression(text) = given else { return evaluated };
        match evaluated {
            Ok(object) if !object.is_scalar() => Ok(object),
            Err(error) if !is_name(text.trim()) => Err(error),
            other => Err(advise_range(text).unwrap_or_else(|| {
                let expected = "expected a list, or \"range(start, stop, step)\"";
                let cause = other.err().map(|error| error.to_string());
                let cause = cause.and_then(|it| Some(format!("{}; ", it.lines().next()?)));
                Error::inside(text, 0..text.len(), cause.unwrap_or_default() + expected)
            })),
        }
    }

    fn add(
        &mut self,
        name: &str,
        over: &[Over],
        domain: Result<Domain, Error>,
    ) -> Result<&mut Self, Error> {
        let refuse = |error| about("variable", name, &error);
        let domain = self.check_name(name).and(domain).map_err(refuse)?;
        let keys = self.keys(over).map_err(refuse)?;
        let dimension = |(given, keys): (&Over, &Keys)| Dimension {
            title: if let Over::Expression(text) = given { text.clone() } else { String::new() },
            keys: keys.keys.items.iter().map(|key| key.to_data(&[])).collect(),
            is_counted: keys.is_counted,
        };
        let dimensions: Vec<_> = over.iter().zip(&keys).map(dimension).collect();
        let cells = cell_names(name, &dimensions).map_err(refuse)?;
        let first = self.definition.domains.len();
        if !over.is_empty() {
            if let Some(taken) =
                cells.iter().find(|it| self.definition.names.numbers.contains_key(*it))
            {
                return Err(about("variable", taken, &Error::new("it is repeated")));
            }
            self.cells += cells.len();
            self.symbols.named.insert(name.to_owned(), Object::array(first, &keys));
            let sources =
                over.iter().map(|given| Source { name: name.to_owned(), given: given.clone() });
            self.definition.data.extend(sources);
            self.definition.names.cells.take();
        } else {
            self.definition.names.numbers.insert(name.to_owned(), first);
        }

        self.symbols.note_values(&domain);
        let (variables, definition) = (first..first + cells.len(), &mut self.definition);
        definition.domains.resize(variables.end, domain);
        definition.names.in_order.extend(cells);
        definition.declarations.push(Declaration { name: name.to_owned(), dimensions, variables });
        Ok(self)
    }

    fn keys(&mut self, over: &[Over]) -> Result<Vec<Keys>, Error> {
        if over.len() > MOST_DIMENSIONS {
            return Err(Error::new(format!(
                "it has more than {MOST_DIMENSIONS} dimensions, which is the limit"
            )));
        }
        let too_many = || {
            let why =
                format!("the arrays have more than {MOST_CELLS} variables, which is the limit");
            Error::new(why)
        };
        let (mut dimensions, mut room) = (Vec::new(), MOST_CELLS - self.cells);
        let listed = over.iter().map(|given| self.listed(given)).collect::<Result<Vec<_>, _>>()?;
        // Indexing the keys takes time, so the lengths that are known are tried first.
        let lengths = listed.iter().map(|keys| keys.len().unwrap_or(1));
        if lengths.fold(1, usize::saturating_mul) > room {
            return Err(too_many());
        }
        for keys in &listed {
            let keys = self.expander().dimension(keys, room)?.ok_or_else(too_many)?;
            room /= keys.keys.items.len().max(1);
            dimensions.push(keys);
        }
        Ok(dimensions)
    }
}

/// Such as `shift['Ana', 3]`.
fn cell_names(name: &str, dimensions: &[Dimension]) -> Result<Vec<String>, Error> {
    let mut names = vec![name.to_owned()];
    for (number, dimension) in dimensions.iter().enumerate() {
        let before = if number == 0 { "[" } else { ", " };
        let after = if number + 1 == dimensions.len() { "]" } else { "" };
        let (mut longer, mut bytes) = (Vec::with_capacity(names.len() * dimension.keys.len()), 0);
        let mut keys = Vec::with_capacity(dimension.keys.len());
        let earlier: usize = names.iter().map(String::len).sum();
        for key in dimension.keys.iter().map(Data::to_string) {
            bytes += earlier + key.len() * names.len().max(1);
            if bytes > MOST_NAME_BYTES {
                let why = format!(
                    "its variables' names take more than {MOST_NAME_BYTES} bytes, which is the limit"
                );
                return Err(Error::new(why));
            }
            keys.push(key);
        }
        for start in &names {
            longer.extend(keys.iter().map(|key| [start, before, key, after].concat()));
        }
        names = longer;
    }
    Ok(names)
}
