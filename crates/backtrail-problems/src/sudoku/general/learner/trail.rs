//! The literals that are true, in order and with their reasons, and what the groups make of them.
//!
//! A group is one word, the set of its members that are not false. That stands in for a clause and
//! for up to 300 binary clauses, and a true member visits only the others that are not false yet.

use backtrail::Bits;

use crate::sudoku::general::formula::{Formula, Literal};
use crate::sudoku::rules::is_several;

/// The clause that forced a literal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// It is a decision, a flipped decision, or a clause of one literal.
    None,
    /// Another member of a group is true. This is the negation of that member.
    AtMostOne(Literal),
    /// It is the last member of this group.
    Group(u16),
    Clause(u32),
}

/// A literal that is false, and a reason why it must be true.
pub(super) struct Conflict(pub(super) Literal, pub(super) Reason);

pub(super) struct Trail<'a> {
    pub(super) formula: &'a Formula<'a>,
    /// The work done and not yet reported.
    pub(super) steps: usize,
    literals: Vec<Literal>,
    /// Where each level from 1 up starts.
    starts: Vec<usize>,
    seen_by_groups: usize,
    seen_by_clauses: usize,
    truths: Vec<bool>,
    levels: Vec<u16>,
    reasons: Vec<Reason>,
    /// For each group, the places of the members that are not false.
    remaining: Vec<u32>,
}

impl<'a> Trail<'a> {
    const STEPS_PER_LITERAL: usize = 8;

    pub(super) fn new(formula: &'a Formula<'a>) -> Self {
        let variables = formula.variable_count();
        Self {
            formula,
            steps: 0,
            literals: Vec::with_capacity(variables),
            starts: Vec::new(),
            seen_by_groups: 0,
            seen_by_clauses: 0,
            truths: vec![false; 2 * variables],
            levels: vec![0; variables],
            reasons: vec![Reason::None; variables],
            remaining: formula.groups().map(|members| (1 << members.len()) - 1).collect(),
        }
    }

    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.truths[literal.index()]
    }

    pub(super) fn is_open(&self, literal: Literal) -> bool {
        !self.is_true(literal) && !self.is_true(!literal)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.literals.len() == self.levels.len()
    }

    pub(super) fn literals(&self) -> &[Literal] {
        &self.literals
    }

    /// The literals from before the last decision.
    pub(super) fn settled(&self) -> &[Literal] {
        &self.literals[..self.starts.last().copied().unwrap_or(0)]
    }

    /// The number of decisions.
    pub(super) fn level(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn last_decision(&self) -> Option<Literal> {
        Some(self.literals[*self.starts.last()?])
    }

    pub(super) fn level_of(&self, literal: Literal) -> usize {
        self.levels[literal.variable()].into()
    }

    pub(super) fn reason_of(&self, literal: Literal) -> Reason {
        self.reasons[literal.variable()]
    }

    pub(super) fn decide(&mut self, literal: Literal) {
        self.starts.push(self.literals.len());
        self.assign(literal, Reason::None);
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(self.is_open(literal));
        self.truths[literal.index()] = true;
        self.levels[literal.variable()] = self.starts.len() as u16;
        self.reasons[literal.variable()] = reason;
        self.literals.push(literal);
        if !literal.is_positive() {
            for occurrence in self.formula.occurrences(literal) {
                self.remaining[usize::from(occurrence.group)] &= !(1 << occurrence.place);
            }
        }
    }

    /// Takes back every literal above `level`, and shows each to `undone`.
    pub(super) fn backtrack(&mut self, level: usize, mut undone: impl FnMut(Literal)) {
        let Some(&start) = self.starts.get(level) else { return };
        for literal in self.literals.drain(start..) {
            self.truths[literal.index()] = false;
            // A true variable is in the set already, and a test for that would cost more.
            for occurrence in self.formula.occurrences(literal) {
                self.remaining[usize::from(occurrence.group)] |= 1 << occurrence.place;
            }
            undone(literal);
        }
        self.starts.truncate(level);
        (self.seen_by_groups, self.seen_by_clauses) = (start, start);
    }

    /// Afterwards the others in a true member's groups are false, and a group's last member is true.
    pub(super) fn propagate_groups(&mut self) -> Result<(), Conflict> {
        while let Some(&literal) = self.literals.get(self.seen_by_groups) {
            self.seen_by_groups += 1;
            self.steps += Self::STEPS_PER_LITERAL;
            if literal.is_positive() {
                self.propagate_at_most_one(literal)?;
            } else {
                self.propagate_at_least_one(!literal)?;
            }
        }
        Ok(())
    }

    fn propagate_at_most_one(&mut self, literal: Literal) -> Result<(), Conflict> {
        for occurrence in self.formula.occurrences(literal) {
            let others = self.remaining[usize::from(occurrence.group)] & !(1 << occurrence.place);
            let members = self.formula.members(occurrence.group);
            for place in Bits(others.into()) {
                self.force(!members[place as usize], Reason::AtMostOne(!literal))?;
            }
        }
        Ok(())
    }

    fn propagate_at_least_one(&mut self, literal: Literal) -> Result<(), Conflict> {
        for occurrence in self.formula.occurrences(literal) {
            let remaining = self.remaining[usize::from(occurrence.group)];
            if remaining == 0 {
                return Err(Conflict(literal, Reason::Group(occurrence.group)));
            } else if !is_several(remaining) {
                let last =
                    self.formula.members(occurrence.group)[remaining.trailing_zeros() as usize];
                if !self.is_true(last) {
                    self.assign(last, Reason::Group(occurrence.group));
                }
            }
        }
        Ok(())
    }

    /// Assigns a literal that is not yet true, unless it is false.
    #[inline(always)]
    pub(super) fn force(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        if self.is_true(!literal) {
            return Err(Conflict(literal, reason));
        }
        self.assign(literal, reason);
        Ok(())
    }

    /// The next literal that the clauses have not seen.
    pub(super) fn next_for_clauses(&mut self) -> Option<Literal> {
        let literal = *self.literals.get(self.seen_by_clauses)?;
        self.seen_by_clauses += 1;
        Some(literal)
    }
}
