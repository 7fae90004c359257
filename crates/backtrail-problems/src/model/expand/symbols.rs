//! The data and the arrays of a model, by name, and what is known of its strings.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::sequence::{Dict, Sequence, Shape};
use super::slice::Progression;
use super::table::Table;
use super::{Budget, Object, Unmatched};
use crate::model::domain::{Domain, Stored};
use crate::model::expression::MOST_NESTING;
use crate::model::{Data, DataTable, Error, Value};

#[derive(Clone, Default)]
pub struct Symbols {
    pub named: HashMap<String, Object>,
    /// The names of the constants, in order.
    pub data_names: Vec<String>,
    pub budget: Budget,
    pub unmatched: Unmatched,
    /// The strings that some variable can be.
    pub(super) texts: HashSet<Arc<str>>,
    /// With a variable that has no values there is no solution, however a string is spelt.
    pub(super) has_empty_domain: bool,
    pub(super) tables: Vec<Arc<DataTable>>,
    /// The addresses of the cells of those columns that are text, but mostly read as numbers.
    suspects: HashSet<usize>,
}

impl Symbols {
    pub fn note_values(&mut self, domain: &Domain) {
        self.has_empty_domain |= domain.len() == 0;
        if let Stored::List { values, .. } = &domain.values
            && !domain.bounds.is_numbers()
        {
            self.texts.extend(values.iter().filter_map(|value| as_text(value).cloned()));
        }
    }

    /// Takes in data from outside.
    pub fn import(&mut self, data: &Data) -> Result<Object, Error> {
        self.import_at(data, 0)
    }

    fn import_at(&mut self, data: &Data, depth: usize) -> Result<Object, Error> {
        if depth > MOST_NESTING {
            let why = format!("it is nested more than {MOST_NESTING} deep, which is the limit");
            return Err(Error::new(why));
        }
        let mut sequence = |shape, items: &mut dyn Iterator<Item = &Data>| {
            let items = items.map(|item| self.import_at(item, depth + 1));
            Ok::<_, Error>(Arc::new(Sequence::new(shape, items.collect::<Result<_, _>>()?)))
        };
        Ok(match data {
            Data::Value(value) => value.clone().into(),
            Data::List(items) => Object::Sequence(sequence(Shape::Given, &mut items.iter())?),
            Data::Tuple(items) => Object::Sequence(sequence(Shape::Tuple, &mut items.iter())?),
            Data::Dict(entries) => {
                let keys = sequence(Shape::List, &mut entries.iter().map(|entry| &entry.0))?;
                if let Some(key) = keys.first_unfit_key() {
                    let key = crate::model::error::cut(&key.to_data(&[]).to_string());
                    return Err(Error::new(format!(
                        "the key {key} is repeated, or cannot be a key"
                    )));
                }
                let values = sequence(Shape::List, &mut entries.iter().map(|entry| &entry.1))?;
                Object::Dict(Arc::new(Dict { keys, values }))
            }
            Data::Range { step: 0, .. } => {
                return Err(Error::new("the step of a range cannot be 0"));
            }
            &Data::Range { start, stop, step } => Object::Range(Progression { start, stop, step }),
            Data::Table(table) => {
                self.note_table(table);
                Object::Table(Arc::new(Table::new(table.clone())))
            }
        })
    }

    fn note_table(&mut self, table: &Arc<DataTable>) {
        self.tables.push(table.clone());
        for column in 0..table.columns().len() {
            let texts =
                || table.rows().iter().filter_map(|row| as_text(row.cells[column].as_ref()?));
            if 2 * texts().filter(|text| reads_as_number(text)).count() >= texts().count()
                && !texts().all(|text| reads_as_number(text))
            {
                self.suspects.extend(texts().map(address));
            }
        }
    }

    pub(super) fn has_suspects(&self) -> bool {
        !self.suspects.is_empty()
    }

    pub(super) fn is_suspect(&self, text: &Arc<str>) -> bool {
        self.suspects.contains(&address(text))
    }
}

pub(super) fn address(text: &Arc<str>) -> usize {
    Arc::as_ptr(text).addr()
}

/// Whether a spreadsheet would show it as a number or a boolean.
pub(super) fn reads_as_number(text: &str) -> bool {
    let is_digits = text.contains(|it: char| it.is_ascii_digit())
        && text.replace([',', ' ', '\u{202f}', '$', '€', '£', '%'], "").parse::<f64>().is_ok();
    is_digits || ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn as_text(value: &Value) -> Option<&Arc<str>> {
    if let Value::Text(text) = value { Some(text) } else { None }
}
