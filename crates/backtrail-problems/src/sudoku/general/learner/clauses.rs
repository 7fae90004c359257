//! The learned clauses. Each watches its first two literals, and sleeps until one becomes false.

use std::cmp::Reverse;
use std::mem;

use super::trail::{Conflict, Reason, Trail};
use crate::sudoku::general::Settings;
use crate::sudoku::general::formula::Literal;

#[derive(Default)]
struct Clause {
    /// Empty once it is forgotten. While it is a reason, the literal that it forced is first.
    literals: Box<[Literal]>,
    /// The number of levels that it spanned. The fewer, the sooner it is of use again.
    glue: u32,
    /// Whether it has had a part in a conflict since clauses were last forgotten.
    was_used: bool,
}

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// Another of its literals. If that is true, the clause need not be fetched.
    blocker: Literal,
}

pub(super) struct Clauses {
    clauses: Vec<Clause>,
    vacancies: Vec<u32>,
    /// The watchers of each literal.
    watchers: Vec<Vec<Watcher>>,
    /// The clauses that may be added before some are forgotten.
    spare: usize,
    room: usize,
    most_room: usize,
}

impl Clauses {
    /// A clause with so little glue is worth keeping even if it has been idle.
    const LOW_GLUE: u32 = 3;

    pub(super) fn new(variables: usize, settings: &Settings) -> Self {
        Self {
            clauses: Vec::new(),
            vacancies: Vec::new(),
            watchers: vec![Vec::new(); 2 * variables],
            spare: settings.first_room,
            room: settings.first_room,
            most_room: settings.most_room,
        }
    }

    pub(super) fn literals(&self, clause: u32) -> &[Literal] {
        &self.clauses[clause as usize].literals
    }

    pub(super) fn mark_used(&mut self, clause: u32) {
        self.clauses[clause as usize].was_used = true;
    }

    pub(super) fn add(&mut self, literals: Box<[Literal]>, glue: u32) -> u32 {
        let clause = self.vacancies.pop().unwrap_or_else(|| {
            self.clauses.push(Clause::default());
            self.clauses.len() as u32 - 1
        });
        self.watchers[literals[0].index()].push(Watcher { clause, blocker: literals[1] });
        self.watchers[literals[1].index()].push(Watcher { clause, blocker: literals[0] });
        self.clauses[clause as usize] = Clause { literals, glue, was_used: true };
        self.spare = self.spare.saturating_sub(1);
        clause
    }

    /// Has each clause that watches a newly false literal watch another, or force its last.
    pub(super) fn propagate(
        &mut self,
        lost: Literal,
        trail: &mut Trail<'_>,
    ) -> Result<(), Conflict> {
        if self.watchers[lost.index()].is_empty() {
            return Ok(());
        }
        let mut watchers = mem::take(&mut self.watchers[lost.index()]);
        let mut result = Ok(());
        trail.steps += 2 * watchers.len();
        watchers.retain_mut(|watcher| {
            if trail.is_true(watcher.blocker) || result.is_err() {
                return true;
            }
            let literals = &mut self.clauses[watcher.clause as usize].literals;
            let other = if literals[0] == lost { literals[1] } else { literals[0] };
            watcher.blocker = other;
            if trail.is_true(other) {
                return true;
            }
            (literals[0], literals[1]) = (other, lost);
            let Some(heir) = literals[2..].iter().position(|&heir| !trail.is_true(!heir)) else {
                result = trail.force(other, Reason::Clause(watcher.clause));
                return true;
            };
            literals.swap(1, heir + 2);
            self.watchers[literals[1].index()].push(*watcher);
            false
        });
        self.watchers[lost.index()] = watchers;
        result
    }

    pub(super) fn are_crowded(&self) -> bool {
        self.spare == 0
    }

    /// Keeps the best clauses in half of the room, which grows a little, and any that are reasons.
    pub(super) fn forget_half(&mut self, trail: &Trail<'_>) {
        let may_go = |&index: &u32| {
            self.literals(index).first().is_some_and(|&first| {
                !trail.is_true(first) || trail.reason_of(first) != Reason::Clause(index)
            })
        };
        let mut ranked: Vec<u32> = (0..self.clauses.len() as u32).filter(may_go).collect();
        ranked.sort_by_cached_key(|&index| {
            let clause = &self.clauses[index as usize];
            (
                Reverse(clause.was_used || clause.glue <= Self::LOW_GLUE),
                clause.glue,
                clause.literals.len(),
            )
        });
        for &index in ranked.iter().skip(self.room / 2) {
            self.clauses[index as usize] = Clause::default();
            self.vacancies.push(index);
        }
        for watchers in &mut self.watchers {
            watchers.retain(|watcher| !self.clauses[watcher.clause as usize].literals.is_empty());
        }
        self.clauses.iter_mut().for_each(|clause| clause.was_used = false);
        self.room = self.most_room.min(self.room + 3 * self.room.isqrt());
        self.spare = self.room.div_ceil(2);
    }
}
