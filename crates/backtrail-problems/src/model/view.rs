//! Models in traces.

use backtrail::{Label, Picture, Tone};

use super::{Solving, Value};

/// More variables than this get no picture.
const MOST_VARIABLES: usize = 1024;

impl Solving {
    pub(super) fn label_of(&self, position: u32) -> Label {
        let variable = self.tree.plan.levels[self.depth].variable;
        let name = &self.model.0.definition.names.in_order[variable];
        let text = self.assigning(name, variable, position as usize);
        match self.grid().map(|grid| grid.size().1) {
            Some(columns) => Label::at((variable / columns, variable % columns), text),
            None => text.into(),
        }
    }

    /// The variables as they were declared, each with its value once it has one.
    pub(super) fn draw(&self) -> Option<Picture> {
        let (mut picture, model) = (self.grid()?, &self.model.0);
        let columns = picture.size().1;
        let mut write = |variable: usize, text, tone| {
            picture.write((variable / columns, variable % columns), text, tone)
        };
        let names = self.short_names();
        for (variable, name) in names.iter().enumerate() {
            match model.definition.domains[variable].len() {
                1 => write(variable, self.assigning(name, variable, 0), Tone::Given),
                _ => write(variable, name.to_owned(), Tone::Faint),
            }
        }
        for level in &self.tree.plan.levels[..self.depth] {
            let position = self.assignment()[level.variable] as usize;
            let text = self.assigning(&names[level.variable], level.variable, position);
            write(level.variable, text, Tone::Chosen);
        }
        Some(picture)
    }

    fn grid(&self) -> Option<Picture> {
        let names = Some(self.model.names()).filter(|names| names.len() <= MOST_VARIABLES)?;
        crate::view::tiles(names, " = 00".len())
    }

    /// The cells of a model's only array go by their keys, which leaves room for their values.
    fn short_names(&self) -> Vec<String> {
        let arrays = self.model.declarations().iter().filter(|it| !it.dimensions.is_empty());
        let has_one_array = arrays.count() == 1;
        let short = |(variable, name): (usize, &str)| match has_one_array {
            true => self.model.keys_of(variable).join(", "),
            false => name.to_owned(),
        };
        self.model.names().enumerate().map(short).collect()
    }

    fn assigning(&self, name: &str, variable: usize, position: usize) -> String {
        match self.model.0.definition.domains[variable].value(position) {
            Value::Token { .. } => format!("{name} = value {position}"),
            value => format!("{name} = {value}"),
        }
    }
}
