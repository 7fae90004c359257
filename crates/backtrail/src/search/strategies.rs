//! Restarts for `any`, and strategies for `best`.

use super::best::announcer;
use super::{OneThread, Search, Threads};
use crate::goals::{BestSolution, Finder, Optimizer};
use crate::run::{Mode, Options};
use crate::strategy::{Limited, Metered, Method, Shuffled};
use crate::{Objective, Outcome, Problem, Strategy};

/// A search with [restarts](Search::restarts), which answers `any`.
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct WithRestarts<'a, P: Problem, T = OneThread>(Search<'a, P, T>, u64);

/// A search with a [strategy](Search::strategy), which answers `best`.
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct WithStrategy<'a, P: Problem, T = OneThread>(Search<'a, P, T>, Strategy);

impl<'a, P: Problem, T> Search<'a, P, T> {
    /// Has `any` give half its nodes to short runs with shuffled choices, so that an early mistake
    /// cannot hold it for long. One `seed` gives one answer, on any number of threads. A proof that
    /// there is no solution takes about twice the nodes of a plain search.
    ///
    /// Set the other options first. The search fails if it has a shard or a cluster.
    pub fn restarts(self, seed: u64) -> WithRestarts<'a, P, T> {
        WithRestarts(self, seed)
    }

    /// Has `best` walk the tree in the rounds of `strategy`.
    ///
    /// Set the other options first.
    pub fn strategy(self, strategy: Strategy) -> WithStrategy<'a, P, T>
    where
        P: Objective,
    {
        WithStrategy(self, strategy)
    }

    fn wrapped<W>(self, method: Method, wrap: impl FnOnce(P) -> W) -> Search<'a, W>
    where
        W: Problem<Solution = P::Solution>,
    {
        let options = Options { method: Some(method), ..self.options };
        Search { options, store_answer: self.store_answer, ..Search::new(wrap(self.problem)) }
    }
}

impl<'a, P: Problem, T> WithRestarts<'a, P, T> {
    fn shuffled(self) -> Search<'a, Shuffled<P>> {
        let Self(search, seed) = self;
        search.wrapped(Method::Restarts { seed }, |problem| Shuffled::new(problem, seed))
    }
}

impl<P: Problem> WithRestarts<'_, P> {
    /// Some solution, which the seed decides.
    pub fn any(self) -> Outcome<Option<P::Solution>> {
        self.shuffled().any()
    }
}

impl<P: Problem<Solution: Send> + Clone + Send> WithRestarts<'_, P, Threads> {
    /// Some solution, which is the same as on one thread.
    pub fn any(self) -> Outcome<Option<P::Solution>> {
        let winner = &BestSolution::new();
        self.shuffled().pick_with(Mode::Any, Finder::new(winner), winner, |run, walk| {
            run.complete_with_workers(walk)
        })
    }
}

impl<'a, P: Objective, T> WithStrategy<'a, P, T> {
    /// The search to run, and what to call at each improvement.
    fn metered(self) -> (Search<'a, Metered<P>>, impl Fn(&Metered<P>) + Sync) {
        let Self(mut search, strategy) = self;
        let announce = announcer(search.on_improvement.take());
        let search =
            search.wrapped(Method::Rounds(strategy), |problem| Metered::new(problem, strategy));
        (search, move |state: &Metered<P>| announce(&state.problem))
    }
}

impl<P: Objective> WithStrategy<'_, P> {
    /// The solution of least cost. The [`Strategy`] says which of several that tie.
    pub fn best(self) -> Outcome<Option<P::Solution>> {
        let (winner, (search, announce)) = (&BestSolution::new(), self.metered());
        let goal = Limited::new(Optimizer::new(winner, &announce));
        search.pick_with(Mode::Best, goal, winner, |run, walk| run.complete(walk))
    }
}

impl<P: Objective<Solution: Send> + Clone + Send> WithStrategy<'_, P, Threads> {
    /// The solution of least cost, which is the same as on one thread.
    pub fn best(self) -> Outcome<Option<P::Solution>> {
        let (winner, (search, announce)) = (&BestSolution::new(), self.metered());
        let goal = Limited::new(Optimizer::new(winner, &announce));
        search.pick_with(Mode::Best, goal, winner, |run, walk| run.complete_with_workers(walk))
    }
}
