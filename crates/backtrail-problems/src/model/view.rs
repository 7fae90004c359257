//! Models in traces.

use std::ops::Range;

use backtrail::{Label, Picture, Problem, Tone};
use backtrail_view::text::{WIDEST_TEXT, shortened};

use super::{Solution, Solving, Value};

/// More variables than this get no picture.
const MOST_VARIABLES: usize = 1024;

impl Solving {
    pub(super) fn label_of(&self, position: u32) -> Label {
        self.label_at(self.depth, position).because("the constraints leave some variable no value")
    }

    fn label_at(&self, depth: usize, position: u32) -> Label {
        let variable = self.tree.plan.levels[depth].variable;
        let name = &self.model.0.definition.names.in_order[variable];
        let text = format!("{name} = {}", self.value_text(variable, position as usize));
        match self.grid().map(|grid| grid.size().1) {
            Some(columns) => Label::at((variable / columns, variable % columns), text),
            None => text.into(),
        }
    }

    /// The variables as they were declared, each with its value once it has one.
    pub(super) fn draw(&self) -> Option<Picture> {
        let levels = &self.tree.plan.levels[..self.depth];
        self.draw_with(levels.iter().map(|level| self.assignment()[level.variable] as u32))
    }

    /// The same, with these values at the first levels.
    fn draw_with(&self, positions: impl Iterator<Item = u32>) -> Option<Picture> {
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
        for (level, position) in self.tree.plan.levels.iter().zip(positions) {
            let position = position as usize;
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

    /// In a cell, a long name gives way to the value.
    fn assigning(&self, name: &str, variable: usize, position: usize) -> String {
        let rest = format!(" = {}", self.value_text(variable, position));
        shortened(name, WIDEST_TEXT.saturating_sub(rest.chars().count()).max(WIDEST_TEXT / 3))
            + &rest
    }

    fn value_text(&self, variable: usize, position: usize) -> String {
        match self.model.0.definition.domains[variable].value(position) {
            Value::Token { .. } => format!("value {position}"),
            value => value.to_string(),
        }
    }

    /// The same search for a plain trace: every value is a choice, and an invalid one can be made.
    pub fn unfiltered(self) -> impl Problem<Choice = u32> {
        Unfiltered { solving: self, positions: Vec::new() }
    }
}

struct Unfiltered {
    /// It follows the choices as far as they are valid.
    solving: Solving,
    positions: Vec<u32>,
}

impl Problem for Unfiltered {
    type Choice = u32;
    type Choices = Range<u32>;
    type Solution = Solution;

    fn choices(&self) -> Range<u32> {
        let Solving { model, tree, .. } = &self.solving;
        let level = tree.plan.levels.get(self.positions.len());
        0..level.map_or(0, |level| model.0.definition.domains[level.variable].len() as u32)
    }

    fn is_valid(&self, position: u32) -> bool {
        self.solving.depth == self.positions.len()
            && self.solving.choices().any(|live| live == position)
    }

    fn make(&mut self, position: u32) {
        if self.is_valid(position) {
            self.solving.make(position);
        }
        self.positions.push(position);
    }

    fn undo(&mut self, position: u32) {
        if self.solving.depth == self.positions.len() {
            self.solving.undo(position);
        }
        self.positions.pop();
    }

    fn is_solution(&self) -> bool {
        self.solving.is_solution()
    }

    fn solution(&self) -> Solution {
        self.solving.solution()
    }

    fn label(&self, position: u32) -> Option<Label> {
        let label = self.solving.label_at(self.positions.len(), position);
        Some(label.because("the constraints rule it out"))
    }

    fn picture(&self) -> Option<Picture> {
        self.solving.draw_with(self.positions.iter().copied())
    }
}
