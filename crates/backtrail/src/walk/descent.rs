//! The textbook algorithm with an explicit stack, which is where a search spends its time.
//!
//! To keep up with plain recursion, the current frame lives in locals, a node with no choices is
//! never pushed, and one counter stands for every reason to pause.

use std::mem;

use super::{Frame, Goal, Kernel, Pause, Place};
use crate::shard::{Claim, Dealer};
use crate::{Problem, Watch};

/// Where a descent must return.
pub(super) struct Limits<'a> {
    /// The nodes that may still be entered.
    pub fuel: u64,
    /// The fuel that was left when the goal asked for a break.
    pub unused: u64,
    pub patience: u64,
    pub floor: usize,
    pub until: u64,
    /// From this depth down, every choice is inside both the task and the shard.
    pub deep: usize,
    pub dealer: &'a mut Dealer,
    pub halt: &'a dyn Fn() -> bool,
}

/// Walks on from `next` to a pause, or returns `None` to be called again. It is compiled
/// twice, so that only the few `SHALLOW` levels pay for tasks and shards.
#[inline(never)]
pub(super) fn descend<P: Problem, G: Goal<P>, const SHALLOW: bool>(
    problem: &mut P,
    stack: &mut Vec<Frame<P>>,
    next: &mut Option<Frame<P>>,
    goal: &mut G,
    limits: &mut Limits<'_>,
) -> Option<Pause> {
    let floor = if SHALLOW { limits.floor } else { limits.deep };
    let Some(mut top) = next.take().or_else(|| retreat(problem, stack, floor, goal)) else {
        return SHALLOW.then_some(Pause::Finished);
    };
    let mask = limits.patience - 1;
    let mut fuel = limits.fuel;

    let pause = loop {
        let claim = match problem.is_valid(top.choice.clone()) {
            false => Claim::Nothing,
            true if SHALLOW => limits.dealer.claim(stack.len(), top.index),
            true => Claim::Subtree,
        };
        if SHALLOW && stack.len() == floor && top.index >= limits.until {
            break Some(Pause::Finished);
        }
        if claim == Claim::Nothing {
            if top.advance() {
                if top.index & mask == 0 {
                    break Some(Pause::Lingered);
                }
                continue;
            }
        } else {
            if fuel == 0 {
                break Some(Pause::Spent);
            }
            if !problem.try_make(top.choice.clone(), &Watch::new(limits.halt)) {
                break Some(Pause::Interrupted);
            }
            fuel -= 1;
            let place = Place { stack, last: Some(top.index) };
            let break_next = || limits.unused = mem::take(&mut fuel);
            match enter(problem, goal, claim, place, limits.halt, break_next) {
                Entered::Parent(child) => {
                    // Growing the stack outside the loop keeps that call from costing registers.
                    if stack.len() == stack.capacity()
                        || (SHALLOW && stack.len() + 1 >= limits.deep)
                    {
                        (*next, limits.fuel) = (Some(child), fuel);
                        stack.push(top);
                        return None;
                    }
                    stack.push(mem::replace(&mut top, child));
                    continue;
                }
                Entered::Leaf => problem.undo(top.choice.clone()),
                Entered::Interrupted => {
                    fuel += 1;
                    problem.undo(top.choice.clone());
                    break Some(Pause::Interrupted);
                }
            }
            if top.advance() {
                continue;
            }
        }
        let Some(earlier) = retreat(problem, stack, floor, goal) else {
            limits.fuel = fuel;
            return SHALLOW.then_some(Pause::Finished);
        };
        top = earlier;
    };
    (*next, limits.fuel) = (Some(top), fuel);
    pause
}

/// What came of looking at a node.
pub(super) enum Entered<P: Problem> {
    Parent(Frame<P>),
    Leaf,
    Interrupted,
}

/// Shows the current node to the goal, and calls `break_next` if the walk should go no further.
#[inline(always)]
pub(super) fn enter<P: Problem, G: Goal<P>>(
    problem: &mut P,
    goal: &mut G,
    claim: Claim,
    place: Place<'_, P>,
    halt: &dyn Fn() -> bool,
    mut break_next: impl FnMut(),
) -> Entered<P> {
    if goal.prunes(problem, place.depth()) {
        return Entered::Leaf;
    }
    if claim == Claim::Subtree {
        match goal.kernel(problem, place.depth(), halt) {
            Kernel::Declined => {}
            Kernel::Interrupted => return Entered::Interrupted,
            Kernel::Quick if !goal.wants_a_break() => return Entered::Leaf,
            Kernel::Quick | Kernel::Slow => {
                break_next();
                return Entered::Leaf;
            }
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
