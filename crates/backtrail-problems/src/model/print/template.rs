//! Output that is the same for every solution but for the values, so that a listing only copies.

use std::mem;
use std::sync::Arc;

use super::grid::{Grid, Row};
use super::spelling::{self, Spelling, in_quotes};
use crate::model::expression::is_name;
use crate::model::{Declaration, Dimension, Model, Value};
use crate::text::csv_field;

#[derive(Clone)]
pub struct Template {
    slots: Arc<[Slot]>,
    end: Arc<str>,
}

struct Slot {
    before: String,
    variable: usize,
    spelling: Spelling,
}

/// A template being made.
#[derive(Default)]
struct Draft {
    slots: Vec<Slot>,
    /// What has come since the last slot.
    text: String,
}

impl Template {
    /// The single variables, as `x=1 y="red"`.
    pub fn text(model: &Model) -> Self {
        let mut draft = Draft::default();
        for (number, single) in singles(model).enumerate() {
            let name = &single.name;
            draft.text += if number == 0 { "" } else { " " };
            draft.text += &if is_name(name) { name.clone() } else { in_quotes(name, false) };
            draft.text += "=";
            draft.value(single.variables.start, &Spelling::new(model, single, in_quotes));
        }
        draft.finish()
    }

    pub fn json(model: &Model) -> Self {
        let mut draft = Draft::default();
        draft.text += "{";
        for (number, declaration) in model.declarations().iter().enumerate() {
            draft.text += if number == 0 { "" } else { "," };
            draft.text += &json_key(&declaration.name);
            let levels: Vec<_> = declaration.dimensions.iter().map(Level::of).collect();
            let spelling = Spelling::new(model, declaration, in_quotes);
            draft.nested(&levels, &mut { declaration.variables.start }, &spelling);
        }
        draft.text += "}";
        draft.finish()
    }

    /// A row of values. With arrays it is their tables, and then one of the single variables.
    pub fn csv(model: &Model) -> Self {
        let mut grids = Grid::all(model, csv_field);
        let has_headings = !grids.is_empty();
        if singles(model).next().is_some() {
            let variables = singles(model).map(|single| single.variables.start).collect();
            grids.push(Grid {
                heading: singles(model).map(|single| csv_field(&single.name, false)).collect(),
                spellings: singles(model).map(|it| Spelling::new(model, it, csv_field)).collect(),
                rows: vec![Row { keys: Vec::new(), variables }],
            });
        }
        // Strict readers want as many fields in every row.
        let width = grids.iter().map(|grid| grid.heading.len()).max().unwrap_or(0);
        let mut draft = Draft::default();
        for (number, grid) in grids.iter().enumerate() {
            let padding = ",".repeat(width - grid.heading.len());
            draft.text += if number == 0 { "" } else { "\n" };
            if has_headings {
                draft.text += &format!("{}{padding}\n", grid.heading.join(","));
            }
            for row in &grid.rows {
                draft.csv_row(row, &grid.spellings);
                draft.text += &format!("{padding}\n");
            }
        }
        // The writer ends the last line.
        draft.text.pop();
        draft.finish()
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    #[inline]
    pub fn write(&self, positions: &[u64], out: &mut Vec<u8>) {
        for slot in self.slots.iter() {
            out.extend_from_slice(slot.before.as_bytes());
            slot.spelling.write(positions[slot.variable], out);
        }
        out.extend_from_slice(self.end.as_bytes());
    }
}

/// A dimension in JSON: a list, or an object.
struct Level {
    brackets: [char; 2],
    /// What goes before each item.
    keys: Vec<String>,
}

impl Level {
    fn of(dimension: &Dimension) -> Self {
        if dimension.is_counted {
            return Self { brackets: ['[', ']'], keys: vec![String::new(); dimension.keys.len()] };
        }
        let keys = spelling::labels(dimension).iter().map(|label| json_key(label)).collect();
        Self { brackets: ['{', '}'], keys }
    }
}

impl Draft {
    fn value(&mut self, variable: usize, spelling: &Spelling) {
        let before = mem::take(&mut self.text);
        self.slots.push(Slot { before, variable, spelling: spelling.clone() });
    }

    fn nested(&mut self, levels: &[Level], next: &mut usize, spelling: &Spelling) {
        let [level, inner @ ..] = levels else {
            self.value(*next, spelling);
            *next += 1;
            return;
        };
        self.text.push(level.brackets[0]);
        for (number, key) in level.keys.iter().enumerate() {
            self.text += if number == 0 { "" } else { "," };
            self.text += key;
            self.nested(inner, next, spelling);
        }
        self.text.push(level.brackets[1]);
    }

    fn csv_row(&mut self, row: &Row, spellings: &[Spelling]) {
        self.text += &row.keys.join(",");
        for (column, (&variable, spelling)) in row.variables.iter().zip(spellings).enumerate() {
            self.text += if column + row.keys.len() == 0 { "" } else { "," };
            self.value(variable, spelling);
        }
    }

    fn finish(self) -> Template {
        Template { slots: self.slots.into(), end: self.text.into() }
    }
}

fn singles(model: &Model) -> impl Iterator<Item = &Declaration> {
    model.declarations().iter().filter(|declaration| declaration.dimensions.is_empty())
}

fn json_key(name: &str) -> String {
    format!("{}:", Value::from(name))
}
