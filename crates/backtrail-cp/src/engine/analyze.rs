//! Conflict analysis: learning a clause at the first unique implication point, and minimising it.
//!
//! The conflict is a set of true literals that cannot all hold. The latest is replaced by its reason,
//! again and again, until it is the only one of its level.

use std::collections::BinaryHeap;

use super::Solver;
use super::domains::Reason;
use crate::Lit;

/// Stands for no literal. Every real one is greater.
const ABSENT: Lit = Lit(0);

/// Minimising looks so deep into reasons, and into no longer inequality.
const DEEPEST: usize = 30;
const LONGEST_INEQUALITY: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Unknown,
    Implied,
    Needed,
}

/// Working space, which is left clean after each conflict.
#[derive(Clone, Default)]
pub(super) struct Analysis {
    /// The places in the trail of the conflict's literals.
    places: BinaryHeap<u32>,
    /// For each of those places, the strongest literal that the conflict needs of its event.
    needed: Vec<Lit>,
    /// For each variable, its literal in the clause and that one's place.
    in_clause: Vec<(Lit, u32)>,
    verdicts: Vec<Verdict>,
    judged: Vec<u32>,
    stack: Vec<Lit>,
    earlier: Vec<(u32, Lit)>,
    /// The result. Its first literal is the one to assert, and its second is of the next level down.
    pub clause: Vec<Lit>,
}

impl Analysis {
    pub fn add_variable(&mut self) {
        self.in_clause.extend([(ABSENT, 0); 2]);
    }
}

impl Solver {
    /// Learns a clause from the last conflict. Returns the level to jump back to and the number of
    /// levels in the clause, or `None` if the conflict needs no decision.
    pub(super) fn analyze(&mut self) -> Option<(usize, u16)> {
        self.make_room();
        let (literal, reason) = self.domains.failure;
        self.analysis.stack.push(!literal);
        self.resolve(literal, reason, self.domains.trail.len());
        let point = loop {
            let (place, literal) = self.take_latest()?;
            let event = self.domains.trail[place];
            let next =
                self.analysis.places.peek().map(|&next| self.domains.trail[next as usize].level);
            if next.is_none_or(|level| level < event.level) {
                break literal;
            }
            self.resolve(literal, event.reason, place);
        };
        Some(self.build_clause(point))
    }

    /// The assumptions that make `assumption` false, with it.
    pub(super) fn core_against(&mut self, assumption: Lit) -> Vec<Lit> {
        self.make_room();
        let mut core = vec![assumption];
        self.analysis.stack.push(!assumption);
        self.resolve(assumption, Reason::Given, 0);
        while let Some((place, literal)) = self.take_latest() {
            match self.domains.trail[place] {
                event if matches!(event.reason, Reason::Given) => core.push(event.new),
                event => self.resolve(literal, event.reason, place),
            }
        }
        core
    }

    /// Pushes on `stack` the literals that made `literal` true, before the event at `place`.
    pub(super) fn explain(&self, literal: Lit, reason: Reason, place: usize, stack: &mut Vec<Lit>) {
        let past = self.domains.before(place);
        match reason {
            Reason::Given => {}
            Reason::Binary(other) => stack.push(other),
            Reason::Clause(clause) => {
                stack.extend(self.clauses.literals(clause)[1..].iter().map(|&other| !other))
            }
            Reason::Linear { id, term } => self.linears.explain(id, term, literal, &past, stack),
            Reason::Stored { start, end } => {
                stack.extend(&self.domains.reasons[start as usize..end as usize])
            }
            Reason::Lazy { propagator, note } => {
                self.propagators.all[propagator as usize].explain(literal, note, &past, stack);
            }
        }
    }

    fn make_room(&mut self) {
        let events = self.domains.trail.len().max(self.analysis.needed.len());
        self.analysis.needed.resize(events, ABSENT);
        self.analysis.verdicts.resize(events, Verdict::Unknown);
    }

    fn take_latest(&mut self) -> Option<(usize, Lit)> {
        let place = self.analysis.places.pop()? as usize;
        Some((place, std::mem::replace(&mut self.analysis.needed[place], ABSENT)))
    }

