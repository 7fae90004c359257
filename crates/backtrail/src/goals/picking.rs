//! Goals that keep one solution.

use std::mem;
use std::sync::{Mutex, PoisonError};

use crate::walk::{
    Candidate, Collector, Findings, Goal, Incumbent, Kernel, LastPath, NodePath, SliceInput,
};
use crate::{Cost, ExactRank, Objective, Problem, Watch};

/// The best solution that any thread has found. The schedule knows only its [`Candidate`], and
/// keeping the solution here saves replaying that path.
pub(crate) struct BestSolution<S>(Mutex<Option<(Candidate, S)>>);

impl<S> BestSolution<S> {
    pub fn new() -> Self {
        Self(Mutex::new(None))
    }

    fn offer(&self, candidate: &Candidate, solution: S) {
        let mut best = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|(best, _)| candidate < best) {
            *best = Some((candidate.clone(), solution));
        }
    }

    pub fn take(&self) -> Option<(Candidate, S)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// Ends a slice at its first solution.
pub(crate) struct Finder<'a, S> {
    winner: &'a BestSolution<S>,
    candidate: Option<Candidate>,
}

impl<'a, S> Finder<'a, S> {
    pub fn new(winner: &'a BestSolution<S>) -> Self {
        Self { winner, candidate: None }
    }
}

impl<P: Problem> Goal<P> for Finder<'_, P::Solution> {
    #[cold]
    fn found(&mut self, problem: &P, node: NodePath<'_, P>) {
        let candidate =
            Candidate { rank: 0, tiebreak: String::new(), path: node.below(0).collect() };
        self.winner.offer(&candidate, problem.solution());
        self.candidate = Some(candidate);
    }
}

impl<S> Collector for Finder<'_, S> {
    fn begin(&mut self, _: SliceInput) {}

    #[inline]
    fn is_full(&self) -> bool {
        self.candidate.is_some()
    }

    fn end(&mut self) -> Findings {
        let found = u64::from(self.is_full()).into();
        Findings { found, candidate: self.candidate.take(), ..Findings::default() }
    }
}

impl<S> Clone for Finder<'_, S> {
    fn clone(&self) -> Self {
        Self::new(self.winner)
    }
}

/// Branch and bound: keeps the best solution of a slice, and prunes what cannot beat it.
pub(crate) struct Optimizer<'a, S> {
    winner: &'a BestSolution<S>,
    incumbent: Option<Incumbent>,
    /// Whether a cost with the incumbent's rank and no tiebreak beats it. Knowing this in advance
    /// spares integers and floats any look at a tiebreak.
    plain_tie_wins: bool,
    /// The incumbent's solution, if this slice found it.
    best: Option<S>,
    last_path: LastPath,
    improvements: u64,
    kernel_calls: u64,
}

impl<'a, S> Optimizer<'a, S> {
    pub fn new(winner: &'a BestSolution<S>) -> Self {
        let (incumbent, best, last_path, improvements, kernel_calls) = Default::default();
        Self {
            winner,
            incumbent,
            plain_tie_wins: false,
            best,
            last_path,
            improvements,
            kernel_calls,
        }
    }

    fn set_incumbent(&mut self, incumbent: Incumbent) {
        self.plain_tie_wins = incumbent.is_later || !incumbent.tiebreak.is_empty();
        self.incumbent = Some(incumbent);
    }

    /// Improvements are rare, and inside the inner loop this code would cost it registers.
    #[cold]
    #[inline(never)]
    fn improve<P: Problem<Solution = S>>(
        &mut self,
        cost: ExactRank,
        problem: &P,
        node: NodePath<'_, P>,
    ) {
        self.set_incumbent(Incumbent { rank: cost.rank, tiebreak: cost.tiebreak, is_later: false });
        self.best = Some(problem.solution());
        self.last_path.record(&node);
        self.improvements += 1;
    }

    #[inline]
    fn would_improve(&self, cost: &ExactRank) -> bool {
        let Some(best) = &self.incumbent else { return true };
        if cost.rank != best.rank {
            cost.rank < best.rank
        } else if cost.tiebreak.is_empty() {
            self.plain_tie_wins
        } else {
            cost.tiebreak < best.tiebreak || (cost.tiebreak == best.tiebreak && best.is_later)
        }
    }
}

impl<P: Objective> Goal<P> for Optimizer<'_, P::Solution> {
    #[inline]
    fn prunes(&mut self, problem: &P, _: usize) -> bool {
        self.incumbent.is_some()
            && problem.bound().is_some_and(|bound| !self.would_improve(&bound.exact_rank()))
    }

    #[inline]
    fn kernel(&mut self, problem: &mut P, _: usize, halt: &dyn Fn() -> bool) -> Kernel {
        let watch = Watch::new(halt);
        if !problem.rules_out(|cost| self.would_improve(&cost.exact_rank()), &watch) {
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
}

impl<S> Collector for Optimizer<'_, S> {
    fn begin(&mut self, input: SliceInput) {
        *self = Self::new(self.winner);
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
        let path = mem::take(&mut self.last_path).path;
        let candidate = Candidate { rank: best.rank, tiebreak: best.tiebreak, path };
        self.winner.offer(&candidate, solution);
        let found = self.improvements.into();
        Findings { found, candidate: Some(candidate), ..findings }
    }
}

impl<S> Clone for Optimizer<'_, S> {
    fn clone(&self) -> Self {
        Self::new(self.winner)
    }
}
