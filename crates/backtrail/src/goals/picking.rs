//! Goals that keep one solution.

use std::mem;

use crate::cluster::Errand;
use crate::walk::{Brief, Goal, Harvest, Mark, Place, Rival, Trail};
use crate::{Cost, ExactRank, Objective, Problem};

/// Keeps the first solution of a slice.
pub(crate) struct Finder<S>(Option<(S, Trail)>);

impl<S> Finder<S> {
    pub fn new() -> Self {
        Self(None)
    }
}

impl<P: Problem> Goal<P> for Finder<P::Solution> {
    type Batch = Option<P::Solution>;

    const ERRAND: Option<Errand> = Some(Errand::Find);

    fn begin(&mut self, _: Brief<Self::Batch>) {}

    fn found(&mut self, problem: &P, place: Place<'_, P>) {
        let mut trail = Trail::default();
        trail.record(&place);
        self.0 = Some((problem.solution(), trail));
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.0.is_some()
    }

    fn end(&mut self) -> Harvest<Self::Batch> {
        let Some((solution, trail)) = self.0.take() else { return Harvest::default() };
        let mark = Some(Mark { rank: 0, tiebreak: String::new(), path: trail.path });
        Harvest { found: 1.into(), kernel_calls: 0, mark, batch: Some(solution) }
    }
}

/// Keeps the best solution of a slice, and prunes what cannot beat it.
pub(crate) struct Optimizer<S> {
    rival: Option<Rival>,
    best: Option<S>,
    trail: Trail,
    improvements: u64,
}

impl<S> Optimizer<S> {
    pub fn new() -> Self {
        Self { rival: None, best: None, trail: Trail::default(), improvements: 0 }
    }

    #[inline]
    fn would_win(&self, cost: &ExactRank) -> bool {
        let Some(rival) = &self.rival else { return true };
        if cost.rank != rival.rank {
            return cost.rank < rival.rank;
        }
        if cost.tiebreak.is_empty() && rival.tiebreak.is_empty() {
            return rival.is_later;
        }
        cost.tiebreak < rival.tiebreak || (cost.tiebreak == rival.tiebreak && rival.is_later)
    }
}

impl<P: Objective> Goal<P> for Optimizer<P::Solution> {
    type Batch = Option<P::Solution>;

    const ERRAND: Option<Errand> = Some(Errand::Optimize);

    fn begin(&mut self, brief: Brief<Self::Batch>) {
        *self = Self { rival: brief.rival, ..Self::new() };
    }

    #[inline]
    fn prunes(&mut self, problem: &P, _: usize) -> bool {
        self.rival.is_some()
            && problem.bound().is_some_and(|bound| !self.would_win(&bound.exact_rank()))
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        self.prunes(problem, 0)
    }

    #[inline]
    fn found(&mut self, problem: &P, place: Place<'_, P>) {
        let cost = problem.cost().exact_rank();
        if self.would_win(&cost) {
            self.rival = Some(Rival { rank: cost.rank, tiebreak: cost.tiebreak, is_later: false });
            self.best = Some(problem.solution());
            self.trail.record(&place);
            self.improvements += 1;
        }
    }

    #[inline]
    fn retreated(&mut self, depth: usize) {
        self.trail.retreated(depth);
    }

    #[inline]
    fn is_full(&self) -> bool {
        false
    }

    fn end(&mut self) -> Harvest<Self::Batch> {
        let (batch, path) = (self.best.take(), mem::take(&mut self.trail).path);
        let winner = self.rival.clone().filter(|_| batch.is_some());
        let mark = winner.map(|Rival { rank, tiebreak, .. }| Mark { rank, tiebreak, path });
        Harvest { found: self.improvements.into(), kernel_calls: 0, mark, batch }
    }
}
