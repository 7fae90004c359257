//! A task, and its bounds as a propagator sees them.

use crate::engine::Domains;
use crate::{Lit, Sum, Var};

#[derive(Clone, Copy)]
pub(super) struct Task {
    pub start: Var,
    pub length: Var,
    pub demand: Var,
}

impl Task {
    pub fn list(starts: &[Var], lengths: &[Var], demands: &[Var]) -> Vec<Self> {
        let count = starts.len();
        assert!(lengths.len() == count && demands.len() == count, "the lists differ in length");
        let task = |at| Self { start: starts[at], length: lengths[at], demand: demands[at] };
        (0..count).map(task).collect()
    }

    pub fn end(self) -> Sum {
        self.start + self.length
    }

    /// The variables whose rise changes its [`Bounds`].
    pub fn watched(&self) -> [Var; 4] {
        [self.start, -self.start, self.length, self.demand]
    }

    #[inline]
    pub fn bounds(self, domains: &Domains) -> Bounds {
        Bounds {
            task: self,
            offset: 0,
            earliest: domains.lower(self.start),
            latest: domains.upper(self.start),
            length: domains.lower(self.length),
            demand: domains.lower(self.demand),
        }
    }
}

/// A task at some moment of the search, cut down to its least length and demand.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub task: Task,
    /// It starts so much before the value of `task.start`.
    offset: i64,
    /// The range of its start.
    pub earliest: i64,
    pub latest: i64,
    pub length: i64,
    pub demand: i64,
}

impl Bounds {
    /// The same with time running backwards, so that a rule for starts serves for ends too.
    #[inline]
    pub fn mirrored(self) -> Self {
        Self {
            task: Task { start: -self.task.start, ..self.task },
            offset: self.length - self.offset,
            earliest: -self.latest_end(),
            latest: -self.earliest_end(),
            ..self
        }
    }

    #[inline]
    pub fn earliest_end(&self) -> i64 {
        self.earliest + self.length
    }

    #[inline]
    pub fn latest_end(&self) -> i64 {
        self.latest + self.length
    }

    #[inline]
    pub fn starts_from(&self, time: i64) -> Lit {
        self.task.start.at_least(time + self.offset)
    }

    #[inline]
    pub fn starts_by(&self, time: i64) -> Lit {
        self.task.start.at_most(time + self.offset)
    }

    /// Adds to `reason` that it starts from `first` to `last`, and has its length and demand.
    #[inline]
    pub fn explain(&self, first: i64, last: i64, reason: &mut Vec<Lit>, domains: &Domains) {
        let (length, demand) =
            (self.task.length.at_least(self.length), self.task.demand.at_least(self.demand));
        for literal in [self.starts_from(first), self.starts_by(last), length, demand] {
            if !domains.is_true_at_root(literal) {
                reason.push(literal);
            }
        }
    }
}

/// A time after every other.
pub(super) const NEVER: i64 = 1 << 50;

/// Sorts the numbers of tasks, which is quick if they are as the last call left them.
#[inline]
pub(super) fn sort(order: &mut [usize], bounds: &[Bounds], key: impl Fn(&Bounds) -> i64) {
    order.sort_by_key(|&task| key(&bounds[task]));
}
