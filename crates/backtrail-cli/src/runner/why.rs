//! `--why`.

use anyhow::{Result, ensure};
use backtrail_catalog::entries::Model;
use backtrail_problems::Format;
use backtrail_problems::model::Why;

use super::Runner;
use crate::exit::{Exit, note};

impl Runner<'_> {
    pub fn ask_why(&self, model: &Model) -> Result<Why> {
        let format = self.format;
        ensure!(
            matches!(format, Format::Text | Format::Json | Format::JsonLines),
            "--why writes text, json or jsonl, not {format}"
        );
        let why = model.why(&self.request().settings);
        self.display.clear();
        Ok(why?)
    }

    pub fn deliver_why(&self, why: &Why) -> Result<Exit> {
        let (sentence, items, exit) = match why {
            Why::Solvable(_) => {
                let sentence = "the model has a solution, so no constraints conflict";
                (sentence.to_owned(), Vec::new(), Exit::Answered)
            }
            Why::NoValues(name) => {
                (format!("the variable {name} has no values"), Vec::new(), Exit::NoSolution)
            }
            Why::Conflict(conflict) => {
                (conflict.to_string(), conflict.to_json().collect(), Exit::NoSolution)
            }
            Why::Unknown => {
                note("it is not yet known whether the model has a solution");
                return self.stopped_early();
            }
        };
        self.destination.write_text(&match self.format {
            Format::Json => format!("[{}]\n", items.join(", ")),
            Format::JsonLines => items.iter().map(|item| format!("{item}\n")).collect(),
            _ => format!("{sentence}\n"),
        })?;
        if self.format != Format::Text && items.is_empty() {
            note(sentence);
        }
        if matches!(why, Why::Conflict(conflict) if !conflict.is_minimal()) {
            note("these constraints conflict, but some of them may not be needed for that");
            return self.stopped_early();
        }
        Ok(exit)
    }
}
