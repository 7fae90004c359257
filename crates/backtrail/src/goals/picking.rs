//! Keeping one solution.

use std::sync::{Mutex, PoisonError};

use crate::Problem;
use crate::walk::{Candidate, Collector, Findings, Goal, NodePath, SliceInput};

/// The best solution that any thread has found. The schedule knows only its [`Candidate`], and
/// keeping the solution here saves replaying that path.
pub(crate) struct BestSolution<S>(Mutex<Option<(Candidate, S)>>);

impl<S> BestSolution<S> {
    pub fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub(super) fn offer(&self, candidate: &Candidate, solution: S) {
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
        let candidate = Candidate { path: node.below(0).collect(), ..Candidate::default() };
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
