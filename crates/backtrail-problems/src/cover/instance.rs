//! A checked instance, with the names and texts that its user wrote.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::matrix::{Lists, Matrix};
use crate::table::Note;
use crate::text::excerpt;

/// Items and options, from a [`Builder`](super::Builder) or a text.
#[derive(Clone, Debug)]
pub struct Instance {
    pub(super) matrix: Arc<Matrix>,
    pub(super) names: Vec<String>,
    pub(super) texts: Lists<u8>,
    pub(super) dropped: Vec<Dropped>,
    pub(super) notes: Vec<Note>,
}

/// An option with no primary item. It keeps its number, and is in no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// Its number, from 0.
    pub option: usize,
    /// Its line, from 1, if it was read from a text.
    pub line: Option<usize>,
}

impl Instance {
    /// What was left out of its file, for a front end to print as warnings.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The options that were dropped, in order.
    pub fn dropped(&self) -> &[Dropped] {
        &self.dropped
    }

    /// A warning for each of the first few of those, and one for the rest.
    pub fn dropped_notes(&self) -> Vec<Note> {
        const MOST_NAMED: usize = 5;
        let name = |&Dropped { option, line }: &Dropped| {
            let note = Note::new(format!("option {option} has no primary item, and is dropped"));
            line.into_iter().fold(note, Note::at)
        };
        let mut notes = Vec::from_iter(self.dropped.iter().take(MOST_NAMED).map(name));
        if self.dropped.len() > MOST_NAMED {
            notes.push(Note::new(format!("so are {} more", self.dropped.len() - MOST_NAMED)));
        }
        notes
    }

    /// Why there is no solution, if some item has too few options.
    pub fn obstacle(&self) -> Option<String> {
        let Matrix { items, .. } = &*self.matrix;
        let degree = |item: usize| self.matrix.degree(item as u32);
        let item = (0..items.len()).find(|&item| degree(item) < items[item].lower as usize)?;
        let name = excerpt(&self.names[item]);
        Some(match degree(item) {
            0 => format!("item {name} is in no option"),
            1 => format!("item {name} is in only 1 option, fewer than its lower bound"),
            few => format!("item {name} is in only {few} options, fewer than its lower bound"),
        })
    }

    /// A short text that differs whenever the tree or the printed options do, for checkpoints.
    pub fn identity(&self) -> String {
        let (Matrix { items, options, .. }, mut hash) = (&*self.matrix, Sha256::new());
        let mut add = |numbers: [u32; 3]| hash.update(numbers.map(u32::to_le_bytes).as_flattened());
        for item in &items[1..] {
            add([item.lower as u32, item.upper as u32, item.is_primary.into()]);
        }
        options.values.iter().for_each(|entry| add([entry.option, entry.item, entry.colour]));
        for option in 0..options.len() {
            hash.update(self.text(option));
            hash.update(b"\n");
        }
        let hash: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        format!("items={} options={} sha256={hash}", items.len() - 1, options.len())
    }

    /// An option as it was written.
    #[inline]
    pub(super) fn text(&self, option: usize) -> &[u8] {
        self.texts.get(option as u32)
    }
}
