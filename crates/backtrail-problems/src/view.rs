//! Traces of problems that have names and no board.

use std::cell::RefCell;

use backtrail::{Label, Picture, Problem};

/// A problem with labels and pictures. To name a choice, `label` may make it and undo it.
pub(crate) struct Illustrated<P, L, D> {
    pub problem: RefCell<P>,
    pub label: L,
    pub draw: D,
}

impl<P, L, D> Problem for Illustrated<P, L, D>
where
    P: Problem,
    L: Fn(&mut P, P::Choice) -> Option<Label>,
    D: Fn(&P) -> Option<Picture>,
{
    type Choice = P::Choice;
    type Choices = P::Choices;
    type Solution = P::Solution;

    fn choices(&self) -> P::Choices {
        self.problem.borrow().choices()
    }

    fn is_valid(&self, choice: P::Choice) -> bool {
        self.problem.borrow().is_valid(choice)
    }

    fn make(&mut self, choice: P::Choice) {
        self.problem.get_mut().make(choice);
    }

    fn undo(&mut self, choice: P::Choice) {
        self.problem.get_mut().undo(choice);
    }

    fn is_solution(&self) -> bool {
        self.problem.borrow().is_solution()
    }

    fn solution(&self) -> P::Solution {
        self.problem.borrow().solution()
    }

    fn label(&self, choice: P::Choice) -> Option<Label> {
        (self.label)(&mut self.problem.borrow_mut(), choice)
    }

    fn picture(&self) -> Option<Picture> {
        (self.draw)(&self.problem.borrow())
    }
}

/// An empty grid that is about square, with a cell for each text and so many `extra` characters.
pub(crate) fn tiles<'a>(
    texts: impl ExactSizeIterator<Item = &'a str>,
    extra: usize,
) -> Option<Picture> {
    let cells = texts.len();
    // A cell is at least square, and three characters are about its height.
    let squares =
        texts.map(|text| (text.chars().count() + extra).min(24).div_ceil(3)).max()?.max(1);
    let columns = (cells / squares).isqrt().max(1);
    Picture::new(cells.div_ceil(columns), columns)
}
