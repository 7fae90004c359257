//! Arrangements in traces.

use std::rc::Rc;

use backtrail::{Label, Picture, Problem, Tone};

use crate::view::Illustrated;

/// A picture has so many places in a row.
const PLACES_PER_ROW: usize = 8;

/// An arrangement for a trace, with its items called by `name` and shown in so many `places`.
pub fn illustrated<P: Problem<Choice = usize, Solution = Vec<T>>, T>(
    problem: P,
    places: usize,
    name: impl Fn(&T) -> String,
) -> impl Problem<Choice = usize> {
    let name = Rc::new(name);
    let name_again = Rc::clone(&name);
    let label = move |problem: &mut P, choice| {
        problem.make(choice);
        let items = problem.solution();
        problem.undo(choice);
        Some(label(items.len() - 1, name(items.last()?)))
    };
    let draw = move |problem: &P| draw(places, problem.solution().iter().map(&*name_again));
    Illustrated { problem: problem.into(), label, draw }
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
