//! Models in traces.

use backtrail::{Label, Picture, Tone};

use super::{Solving, Value};

/// More variables than this get no picture.
const MOST_VARIABLES: usize = 1024;

impl Solving {
    pub(super) fn label_of(&self, position: u32) -> Label {
        let variable = self.tree.plan.levels[self.depth].variable;
        let text = self.assigning(variable, position as usize);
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
        for (variable, name) in self.model.names().enumerate() {
            match model.definition.domains[variable].len() {
                1 => write(variable, self.assigning(variable, 0), Tone::Given),
                _ => write(variable, name.to_owned(), Tone::Faint),
            }
        }
        for level in &self.tree.plan.levels[..self.depth] {
            let position = self.assignment()[level.variable] as usize;
            write(level.variable, self.assigning(level.variable, position), Tone::Chosen);
        }
        Some(picture)
    }

    fn grid(&self) -> Option<Picture> {
        let names = Some(self.model.names()).filter(|names| names.len() <= MOST_VARIABLES)?;
        crate::view::tiles(names, " = 00".len())
    }

    fn assigning(&self, variable: usize, position: usize) -> String {
        let definition = &self.model.0.definition;
        let name = &definition.names.in_order[variable];
        match definition.domains[variable].value(position) {
            Value::Token { .. } => format!("{name} = value {position}"),
            value => format!("{name} = {value}"),
        }
    }
}
