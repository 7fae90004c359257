//! A user's problem, whose solutions keep what only their state can tell.

use std::sync::Arc;

use backtrail::{Count, ExactRank, Label, Objective, Picture, Problem, Watch};
use backtrail_problems::model::Value;

/// A solution, with its cost and its picture if they were asked for.
pub struct Found<S> {
    pub solution: S,
    pub cost: Option<Value>,
    pub picture: Option<Picture>,
}

pub type CostOf<P> = Arc<dyn Fn(&P) -> Value + Send + Sync>;

#[derive(Clone)]
pub struct Presented<P> {
    pub problem: P,
    pub cost: Option<CostOf<P>>,
    pub is_drawn: bool,
}

impl<P: Problem> Problem for Presented<P> {
    type Choice = P::Choice;
    type Choices = P::Choices;
    type Solution = Found<P::Solution>;

    fn solution(&self) -> Self::Solution {
        Found {
            solution: self.problem.solution(),
            cost: self.cost.as_ref().map(|cost| cost(&self.problem)),
            picture: if self.is_drawn { self.problem.picture() } else { None },
        }
    }

    #[inline]
    fn choices(&self) -> P::Choices {
        self.problem.choices()
    }

    #[inline]
    fn is_valid(&self, choice: P::Choice) -> bool {
        self.problem.is_valid(choice)
    }

    #[inline]
    fn make(&mut self, choice: P::Choice) {
        self.problem.make(choice);
    }

    #[inline(always)]
    fn try_make(&mut self, choice: P::Choice, watch: &Watch<'_>) -> bool {
        self.problem.try_make(choice, watch)
    }

    #[inline]
    fn undo(&mut self, choice: P::Choice) {
        self.problem.undo(choice);
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.problem.is_solution()
    }

    fn label(&self, choice: P::Choice) -> Option<Label> {
        self.problem.label(choice)
    }

    fn picture(&self) -> Option<Picture> {
        self.problem.picture()
    }

    #[inline]
    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        self.problem.count_subtree(watch)
    }

    #[inline]
    fn key(&self) -> Option<impl AsRef<[u64]>> {
        self.problem.key()
    }

    #[inline]
    fn is_dead_end(
        &mut self,
        to_beat: impl FnOnce() -> Option<ExactRank>,
        watch: &Watch<'_>,
    ) -> bool {
        self.problem.is_dead_end(to_beat, watch)
    }

    fn take_kernel_nodes(&mut self) -> u64 {
        self.problem.take_kernel_nodes()
    }

    fn copies(&self) -> u64 {
        self.problem.copies()
    }

    fn shard_depth(&self) -> Option<usize> {
        self.problem.shard_depth()
    }
}

impl<P: Objective> Objective for Presented<P> {
    type Cost = P::Cost;

    #[inline]
    fn cost(&self) -> P::Cost {
        self.problem.cost()
    }

    #[inline]
    fn bound(&self) -> Option<P::Cost> {
        self.problem.bound()
    }

    #[inline]
    fn cuts_off(&self, choice: P::Choice, best: P::Cost) -> bool {
        self.problem.cuts_off(choice, best)
    }

    #[inline]
    fn rules_out(&mut self, improves: impl Fn(P::Cost) -> bool, watch: &Watch<'_>) -> bool {
        self.problem.rules_out(improves, watch)
    }
}
