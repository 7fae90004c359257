//! One thread's walk of the tree: [`Walker`] keeps the place, a [`Goal`] keeps the findings.

mod goal;
mod pace;
mod seek;
mod trail;

pub(crate) use goal::{Brief, Goal, Harvest, Kernel, Mark, Place, Rival};
pub(crate) use pace::{Budget, Pace};
pub(crate) use trail::{Trail, Trails};

use std::mem;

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

/// What came of looking at a node.
enum Entered<P: Problem> {
    Parent(Frame<P>),
    Leaf,
    SlowLeaf,
    Interrupted,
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
        mut fuel: u64,
        patience: u64,
        halt: &dyn Fn() -> bool,
    ) -> Pause {
        if self.root_is_next {
            return self.enter_root(goal, fuel, halt);
        }
        // The current frame and the counters live in locals, so that they can stay in registers.
        let Self { problem, stack, dealer, .. } = self;
        let (floor, until) = (self.floor, self.until);
        let checked_depth = dealer.cut().max(floor + 1);
        let mut granted = fuel;

        let mut top = match self.next.take() {
            Some(top) => top,
            None => match retreat(problem, stack, floor, goal) {
                Some(top) => top,
                None => return Pause::Finished,
            },
        };
        let (pause, next) = 'walk: loop {
            'tried: {
                while !problem.is_valid(top.choice.clone()) {
                    if !top.advance() {
                        break 'tried;
                    }
                    if top.index & (patience - 1) == 0 {
                        break 'walk (Pause::Lingered, Some(top));
                    }
                }
                let mut claim = Claim::Subtree;
                if stack.len() < checked_depth {
                    if stack.len() == floor && top.index >= until {
                        break 'walk (Pause::Finished, Some(top));
                    }
                    claim = dealer.claim(stack.len(), top.index);
                }
                if claim != Claim::Nothing {
                    if fuel == 0 {
                        break 'walk (Pause::Spent, Some(top));
                    }
                    fuel -= 1;
                    problem.make(top.choice.clone());
                    let place = Place { stack, last: Some(top.index) };
                    let mut break_next = || granted -= mem::take(&mut fuel);
                    match enter(problem, goal, claim, place, halt, &mut break_next) {
                        Entered::Parent(child) => {
                            stack.push(mem::replace(&mut top, child));
                            continue 'walk;
                        }
                        Entered::Leaf => {}
                        Entered::SlowLeaf => break_next(),
                        Entered::Interrupted => {
                            fuel += 1;
                            problem.undo(top.choice.clone());
                            break 'walk (Pause::Interrupted, Some(top));
                        }
                    }
                    problem.undo(top.choice.clone());
                }
                if top.advance() {
                    if claim == Claim::Nothing && top.index & (patience - 1) == 0 {
                        break 'walk (Pause::Lingered, Some(top));
                    }
                    continue 'walk;
                }
            }
            match retreat(problem, stack, floor, goal) {
                Some(frame) => top = frame,
                None => break (Pause::Finished, None),
            }
        };
        self.nodes += granted - fuel;
        self.next = next;
        // Invalid choices are skipped without a look at where the task ends.
        let past_the_end = |top: &Frame<P>| self.stack.len() == floor && top.index >= until;
        if self.next.as_ref().is_some_and(past_the_end) { Pause::Finished } else { pause }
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
        self.next = match enter(&mut self.problem, goal, claim, place, halt, &mut || {}) {
            Entered::Parent(child) => Some(child),
            Entered::Leaf | Entered::SlowLeaf => None,
            Entered::Interrupted => return Pause::Interrupted,
        };
        self.root_is_next = false;
        self.nodes += 1;
        if self.next.is_some() { Pause::Lingered } else { Pause::Finished }
    }
}

/// Shows the current node to the goal, and calls `break_next` if that has had enough.
#[inline(always)]
fn enter<P: Problem, G: Goal<P>>(
    problem: &mut P,
    goal: &mut G,
    claim: Claim,
    place: Place<'_, P>,
    halt: &dyn Fn() -> bool,
    break_next: &mut impl FnMut(),
) -> Entered<P> {
    if goal.prunes(problem, place.depth()) {
        return Entered::Leaf;
    }
    if claim == Claim::Subtree {
        match goal.kernel(problem, halt) {
            Kernel::Declined => {}
            Kernel::Quick if !goal.wants_a_break() => return Entered::Leaf,
            Kernel::Quick | Kernel::Slow => return Entered::SlowLeaf,
            Kernel::Interrupted => return Entered::Interrupted,
        }
    }
    if problem.is_solution() && claim != Claim::Passage {
        goal.found(problem, place);
        if goal.wants_a_break() {
            break_next();
        }
    }
    Frame::first(problem).map_or(Entered::Leaf, Entered::Parent)
}

/// Undoes choices up to the nearest node that has another, unless the floor comes first.
#[inline(always)]
fn retreat<P: Problem>(
    problem: &mut P,
    stack: &mut Vec<Frame<P>>,
    floor: usize,
    goal: &mut impl Goal<P>,
) -> Option<Frame<P>> {
    while stack.len() > floor {
        let mut frame = stack.pop()?;
        problem.undo(frame.choice.clone());
        goal.retreated(stack.len());
        if frame.advance() {
            return Some(frame);
        }
    }
    None
}
