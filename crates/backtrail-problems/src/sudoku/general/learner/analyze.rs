//! From a conflict to a clause that prevents it.
//!
//! The literals of the last level are replaced by their reasons, latest first, until one is left:
//! the first unique implication point. Then any literal that follows from the others is dropped.

use std::slice;

use backtrail_cp::heuristics::Activity;

use super::clauses::Clauses;
use super::trail::{Conflict, Reason, Trail};
use crate::sudoku::general::formula::Literal;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// The variable is in the clause, or follows from those that are.
    Covered,
    /// It was not found to follow.
    Uncovered,
}

pub(super) struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<usize>,
    clause: Vec<Literal>,
    /// Whether the clause has a literal of each level.
    has_level: Vec<bool>,
}

impl Analysis {
    /// The longest chain of reasons that is followed to drop a literal.
    const MOST_DEPTH: usize = 64;

    pub(super) fn new(variables: usize) -> Self {
        let marks = vec![Mark::None; variables];
        Self { marks, marked: Vec::new(), clause: Vec::new(), has_level: Vec::new() }
    }

    /// A false clause and its glue. Only its first literal is of the last level, and the second is
    /// the latest of the rest.
    pub(super) fn explain(
        &mut self,
        conflict: Conflict,
        trail: &Trail<'_>,
        clauses: &mut Clauses,
        activity: &mut Activity,
    ) -> (Box<[Literal]>, u32) {
        let point = self.resolve(conflict, trail, clauses);
        self.marked.iter().for_each(|&variable| activity.bump(variable, 1.0));

        self.has_level.clear();
        self.has_level.resize(trail.level(), false);
        self.clause.iter().for_each(|&literal| self.has_level[trail.level_of(literal)] = true);
        let glue = 1 + self.has_level.iter().filter(|&&has| has).count() as u32;

        let mut clause = Vec::with_capacity(self.clause.len() + 1);
        clause.push(!point);
        while let Some(literal) = self.clause.pop() {
            if !self.follows(literal, 0, trail, clauses) {
                clause.push(literal);
            }
        }
        if let Some(latest) = (1..clause.len()).max_by_key(|&index| trail.level_of(clause[index])) {
            clause.swap(1, latest);
        }
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::None);
        (clause.into(), glue)
    }

    /// Returns the implication point, and leaves the literals of lower levels in the clause.
    fn resolve(&mut self, conflict: Conflict, trail: &Trail<'_>, clauses: &mut Clauses) -> Literal {
        let Conflict(literal, mut reason) = conflict;
        let mut unresolved = self.include(literal, trail);
        let mut earlier = trail.literals().iter().rev();
        loop {
            if let Reason::Clause(clause) = reason {
                clauses.mark_used(clause);
            }
            for &cause in literals_of(&reason, trail, clauses) {
                unresolved += self.include(cause, trail);
            }
            let is_marked = |literal: &&Literal| self.marks[literal.variable()] != Mark::None;
            let &latest = earlier.find(is_marked).expect("a conflict involves the last level");
            unresolved -= 1;
            if unresolved == 0 {
                return latest;
            }
            reason = trail.reason_of(latest);
        }
    }

    /// Takes in a false literal, and returns how many that adds to those of the last level.
    fn include(&mut self, literal: Literal, trail: &Trail<'_>) -> usize {
        let level = trail.level_of(literal);
        if level == 0 || self.marks[literal.variable()] != Mark::None {
            return 0;
        }
        self.mark(literal, Mark::Covered);
        match trail.reason_of(literal) {
            _ if level == trail.level() => 1,
            // One true variable strikes out many, so naming it instead makes the clause shorter.
            Reason::AtMostOne(other) => self.include(other, trail),
            _ => {
                self.clause.push(literal);
                0
            }
        }
    }

    /// Whether the rest of the clause makes `literal` false.
    fn follows(
        &mut self,
        literal: Literal,
        depth: usize,
        trail: &Trail<'_>,
        clauses: &Clauses,
    ) -> bool {
        let reason = trail.reason_of(literal);
        if reason == Reason::None || depth > Self::MOST_DEPTH {
            return false;
        }
        literals_of(&reason, trail, clauses).iter().all(|&cause| {
            let (mark, level) = (self.marks[cause.variable()], trail.level_of(cause));
            if cause.variable() == literal.variable() || level == 0 || mark == Mark::Covered {
                return true;
            } else if mark == Mark::Uncovered || !self.has_level[level] {
                return false;
            }
            let follows = self.follows(cause, depth + 1, trail, clauses);
            self.mark(cause, if follows { Mark::Covered } else { Mark::Uncovered });
            follows
        })
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }
}

/// The false literals of a reason, and perhaps the one that it forced.
fn literals_of<'a>(
    reason: &'a Reason,
    trail: &'a Trail<'_>,
    clauses: &'a Clauses,
) -> &'a [Literal] {
    match reason {
        Reason::None => &[],
        Reason::AtMostOne(literal) => slice::from_ref(literal),
        Reason::Group(group) => trail.formula.members(*group),
        Reason::Clause(clause) => clauses.literals(*clause),
    }
}
