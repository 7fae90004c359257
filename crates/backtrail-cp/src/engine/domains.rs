//! The bounds of the variables, and the trail that says when and why each was tightened.

use crate::{Lit, Var};

pub(super) const NONE: u32 = u32::MAX;

/// The literals that are true cannot all hold. [`Domains`] keeps why.
#[derive(Debug)]
pub(crate) struct Conflict;

/// Why a literal became true.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    /// A decision, an assumption, or a fact at the root.
    Given,
    /// This other literal implies it.
    Binary(Lit),
    /// Every other literal of the clause at this place is false.
    Clause(u32),
    /// A linear constraint bounded this term, or with [`NONE`] made its condition false.
    Linear { id: u32, term: u32 },
    /// A propagator gave these literals of `Domains::reasons`.
    Stored { start: u32, end: u32 },
    /// A propagator will explain it if asked.
    Lazy { propagator: u32, note: u32 },
}

/// One rise of a lower bound.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub new: Lit,
    pub old: Lit,
    /// The place in the trail of this variable's event before.
    pub previous: u32,
    pub level: u32,
    pub reason: Reason,
}

/// How long the stacks were when a level began.
#[derive(Clone, Copy)]
struct Level {
    trail: usize,
    reasons: usize,
}

#[derive(Clone)]
pub(crate) struct Domains {
    /// The strongest literal that is true of each variable and of each negative.
    lower: Vec<Lit>,
    /// The same at the root, where nothing needs a reason.
    root: Vec<Lit>,
    latest_event: Vec<u32>,
    pub(super) trail: Vec<Event>,
    levels: Vec<Level>,
    pub(super) reasons: Vec<Lit>,
    /// The false literal that was last implied, and why.
    pub(super) failure: (Lit, Reason),
    /// The propagator that is running.
    pub(super) propagator: u32,
    /// A count of small steps, which stands for time but is the same on every machine.
    pub work: u64,
}

impl Domains {
    pub(super) fn new() -> Self {
        let (lower, root, latest_event, trail, levels, reasons) = Default::default();
        let failure = (Lit::FALSE, Reason::Given);
        Self {
            lower,
            root,
            latest_event,
            trail,
            levels,
            reasons,
            failure,
            propagator: NONE,
            work: 0,
        }
    }

    pub(super) fn add_variable(&mut self, low: i64, high: i64) -> Var {
        let var = Var::numbered(self.variable_count());
        self.lower.extend([var.at_least(low), var.at_most(high)]);
        self.root.extend([var.at_least(low), var.at_most(high)]);
        self.latest_event.extend([NONE; 2]);
        var
    }

    pub fn variable_count(&self) -> usize {
        self.lower.len() / 2
    }

    #[inline]
    pub fn lower(&self, var: Var) -> i64 {
        self.lower[var.index()].bound()
    }

    #[inline]
    pub fn upper(&self, var: Var) -> i64 {
        -self.lower(-var)
    }

    /// The literal of the current lower bound. That of the upper bound is `bound_literal(-var)`.
    #[inline]
    pub fn bound_literal(&self, var: Var) -> Lit {
        self.lower[var.index()]
    }

