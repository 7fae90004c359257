//! Writing solutions.

mod aligned;
mod grid;
mod spelling;
mod template;

use std::io::Write;
use std::sync::Arc;

use backtrail::Printer;

use self::aligned::Aligned;
use self::template::Template;
use super::{Model, Solution, Solving};
use crate::Format;

/// Writes the solutions of one model in one format.
///
/// Text is a line such as `x=1 y="red"`, with the objectives' values if there are any. JSON is an
/// object, and CSV a row, where a string gets a `'` in front if it starts with one, or could be taken
/// for a formula, or for a number or a boolean of the same column. Arrays are tables in text and
/// CSV, and nested objects or lists in JSON.
#[derive(Clone)]
pub struct Writer {
    model: Model,
    format: Format,
    /// The arrays, in text.
    tables: Arc<[Aligned]>,
    /// Everything else.
    template: Template,
}

impl Writer {
    /// A writer for the solutions of `model`.
    pub fn new(model: &Model, format: Format) -> Self {
        let (tables, template) = match format {
            Format::Json | Format::JsonLines => (Vec::new(), Template::json(model)),
            Format::Csv => (Vec::new(), Template::csv(model)),
            _ => (Aligned::all(model), Template::text(model)),
        };
        Self { model: model.clone(), format, tables: tables.into(), template }
    }

    /// The first line of a CSV file. With arrays there is none, as each table has its own.
    pub fn heading(model: &Model) -> String {
        if model.has_arrays() {
            return String::new();
        }
        model.names().map(spelling::csv_name).collect::<Vec<_>>().join(",") + "\n"
    }

    /// What parts two solutions in text or CSV, where an empty line parts the tables of one.
    pub fn separator(model: &Model, format: Format) -> &'static str {
        match format {
            Format::Text if model.has_arrays() => "\n----------\n\n",
            Format::Csv if model.has_arrays() => "\n\n",
            _ => "",
        }
    }

    /// Appends a solution of the writer's model to `out`.
    pub fn write(&self, solution: &Solution, out: &mut Vec<u8>) {
        self.write_positions(&solution.positions, out);
    }

    fn write_positions(&self, positions: &[u64], out: &mut Vec<u8>) {
        let has_objective = !self.format.has_commas() && self.model.has_objective();
        for (number, table) in self.tables.iter().enumerate() {
            table.write(positions, out);
            let is_last = number + 1 == self.tables.len();
            if is_last && self.template.is_empty() && !has_objective {
                return;
            }
            out.push(b'\n');
        }
        self.template.write(positions, out);
        if has_objective {
            out.extend_from_slice(if self.template.is_empty() { b"" } else { b"  " });
            self.write_objectives(positions, out);
        }
        out.extend((self.format != Format::Json).then_some(b'\n'));
    }

    fn write_objectives(&self, positions: &[u64], out: &mut Vec<u8>) {
        let values = self.model.objectives(positions);
        let mut before = if values.len() == 1 { "# objective: " } else { "# objectives: " };
        for value in values {
            let value = value.map_or("undefined".to_owned(), |value| value.to_string());
            write!(out, "{before}{value}").expect("writing to memory cannot fail");
            before = ", ";
        }
    }
}

impl Printer<Solving> for Writer {
    #[inline]
    fn print(&mut self, problem: &Solving, out: &mut Vec<u8>) {
        self.write_positions(problem.assignment(), out);
    }
}

impl Model {
    fn has_arrays(&self) -> bool {
        self.declarations().iter().any(|declaration| !declaration.dimensions.is_empty())
    }
}