    /// Adds the reason for `literal` to the conflict, with whatever is on the stack.
    fn resolve(&mut self, literal: Lit, reason: Reason, place: usize) {
        let mut stack = std::mem::take(&mut self.analysis.stack);
        #[cfg(test)]
        self.audit_reason(literal, reason, place);
        self.explain(literal, reason, place, &mut stack);
        if let Reason::Clause(clause) = reason {
            self.clauses.mark_used(clause);
        }
        self.domains.work += 8 + 3 * stack.len() as u64;
        for literal in stack.drain(..) {
            if self.domains.is_true_at_root(literal) {
                continue;
            }
            let place = self.domains.place_of(literal);
            let needed = &mut self.analysis.needed[place];
            if *needed == ABSENT {
                self.analysis.places.push(place as u32);
                self.brancher.bump(literal);
            }
            *needed = literal.max(*needed);
        }
        self.analysis.stack = stack;
    }

    /// Makes the clause from the implication `point` and the conflict's literals of earlier levels.
    fn build_clause(&mut self, point: Lit) -> (usize, u16) {
        // Of several literals on one variable the latest is the strongest, and says it all.
        let mut earlier = std::mem::take(&mut self.analysis.earlier);
        self.analysis.in_clause[point.var().index()] = (point, u32::MAX);
        while let Some((place, literal)) = self.take_latest() {
            let entry = &mut self.analysis.in_clause[literal.var().index()];
            if entry.0 == ABSENT {
                *entry = (literal, place as u32);
                earlier.push((place as u32, literal));
            }
        }
        // A literal may lean only on earlier ones, so that no two are dropped for each other's sake.
        let mut clause = std::mem::take(&mut self.analysis.clause);
        let (mut level, mut glue) = (0, 1u16);
        clause.clear();
        for &(place, literal) in earlier.iter().rev() {
            if !self.is_implied(literal, place, place, 0) {
                let its_level = self.domains.trail[place as usize].level as usize;
                (level, glue) = (its_level, glue.saturating_add((its_level != level).into()));
                clause.push(!literal);
            }
        }
        clause.push(!point);
        clause.reverse();

        let analysis = &mut self.analysis;
        for (_, literal) in earlier.drain(..).chain([(0, point)]) {
            analysis.in_clause[literal.var().index()].0 = ABSENT;
        }
        analysis
            .judged
            .drain(..)
            .for_each(|place| analysis.verdicts[place as usize] = Verdict::Unknown);
        (analysis.earlier, analysis.clause) = (earlier, clause);
        (level, glue)
    }

    /// Whether `literal`, made true at `place`, follows from the clause's literals before `limit`.
    fn is_implied(&mut self, literal: Lit, place: u32, limit: u32, depth: usize) -> bool {
        let reason = self.domains.trail[place as usize].reason;
        match reason {
            Reason::Given | Reason::Lazy { .. } => return false,
            Reason::Linear { id, .. }
                if self.linears.all[id as usize].terms.len() > LONGEST_INEQUALITY =>
            {
                return false;
            }
            _ if depth == DEEPEST => return false,
            _ => {}
        }
        let mut stack = std::mem::take(&mut self.analysis.stack);
        let start = stack.len();
        self.explain(literal, reason, place as usize, &mut stack);
        let end = stack.len();
        self.analysis.stack = stack;
        self.domains.work += 4 + (end - start) as u64;
        let is_implied =
            (start..end).all(|at| self.is_covered(self.analysis.stack[at], limit, depth));
        self.analysis.stack.truncate(start);
        is_implied
    }

    fn is_covered(&mut self, literal: Lit, limit: u32, depth: usize) -> bool {
        let (in_clause, its_place) = self.analysis.in_clause[literal.var().index()];
        if self.domains.is_true_at_root(literal) || (in_clause >= literal && its_place < limit) {
            return true;
        }
        let place = self.domains.place_of(literal);
        if self.analysis.verdicts[place] == Verdict::Unknown {
            // The verdict is kept for the whole event, so it must be on the event's own literal.
            let is_implied =
                self.is_implied(self.domains.trail[place].new, place as u32, limit, depth + 1);
            self.analysis.verdicts[place] =
                if is_implied { Verdict::Implied } else { Verdict::Needed };
            self.analysis.judged.push(place as u32);
        }
        self.analysis.verdicts[place] == Verdict::Implied
    }
}
