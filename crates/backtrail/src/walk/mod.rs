//! One thread's walk of the tree: [`Walker`] keeps the place, a [`Goal`] keeps the findings.

mod descent;
mod goal;
mod order;
mod pace;
mod seek;
mod trail;

pub(crate) use goal::{Brief, Goal, Harvest, Kernel, Mark, Place, Rival};
pub(crate) use order::OrderCheck;
pub(crate) use pace::{Budget, Pace};
pub(crate) use trail::{Trail, Trails};

use self::descent::{Entered, Limits, descend, enter};
use crate::Problem;
use crate::shard::{Claim, Dealer};

/// A place in one node's list of choices.
pub(crate) struct Frame<P: Problem> {
    choice: P::Choice,
    index: u64,
    later: <P::Choices as IntoIterator>::IntoIter,
}

impl<P: Problem> Frame<P> {
    #[inline(always)]
    fn first(problem: &P) -> Option<Self> {
        let mut later = problem.choices().into_iter();
        Some(Self { choice: later.next()?, index: 0, later })
    }

    #[inline(always)]
    fn advance(&mut self) -> bool {
        let Some(choice) = self.later.next() else { return false };
        self.choice = choice;
        self.index += 1;
        true
    }
}

/// Why a walk returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// The task is done.
    Finished,
    /// The next node must wait: for fuel, for the goal, or for a look at the clock.
    Spent,
    /// Time has passed among choices that use no fuel.
    Lingered,
    /// A kernel was told to stop.
    Interrupted,
}

/// A problem, and where in its tree it stands.
pub(crate) struct Walker<P: Problem> {
    pub problem: P,
    /// The choices that are made, from the root down.
    stack: Vec<Frame<P>>,
    /// The choice to try next, which is not made. `None` once the node has no more.
    next: Option<Frame<P>>,
    root_is_next: bool,
    floor: usize,
    until: u64,
    pub dealer: Dealer,
    /// Nodes entered since the task was started. Replayed nodes are not among them.
    pub nodes: u64,
}

impl<P: Problem> Walker<P> {
    pub fn new(problem: P) -> Self {
        Self {
            problem,
            stack: Vec::new(),
            next: None,
            root_is_next: true,
            floor: 0,
            until: u64::MAX,
            dealer: Dealer::unsharded(),
            nodes: 0,
        }
    }

    /// Enters up to `fuel` nodes of the current task. It also returns after `patience` invalid
    /// choices in a row at the latest, which must be a power of two.
    fn walk<G: Goal<P>>(
        &mut self,
        goal: &mut G,
        fuel: u64,
        patience: u64,
        halt: &dyn Fn() -> bool,
    ) -> Pause {
        if self.root_is_next {
            return self.enter_root(goal, fuel, halt);
        }
        let Self { problem, stack, next, dealer, floor, until, .. } = self;
        let (floor, until) = (*floor, *until);
        let deep = dealer.cut().max(floor + 1);
        let mut limits = Limits { fuel, unused: 0, patience, floor, until, deep, dealer, halt };
        let pause = loop {
            let is_deep = stack.len() >= deep && next.is_some();
            let descend = if is_deep { descend::<P, G, false> } else { descend::<P, G, true> };
            if let Some(pause) = descend(problem, stack, next, goal, &mut limits) {
                break pause;
            }
        };
        self.nodes += fuel - limits.fuel - limits.unused;
        // Invalid choices are skipped without a look at where the task ends.
        let past_the_end = |top: &Frame<P>| stack.len() == floor && top.index >= until;
        if next.as_ref().is_some_and(past_the_end) { Pause::Finished } else { pause }
    }

    fn enter_root<G: Goal<P>>(
        &mut self,
        goal: &mut G,
        fuel: u64,
        halt: &dyn Fn() -> bool,
    ) -> Pause {
        let claim = self.dealer.claim_root();
        if claim == Claim::Nothing {
            return Pause::Finished;
        }
        if fuel == 0 {
            return Pause::Spent;
        }
        let place = Place { stack: &[], last: None };
        self.next = match enter(&mut self.problem, goal, claim, place, halt, || {}) {
            Entered::Parent(child) => Some(child),
            Entered::Leaf => None,
            Entered::Interrupted => return Pause::Interrupted,
        };
        self.root_is_next = false;
        self.nodes += 1;
        if self.next.is_some() { Pause::Lingered } else { Pause::Finished }
    }
}
