//! Branch and bound.

use std::mem;

use super::BestSolution;
use crate::walk::{
    Candidate, Collector, Findings, Goal, Incumbent, Kernel, LastPath, NodePath, SliceInput,
};
use crate::{Cost, ExactRank, Objective, Watch};

/// Is shown the state of each solution that improves on all that its thread knows of.
pub(crate) type Announce<'a, P> = &'a (dyn Fn(&P) + Sync);

/// Keeps the best solution of a slice, and prunes what cannot beat it.
pub(crate) struct Optimizer<'a, P: Objective> {
    winner: &'a BestSolution<P::Solution>,
    announce: Announce<'a, P>,
    incumbent: Option<Incumbent>,
    /// Whether a cost with the incumbent's rank and no tiebreak beats it. Knowing this in advance
    /// spares integers and floats any look at a tiebreak.
    plain_tie_wins: bool,
    /// Only solutions that cost less than this are wanted.
    to_beat: Option<P::Cost>,
    /// The incumbent's solution, if this slice found it.
    best: Option<P::Solution>,
    last_path: LastPath,
    improvements: u64,
    kernel_calls: u64,
}

impl<'a, P: Objective> Optimizer<'a, P> {
    pub fn new(winner: &'a BestSolution<P::Solution>, announce: Announce<'a, P>) -> Self {
        Self {
            winner,
            announce,
            incumbent: None,
            plain_tie_wins: false,
            to_beat: None,
            best: None,
            last_path: LastPath::default(),
            improvements: 0,
            kernel_calls: 0,
        }
    }

    fn set_incumbent(&mut self, incumbent: Incumbent) {
        let Incumbent { cost, is_later } = &incumbent;
        self.plain_tie_wins = *is_later || !cost.tiebreak.is_empty();
        self.to_beat = if *is_later { cost.next_worse() } else { Cost::from_rank(cost.clone()) };
        self.incumbent = Some(incumbent);
    }

    /// Improvements are rare, and inside the inner loop this code would cost it registers.
    #[cold]
    #[inline(never)]
    fn improve(&mut self, cost: ExactRank, problem: &P, node: NodePath<'_, P>) {
        if self.incumbent.as_ref().is_none_or(|best| cost < best.cost) {
            (self.announce)(problem);
        }
        self.set_incumbent(Incumbent { cost, is_later: false });
        self.best = Some(problem.solution());
        self.last_path.record(&node);
        self.improvements += 1;
    }

    #[inline]
    fn would_improve(&self, cost: &ExactRank) -> bool {
        let Some(Incumbent { cost: best, is_later }) = &self.incumbent else { return true };
        if cost.rank != best.rank {
            cost.rank < best.rank
        } else if cost.tiebreak.is_empty() {
            self.plain_tie_wins
        } else {
            cost.tiebreak < best.tiebreak || (cost.tiebreak == best.tiebreak && *is_later)
        }
    }
}

impl<P: Objective> Goal<P> for Optimizer<'_, P> {
    #[inline]
    fn cuts_off(&self, problem: &P, choice: &P::Choice) -> bool {
        self.to_beat.as_ref().is_some_and(|best| problem.cuts_off(choice.clone(), best.clone()))
    }

    #[inline]
    fn prunes(&mut self, problem: &P, _: usize) -> bool {
        self.incumbent.is_some()
            && problem.bound().is_some_and(|bound| !self.would_improve(&bound.exact_rank()))
    }

    #[inline]
    fn kernel(&mut self, problem: &mut P, _: usize, halt: &dyn Fn() -> bool) -> Kernel {
        let watch = Watch::new(halt);
        if !problem.rules_out(|cost| self.would_improve(&cost.exact_rank()), &watch)
            && !problem.is_dead_end(|| self.to_beat.clone().map(Cost::exact_rank), &watch)
        {
            return if watch.has_said_stop() { Kernel::Interrupted } else { Kernel::Declined };
        }
        self.kernel_calls += 1;
        if watch.was_asked() { Kernel::Slow } else { Kernel::Quick }
    }

    fn is_leaf(&mut self, problem: &mut P) -> bool {
        self.prunes(problem, 0) || !matches!(self.kernel(problem, 0, &|| true), Kernel::Declined)
    }

    #[inline]
    fn found(&mut self, problem: &P, node: NodePath<'_, P>) {
        let cost = problem.cost().exact_rank();
        if self.would_improve(&cost) {
            self.improve(cost, problem, node);
        }
    }

    fn announce(&mut self, problem: &P) {
        (self.announce)(problem);
    }
}

impl<P: Objective> Collector for Optimizer<'_, P> {
    fn begin(&mut self, input: SliceInput) {
        *self = self.clone();
        if let Some(incumbent) = input.incumbent {
            self.set_incumbent(incumbent);
        }
    }

    #[inline]
    fn backtracked(&mut self, depth: usize) {
        self.last_path.backtracked(depth);
    }

    #[inline]
    fn is_full(&self) -> bool {
        false
    }

    fn end(&mut self) -> Findings {
        let findings = Findings { kernel_calls: self.kernel_calls, ..Findings::default() };
        let (Some(solution), Some(best)) = (self.best.take(), self.incumbent.clone()) else {
            return findings;
        };
        let ExactRank { rank, tiebreak } = best.cost;
        let candidate =
            Candidate { rank, tiebreak, depth: None, path: mem::take(&mut self.last_path).path };
        self.winner.offer(&candidate, solution);
        let found = self.improvements.into();
        Findings { found, candidate: Some(candidate), ..findings }
    }
}

impl<P: Objective> Clone for Optimizer<'_, P> {
    fn clone(&self) -> Self {
        Self::new(self.winner, self.announce)
    }
}
