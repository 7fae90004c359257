//! Messages about a string that is compared with a variable, though no variable can be it.

use foldhash::HashSet;

use super::Symbols;
use super::symbols::{address, reads_as_number};
use crate::model::error::{cut, nearest};
use crate::model::{Data, Error, Value};
use crate::table::Note;

/// So many different strings get a warning each.
const MOST_WARNINGS: usize = 5;

/// The addresses of such strings. Tables outlive the expansion, so a cell's is never another's.
pub type Unmatched = HashSet<usize>;

impl Symbols {
    pub(super) fn no_variable_can_be(&self, text: &str) -> String {
        let show = |text: &str| cut(&Data::from(text).to_string());
        let mut known: Vec<&str> = self.texts.iter().map(|text| &**text).collect();
        known.sort_unstable();
        let advice = match nearest(text, known.into_iter()) {
            Some(near) => format!("; did you mean {}?", show(near)),
            None if reads_as_number(text) => "; a number has no quotes".to_owned(),
            None => String::new(),
        };
        format!("no variable can be {}{advice}", show(text))
    }

    /// A warning at the first cell that has each of them.
    pub fn unmatched_cells(&self) -> Vec<Note> {
        let (mut notes, mut seen) = (Vec::new(), HashSet::default());
        for table in self.tables.iter().filter(|_| !self.unmatched.is_empty()) {
            for (at, row) in table.rows().iter().enumerate() {
                for (column, cell) in row.cells.iter().enumerate() {
                    if let Some(Value::Text(text)) = cell
                        && self.unmatched.contains(&address(text))
                        && !self.texts.contains(text)
                        && seen.insert(text)
                        && seen.len() <= MOST_WARNINGS
                    {
                        let (place, why) = (table.place(at, column), self.no_variable_can_be(text));
                        notes.push(Error::new(format!("{place}: {why}")));
                    }
                }
            }
        }
        if seen.len() > MOST_WARNINGS {
            let more = seen.len() - MOST_WARNINGS;
            notes.push(Error::new(format!("the tables have {more} more that no variable can be")));
        }
        notes
    }
}
