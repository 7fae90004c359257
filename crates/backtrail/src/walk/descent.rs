//! The textbook algorithm with an explicit stack, which is where a search spends its time.
//!
//! To keep up with plain recursion, the current frame lives in locals, a node with no choices is
//! never pushed, and one counter stands for every reason to pause.

use std::mem;

use super::{Frame, Goal, Kernel, Pause, Place};
use crate::Problem;
use crate::shard::{Claim, Dealer};

/// Where a descent must return.
pub(super) struct Limits<'a> {
    pub nodes: u64,
    pub stop_at: u64,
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
    let floor = if SHALLOW { limits.floor } else { limits.deep - 1 };
    let mask = limits.patience - 1;
    let skipped_many = |index: u64| index & mask == 0;
    let mut nodes = limits.nodes;
    let mut resumed = next.take();

    let pause = 'walk: loop {
        let Some(mut top) = resumed.take().or_else(|| retreat(problem, stack, floor, goal)) else {
            break SHALLOW.then_some(Pause::Finished);
        };
        if !SHALLOW && stack.len() == floor {
            *next = Some(top);
            break None;
        }
        let pause = 'choices: loop {
            while !problem.is_valid(top.choice.clone()) {
                if !top.advance() {
                    continue 'walk;
                }
                if skipped_many(top.index) {
                    break 'choices Some(Pause::Lingered);
                }
            }
            if SHALLOW && stack.len() == floor && top.index >= limits.until {
                break Some(Pause::Finished);
            }
            let claim =
                if SHALLOW { limits.dealer.claim(stack.len(), top.index) } else { Claim::Subtree };
            if claim == Claim::Nothing {
                if !top.advance() {
                    continue 'walk;
                }
                if skipped_many(top.index) {
                    break Some(Pause::Lingered);
                }
                continue;
            }
            if nodes == limits.stop_at {
                break Some(Pause::Spent);
            }
            nodes += 1;
            problem.make(top.choice.clone());
            let place = Place { stack, last: Some(top.index) };
            match enter(problem, goal, claim, place, limits.halt, || limits.stop_at = nodes) {
                Entered::Parent(child) => {
                    // Returning when the stack grows keeps that call from costing registers.
                    let grows = stack.len() == stack.capacity();
                    stack.push(mem::replace(&mut top, child));
                    if grows || (SHALLOW && stack.len() == limits.deep) {
                        break None;
                    }
                }
                Entered::Leaf => {
                    problem.undo(top.choice.clone());
                    if !top.advance() {
                        continue 'walk;
                    }
                }
                Entered::Interrupted => {
                    nodes -= 1;
                    problem.undo(top.choice.clone());
                    break Some(Pause::Interrupted);
                }
            }
        };
        *next = Some(top);
        break pause;
    };
    limits.nodes = nodes;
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
        match goal.kernel(problem, halt) {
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
