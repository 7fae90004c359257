//! Arrangements in traces.

use std::cell::RefCell;
use std::ops::Range;

use backtrail::{Label, Picture, Problem, Tone};

/// A picture has so many places in a row.
const PLACES_PER_ROW: usize = 8;

/// An arrangement for a trace, with its items called by `name` and shown in so many `places`.
pub fn illustrated<P: Problem<Choice = usize, Choices = Range<usize>, Solution = Vec<T>>, T>(
    problem: P,
    places: usize,
    name: impl Fn(&T) -> String,
) -> impl Problem<Choice = usize> {
    Illustrated { problem: RefCell::new(problem), places, name }
}

struct Illustrated<P, F> {
    /// To name a choice, it is made and undone.
    problem: RefCell<P>,
    places: usize,
    name: F,
}

impl<P, T, F> Problem for Illustrated<P, F>
where
    P: Problem<Choice = usize, Choices = Range<usize>, Solution = Vec<T>>,
    F: Fn(&T) -> String,
{
    type Choice = usize;
    type Choices = Range<usize>;
    type Solution = Vec<T>;

    fn choices(&self) -> Range<usize> {
        self.problem.borrow().choices()
    }

    fn make(&mut self, choice: usize) {
        self.problem.get_mut().make(choice);
    }

    fn undo(&mut self, choice: usize) {
        self.problem.get_mut().undo(choice);
    }

    fn is_solution(&self) -> bool {
        self.problem.borrow().is_solution()
    }

    fn solution(&self) -> Vec<T> {
        self.problem.borrow().solution()
    }

    fn label(&self, choice: usize) -> Option<Label> {
        let mut problem = self.problem.borrow_mut();
        problem.make(choice);
        let items = problem.solution();
        problem.undo(choice);
        Some(label(items.len() - 1, (self.name)(items.last()?)))
    }

    fn picture(&self) -> Option<Picture> {
        draw(self.places, self.solution().iter().map(&self.name))
    }
}

pub(super) fn label(place: usize, name: String) -> Label {
    Label::at(cell(place), name)
}

/// So many `places`, with `names` in the first of them.
pub(super) fn draw(places: usize, names: impl Iterator<Item = String>) -> Option<Picture> {
    let mut picture = Picture::new(places.div_ceil(PLACES_PER_ROW), places.min(PLACES_PER_ROW))?;
    for (place, name) in (0..places).zip(names) {
        picture.write(cell(place), name, Tone::Chosen);
    }
    Some(picture)
}

fn cell(place: usize) -> (usize, usize) {
    (place / PLACES_PER_ROW, place % PLACES_PER_ROW)
}
