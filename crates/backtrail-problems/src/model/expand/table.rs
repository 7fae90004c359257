//! Tables, their rows and their columns.

use std::sync::{Arc, OnceLock};

use super::sequence::{Key, Sequence, Shape};
use super::{Expanded, Expander, Object};
use crate::model::error::{quoted, unknown};
use crate::model::{DataTable, Value};

/// A message lists so many columns.
const MOST_LISTED: usize = 12;

pub struct Table {
    pub data: Arc<DataTable>,
    pub headings: Arc<Sequence>,
    /// Each column, once it has been asked for.
    columns: Vec<OnceLock<Arc<Sequence>>>,
    /// The rows as tuples, likewise.
    tuples: OnceLock<Arc<Sequence>>,
}

impl Table {
    pub fn new(data: Arc<DataTable>) -> Self {
        let headings = data.columns().iter().map(|name| Object::string(name)).collect();
        let columns = data.columns().iter().map(|_| OnceLock::new()).collect();
        let headings = Arc::new(Sequence::new(Shape::List, headings));
        Self { data, headings, columns, tuples: OnceLock::new() }
    }

    /// The column with this heading, or else the only one that is spelt like it.
    pub fn column_named(&self, name: &str) -> Option<usize> {
        let columns = self.data.columns();
        columns.iter().position(|heading| heading == name).or_else(|| {
            let only = |is_alike: &dyn Fn(&str) -> bool| {
                let mut alike = (0..columns.len()).filter(|&at| is_alike(&columns[at]));
                alike.next().filter(|_| alike.next().is_none())
            };
            // A key from the data, such as `1` or `'C'`, must not find the heading `-1` or `C++`.
            let is_name = name.starts_with(char::is_lowercase);
            only(&|heading| plain(heading).eq(plain(name)))
                .or_else(|| only(&|heading| is_name && words(heading) == name))
        })
    }
}

/// `Max Shifts` as `max_shifts`.
fn plain(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .flat_map(char::to_lowercase)
        .map(|it| if it == ' ' || it == '-' { '_' } else { it })
}

/// `Length (km)` as `length_km`.
fn words(heading: &str) -> String {
    let words = heading.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

impl Expander<'_> {
    /// `object.name`: a cell of a row, a column of a table, or the same of dicts.
    pub(super) fn attribute(&mut self, object: &Object, name: &str) -> Expanded {
        match object {
            Object::Row(table, row) => self.cell(table, *row, self.column_number(table, name)?),
            Object::Table(table) if table.columns.is_empty() && object.len() == Some(0) => {
                self.list(Shape::Given, Vec::new())
            }
            Object::Table(table) => self.column(table, self.column_number(table, name)?),
            Object::Dict(dict) => {
                let key = Object::string(name);
                match Key::of(&key).and_then(|key| dict.keys.find(&key)) {
                    Some(at) => Ok(self.budget.copy(&dict.values.items[at])),
                    None => self.no_such_key(&key, &dict.keys),
                }
            }
            Object::Sequence(rows) => {
                self.afford(rows.items.len())?;
                let cells = rows.items.iter().map(|row| self.attribute(row, name));
                let cells = cells.collect::<Expanded<_>>()?;
                self.list(Shape::Given, cells)
            }
            Object::Choice(choice) => self.map_choice(choice, |this, it| this.attribute(it, name)),
            other => self.fail(format!("{} has no column {}", self.describe(other), quoted(name))),
        }
    }

    pub(super) fn column_number(&self, table: &Table, name: &str) -> Expanded<usize> {
        if let Some(column) = table.column_named(name) {
            return Ok(column);
        }
        let columns = table.data.columns();
        let mut listed: Vec<_> = columns.iter().take(MOST_LISTED).map(|it| quoted(it)).collect();
        listed.extend((columns.len() > MOST_LISTED).then(|| "…".to_owned()));
        let why = unknown("column", name, columns.iter().map(String::as_str));
        let is_it = |cell: &Value| matches!(cell, Value::Text(text) if plain(text).eq(plain(name)));
        let mut top = table.data.rows().iter().take(MOST_LISTED);
        let mut advice = top
            .find(|row| row.cells.iter().flatten().any(is_it))
            .map(|row| format!("; if row {} is the heading, remove the lines above it", row.line));
        let key = Some(Value::from(name));
        if table.data.rows().iter().any(|row| row.cells.first() == Some(&key)) {
            let lookup = format!("{{r[{}]: r for r in …}}", self.show(&table.headings.items[0]));
            let heading = advice.unwrap_or_default();
            advice = Some(format!("{heading}; to find rows by name, make a dict: `{lookup}`"));
        }
        let (source, listed) = (table.data.source(), listed.join(", "));
        self.fail(format!("{why} ({source} has {listed}){}", advice.unwrap_or_default()))
    }

    pub(super) fn cell(&self, table: &Table, row: usize, column: usize) -> Expanded {
        match &table.data.rows()[row].cells[column] {
            Some(value) => Ok(value.clone().into()),
            None => self.fail(format!(
                "{}: the cell is missing; fill it in, or give a default with `.get({heading}, …)` on its row; \
                 `.get({heading}, '') != ''` tests whether it is filled",
                table.data.place(row, column),
                heading = self.show(&table.headings.items[column]),
            )),
        }
    }

    pub(super) fn cells(&mut self, table: &Table, row: usize) -> Expanded<Vec<Object>> {
        self.budget.steps += table.columns.len();
        (0..table.columns.len()).map(|column| self.cell(table, row, column)).collect()
    }

    fn column(&mut self, table: &Table, column: usize) -> Expanded {
        self.kept(&table.columns[column], table, |this, row| this.cell(table, row, column))
    }

    pub(super) fn tuples(&mut self, table: &Table) -> Expanded {
        self.kept(&table.tuples, table, |this, row| {
            Ok(Object::Sequence(Sequence::new(Shape::Tuple, this.cells(table, row)?).into()))
        })
    }

    /// A list with an item for each row, which is made only once.
    fn kept(
        &mut self,
        place: &OnceLock<Arc<Sequence>>,
        table: &Table,
        item: impl Fn(&mut Self, usize) -> Expanded,
    ) -> Expanded {
        if let Some(list) = place.get() {
            return Ok(Object::Sequence(list.clone()));
        }
        let items = (0..table.data.rows().len()).map(|row| item(self, row));
        let list = Sequence::new(Shape::Given, items.collect::<Expanded<_>>()?);
        Ok(Object::Sequence(place.get_or_init(|| list.into()).clone()))
    }
}
