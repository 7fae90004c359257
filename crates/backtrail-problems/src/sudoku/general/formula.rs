//! A grid as *groups* of variables, in each of which exactly one is true.
//!
//! There is a variable for each candidate of an open cell. It is in four groups: with the other
//! candidates of its cell, and with the other places for its value in its row, column and box.

use std::ops::Not;

use backtrail::Bits;
use smallvec::SmallVec;

use crate::sudoku::puzzle::Cells;
use crate::sudoku::rules::is_several;
use crate::sudoku::{Puzzle, Shape};

/// A variable or its negation. The largest grids have 15,625 variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u16);

impl Literal {
    #[inline]
    pub(super) fn new(variable: usize, is_positive: bool) -> Self {
        Self((2 * variable) as u16 | u16::from(!is_positive))
    }

    #[inline]
    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(super) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Where a variable is in a group.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub(super) group: u16,
    pub(super) place: u8,
}

pub(super) struct Formula<'a> {
    shape: Shape,
    cells: &'a [u32],
    /// The cell and the value of each variable.
    candidates: Vec<(usize, u8)>,
    occurrences: Vec<[Occurrence; 4]>,
    /// Those of solved cells and of placed values are empty, and play no part.
    groups: Vec<SmallVec<[Literal; 12]>>,
}

impl<'a> Formula<'a> {
    /// The formula of some candidates that the rules have narrowed, so that no group has a lone
    /// member and no candidate repeats a solved cell.
    pub(super) fn new(shape: Shape, cells: &'a [u32]) -> Self {
        let (candidates, occurrences) = (Vec::new(), Vec::new());
        let groups = vec![SmallVec::new(); 4 * cells.len()];
        let mut formula = Self { shape, cells, candidates, occurrences, groups };
        for cell in (0..cells.len()).filter(|&cell| is_several(cells[cell])) {
            Bits(cells[cell].into()).for_each(|value| formula.add_variable(cell, value as usize));
        }
        debug_assert!(formula.groups().all(|members| members.len() != 1));
        formula
    }

    fn add_variable(&mut self, cell: usize, value: usize) {
        let (literal, side) = (Literal::new(self.variable_count(), true), self.shape.side());
        let [row, column, block] = self.shape.houses_of(cell);
        let in_house = |kind: usize, house: usize| (kind * side + value) * side + house;
        let groups = [cell, in_house(1, row), in_house(2, column), in_house(3, block)];
        self.occurrences.push(groups.map(|group| {
            let place = self.groups[group].len() as u8;
            self.groups[group].push(literal);
            Occurrence { group: group as u16, place }
        }));
        self.candidates.push((cell, value as u8 + 1));
    }

    #[inline]
    pub(super) fn variable_count(&self) -> usize {
        self.occurrences.len()
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = &[Literal]> {
        self.groups.iter().map(SmallVec::as_slice)
    }

    #[inline]
    pub(super) fn members(&self, group: u16) -> &[Literal] {
        &self.groups[usize::from(group)]
    }

    #[inline]
    pub(super) fn occurrences(&self, literal: Literal) -> &[Occurrence; 4] {
        &self.occurrences[literal.variable()]
    }

    /// The grid that a model stands for.
    pub(super) fn solution(&self, model: &[Literal]) -> Puzzle {
        let mut cells: Cells = self.cells.iter().map(|values| values.ilog2() as u8 + 1).collect();
        for literal in model.iter().filter(|literal| literal.is_positive()) {
            let (cell, value) = self.candidates[literal.variable()];
            cells[cell] = value;
        }
        Puzzle::from_checked(self.shape, cells)
    }
}
