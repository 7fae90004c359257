//! Exact cover in traces.

use std::cell::RefCell;
use std::ops::Range;

use backtrail::{Label, Picture, Problem, Tone};

use super::path::Move;
use super::{Covering, Instance};

/// More items than this get no picture.
const MOST_ITEMS: usize = 1024;

/// The search of `instance` for a trace. Its picture has the items, with those in use shaded.
pub fn illustrated(instance: &Instance) -> impl Problem<Choice = u32> {
    Illustrated { instance, covering: RefCell::new(Covering::new(instance)) }
}

struct Illustrated<'a> {
    instance: &'a Instance,
    /// To name a choice, it is made and undone.
    covering: RefCell<Covering>,
}

impl Problem for Illustrated<'_> {
    type Choice = u32;
    type Choices = Range<u32>;
    type Solution = Vec<usize>;

    fn choices(&self) -> Range<u32> {
        self.covering.borrow().choices()
    }

    fn make(&mut self, choice: u32) {
        self.covering.get_mut().make(choice);
    }

    fn undo(&mut self, choice: u32) {
        self.covering.get_mut().undo(choice);
    }

    fn is_solution(&self) -> bool {
        self.covering.borrow().is_solution()
    }

    fn solution(&self) -> Vec<usize> {
        self.covering.borrow().solution()
    }

    fn label(&self, choice: u32) -> Option<Label> {
        let mut covering = self.covering.borrow_mut();
        let (step, before) = (covering.move_of(choice), covering.options().len());
        covering.make(choice);
        let (taken, forced) = (covering.options().nth(before), covering.options().len() - before);
        covering.undo(choice);
        let (text, forced) = match (step, taken) {
            (Move::Take(_), Some(option)) => {
                (String::from_utf8_lossy(self.instance.text(option)), forced - 1)
            }
            (Move::Leave(_), _) => ("none of these".into(), forced),
            _ => ("skip it".into(), forced),
        };
        Some(if forced == 0 { text.into() } else { format!("{text} (+{forced} forced)").into() })
    }

    fn picture(&self) -> Option<Picture> {
        let (names, matrix) = (&self.instance.names[1..], &self.instance.matrix);
        let mut uses = vec![0; Some(names.len()).filter(|&items| items <= MOST_ITEMS)? + 1];
        for option in self.covering.borrow().options() {
            matrix
                .options
                .get(option as u32)
                .iter()
                .for_each(|entry| uses[entry.item as usize] += 1);
        }
        let mut picture = crate::tiles::of(names.iter().map(String::as_str), 0)?;
        let columns = picture.size().1;
        for (cell, (name, uses)) in names.iter().zip(&uses[1..]).enumerate() {
            let text = if *uses > 1 { format!("{name} ×{uses}") } else { name.clone() };
            picture.write(
                (cell / columns, cell % columns),
                text,
                if *uses > 0 { Tone::Given } else { Tone::Faint },
            );
        }
        Some(picture)
    }
}
