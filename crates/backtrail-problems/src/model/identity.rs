//! Telling one model from another, so that a checkpoint is resumed only in its own.

use sha2::{Digest, Sha256};

use super::compiled::{Definition, Source};
use super::domain::Stored;
use super::{Data, Model, Over};

impl Model {
    /// A short text that differs between models, for a [`Checkpoint`](backtrail::Checkpoint). It covers
    /// the data, but not the names of constraints or where a table was read from.
    pub fn identity(&self) -> String {
        let Definition {
            declarations, domains, data, constraints, goals, has_compensated_sum, ..
        } = &self.0.definition;
        let mut hash = Sha256::new();
        let mut add =
            |kind: &str, text: &str| hash.update(format!("{kind} {} {text}\n", text.len()));
        for declaration in declarations {
            add("variable", &declaration.name);
            match domains[declaration.variables.clone()].first().map(|domain| &domain.values) {
                Some(Stored::Range { first, step, len }) => {
                    add("range", &format!("{first} {step} {len}"))
                }
                Some(Stored::List { values, .. }) => {
                    values.iter().for_each(|value| add("value", &value.to_string()))
                }
                None => {}
            }
        }
        for Source { name, given } in data {
            add("data", name);
            match given {
                Over::Expression(text) => add("expression", text),
                Over::Data(data) => add_data(data, &mut add),
            }
        }
        constraints.iter().for_each(|constraint| add("constraint", &constraint.text));
        for goal in goals {
            add(if goal.is_maximum { "maximize" } else { "minimize" }, &goal.text);
        }
        // Checkpoints without this mark were made by adding from left to right.
        if *has_compensated_sum {
            add("sum", "compensated");
        }
        hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

fn add_data(data: &Data, add: &mut dyn FnMut(&str, &str)) {
    match data {
        Data::Value(_) | Data::Range { .. } => add("constant", &data.to_string()),
        Data::List(items) | Data::Tuple(items) => {
            add(
                if matches!(data, Data::List(_)) { "list" } else { "tuple" },
                &items.len().to_string(),
            );
            items.iter().for_each(|item| add_data(item, add));
        }
        Data::Dict(entries) => {
            add("dict", &entries.len().to_string());
            entries.iter().flat_map(|(key, value)| [key, value]).for_each(|it| add_data(it, add));
        }
        Data::Table(table) => {
            add("table", &table.rows().len().to_string());
            table.columns().iter().for_each(|heading| add("column", heading));
            for cell in table.rows().iter().flat_map(|row| &row.cells) {
                add("cell", &cell.as_ref().map(ToString::to_string).unwrap_or_default());
            }
        }
    }
}
