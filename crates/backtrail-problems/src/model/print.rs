//! Writing solutions.

use std::io::Write;
use std::sync::Arc;

use backtrail::Printer;

use super::domain::Stored;
use super::expression::is_name;
use super::{Model, Solution, Solving, Value};
use crate::Format;
use crate::text::csv_field;

/// Writes the solutions of one model in one format.
///
/// Text is a line such as `x=1 y="red"`, with the objective's value if there is one. JSON is an
/// object, and CSV a row, where a string gets a `'` in front if it starts with one, or could be taken
/// for a formula, or for a number or a boolean of the same column.
#[derive(Clone)]
pub struct Writer {
    model: Model,
    format: Format,
    columns: Arc<[Column]>,
}

struct Column {
    /// What goes before the value.
    label: String,
    /// The values of a list as they are written, end to end.
    cells: Vec<u8>,
    /// Where each of them starts, and where the last ends.
    starts: Vec<usize>,
}

impl Writer {
    /// A writer for the solutions of `model`.
    pub fn new(model: &Model, format: Format) -> Self {
        let named = model.names().zip(&model.0.definition.domains).enumerate();
        let columns = named.map(|(number, (name, domain))| {
            let mut label = match format {
                Format::Json | Format::JsonLines => format!(",{}:", Value::from(name)),
                Format::Csv => ",".to_owned(),
                _ if is_name(name) => format!(" {name}="),
                _ => format!(" {}=", Value::from(name)),
            };
            label.drain(..usize::from(number == 0));
            let values = match &domain.values {
                Stored::Range { .. } => &[][..],
                Stored::List { values, .. } => values,
            };
            let is_mixed = values.iter().any(|value| !matches!(value, Value::Text(_)));
            let (mut cells, mut starts) = (Vec::new(), vec![0]);
            for value in values {
                match value {
                    Value::Text(text) if format == Format::Csv => {
                        cells.extend(csv_field(text, is_mixed).bytes())
                    }
                    _ => write!(cells, "{value}").expect("writing to memory cannot fail"),
                }
                starts.push(cells.len());
            }
            Column { label, cells, starts }
        });
        Self { columns: columns.collect(), model: model.clone(), format }
    }

    /// The first line of a CSV file.
    pub fn heading(model: &Model) -> String {
        let names = model
            .names()
            .map(|name| if is_name(name) { name.to_owned() } else { csv_field(name, false) });
        names.collect::<Vec<_>>().join(",") + "\n"
    }

    /// Appends a solution of the writer's model to `out`.
    pub fn write(&self, solution: &Solution, out: &mut Vec<u8>) {
        self.write_positions(&solution.positions, out);
    }

    fn write_positions(&self, positions: &[u64], out: &mut Vec<u8>) {
        let definition = &self.model.0.definition;
        let is_json = self.format.is_json();
        out.extend(is_json.then_some(b'{'));
        for ((column, domain), &position) in
            self.columns.iter().zip(&definition.domains).zip(positions)
        {
            out.extend_from_slice(column.label.as_bytes());
            match domain.values {
                Stored::Range { first, step, .. } => {
                    let value = first.wrapping_add(step.wrapping_mul(position as i64));
                    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
                }
                Stored::List { .. } => {
                    let ends = &column.starts[position as usize..][..2];
                    out.extend_from_slice(&column.cells[ends[0]..ends[1]])
                }
            }
        }
        out.extend(is_json.then_some(b'}'));
        if !self.format.has_commas() && !definition.goals.is_empty() {
            let shown =
                |value: Option<Value>| value.map_or("undefined".to_owned(), |it| it.to_string());
            let values: Vec<_> = self.model.objectives(positions).into_iter().map(shown).collect();
            let ending = if values.len() > 1 { "s" } else { "" };
            write!(out, "  # objective{ending}: {}", values.join(", "))
                .expect("writing to memory cannot fail");
        }
        out.extend((self.format != Format::Json).then_some(b'\n'));
    }
}

impl Printer<Solving> for Writer {
    #[inline]
    fn print(&mut self, problem: &Solving, out: &mut Vec<u8>) {
        self.write_positions(problem.assignment(), out);
    }
}