    #[inline]
    pub fn root_lower(&self, var: Var) -> i64 {
        self.root[var.index()].bound()
    }

    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        self.lower(var) == self.upper(var)
    }

    #[inline]
    pub fn is_true(&self, literal: Lit) -> bool {
        self.lower[literal.var().index()] >= literal
    }

    #[inline]
    pub fn is_false(&self, literal: Lit) -> bool {
        self.is_true(!literal)
    }

    #[inline]
    pub fn is_true_at_root(&self, literal: Lit) -> bool {
        self.root[literal.var().index()] >= literal
    }

    /// The number of decisions in force.
    #[inline]
    pub fn level(&self) -> usize {
        self.levels.len()
    }

    /// Makes `literal` true, because the literals of `reason`, which are all true, imply it.
    #[inline]
    pub fn set(&mut self, literal: Lit, reason: &[Lit]) -> Result<(), Conflict> {
        debug_assert!(
            reason.iter().all(|&literal| self.is_true(literal)),
            "{reason:?} is not true"
        );
        match *reason {
            _ if self.is_true(literal) => Ok(()),
            [only] => self.assign(literal, Reason::Binary(only)),
            _ => {
                let start = self.reasons.len() as u32;
                self.reasons.extend_from_slice(reason);
                self.work += reason.len() as u64;
                self.assign(literal, Reason::Stored { start, end: self.reasons.len() as u32 })
            }
        }
    }

    /// The same, but the running propagator's `explain` is given `note` if the reason is ever needed.
    #[inline]
    pub fn set_lazily(&mut self, literal: Lit, note: u32) -> Result<(), Conflict> {
        self.assign(literal, Reason::Lazy { propagator: self.propagator, note })
    }

    /// Reports that the literals of `reason`, which are all true, cannot all hold.
    pub fn fail(&mut self, reason: &[Lit]) -> Result<(), Conflict> {
        self.set(Lit::FALSE, reason)
    }

    #[inline]
    pub(super) fn assign(&mut self, literal: Lit, reason: Reason) -> Result<(), Conflict> {
        let index = literal.var().index();
        let old = self.lower[index];
        if old >= literal {
            return Ok(());
        } else if self.is_false(literal) {
            self.failure = (literal, reason);
            return Err(Conflict);
        }
        let previous = std::mem::replace(&mut self.latest_event[index], self.trail.len() as u32);
        let level = self.levels.len() as u32;
        self.trail.push(Event { new: literal, old, previous, level, reason });
        self.lower[index] = literal;
        if level == 0 {
            self.root[index] = literal;
        }
        Ok(())
    }

    /// The first event of each level that has one. A level of an assumption that held already has none.
    pub(super) fn decisions(&self) -> impl Iterator<Item = &Event> + Clone {
        let first = |(level, start): (u32, &Level)| {
            self.trail.get(start.trail).filter(|event| event.level == level)
        };
        (1..)
            .zip(&self.levels)
            .filter_map(first)
            .filter(|event| matches!(event.reason, Reason::Given))
    }

    pub(super) fn open_level(&mut self) {
        self.levels.push(Level { trail: self.trail.len(), reasons: self.reasons.len() });
    }

    /// Takes back every level above `level`. `undo` sees each event while it is still in force.
    #[inline]
    pub(super) fn backtrack(&mut self, level: usize, mut undo: impl FnMut(&Self, usize, &Event)) {
        let Some(&Level { trail, reasons }) = self.levels.get(level) else { return };
        for place in (trail..self.trail.len()).rev() {
            let event = self.trail[place];
            undo(self, place, &event);
            self.lower[event.new.var().index()] = event.old;
            self.latest_event[event.new.var().index()] = event.previous;
        }
        self.trail.truncate(trail);
        self.reasons.truncate(reasons);
        self.levels.truncate(level);
    }

    /// Empties the trail at the root, where nothing is ever undone or explained.
    pub(super) fn forget_trail(&mut self) {
        for event in self.trail.drain(..) {
            self.latest_event[event.new.var().index()] = NONE;
        }
        self.reasons.clear();
    }

    /// The place of the event that made `literal` true, which it must be, and not at the root.
    #[inline]
    pub(super) fn place_of(&self, literal: Lit) -> usize {
        let mut place = self.latest_event[literal.var().index()] as usize;
        while self.trail[place].old >= literal {
            place = self.trail[place].previous as usize;
        }
        place
    }

    /// The place of the last event on `var` before `place`.
    pub(super) fn latest_event_before(&self, var: Var, place: usize) -> Option<usize> {
        let mut latest = self.latest_event[var.index()];
        while latest != NONE && latest as usize >= place {
            latest = self.trail[latest as usize].previous;
        }
        (latest != NONE).then_some(latest as usize)
    }

    /// The bounds as they were before the event at `place`.
    pub(super) fn before(&self, place: usize) -> Past<'_> {
        Past { now: self, place: place as u32 }
    }
}

/// The bounds as they were when a literal was implied.
pub(crate) struct Past<'a> {
    pub now: &'a Domains,
    place: u32,
}

impl Past<'_> {
    #[inline]
    pub fn lower(&self, var: Var) -> i64 {
        let (mut lower, mut place) =
            (self.now.lower[var.index()], self.now.latest_event[var.index()]);
        while place != NONE && place >= self.place {
            let event = &self.now.trail[place as usize];
            (lower, place) = (event.old, event.previous);
        }
        lower.bound()
    }

    #[inline]
    pub fn is_true(&self, literal: Lit) -> bool {
        self.lower(literal.var()) >= literal.bound()
    }
}
