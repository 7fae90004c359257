//! The textbook algorithm with an explicit stack, which is where a search spends its time.
//!
//! To keep up with plain recursion, the current frame lives in locals, a node with no choices is
//! never pushed, and one counter stands for every reason to pause.

use std::mem;

use super::{Frame, Goal, Kernel, NodePath, Return, TickLimits};
use crate::shard::{Ownership, ShardFilter};
use crate::{Problem, Watch};

/// Where a descent must return, and how many nodes it has left.
pub(super) struct Descent<'a> {
    /// The nodes that may still be entered.
    pub nodes_left: u64,
    /// What `nodes_left` was when the goal asked for a pause, which sets it to zero.
    pub unused: u64,
    pub floor: usize,
    pub until: u64,
    /// From this depth down, every choice is inside both the task and the shard.
    pub deep: usize,
    pub filter: &'a mut ShardFilter,
    pub tick: &'a TickLimits<'a>,
}

/// Walks on from `next` to a pause, or returns `None` to be called again.
///
/// Only the few `SHALLOW` levels have to check where the task ends and which shard owns a node. Their
/// copy of the loop takes any goal, as a trait object. Each copy returns `None` on reaching the
/// levels of the other.
#[inline(never)]
pub(super) fn descend<P: Problem, G: Goal<P> + ?Sized, const SHALLOW: bool>(
    problem: &mut P,
    stack: &mut Vec<Frame<P>>,
    next: &mut Option<Frame<P>>,
    goal: &mut G,
    limits: &mut Descent<'_>,
) -> Option<Return> {
    let floor = if SHALLOW { limits.floor } else { limits.deep };
    let Some(mut top) = next.take().or_else(|| backtrack(problem, stack, floor, goal)) else {
        return SHALLOW.then_some(Return::Finished);
    };
    let (mask, halt) = (limits.tick.invalid_choices - 1, limits.tick.halt);
    let mut nodes_left = limits.nodes_left;

    let pause = loop {
        let is_cut_off = goal.cuts_off(problem, &top.choice);
        let ownership = match !is_cut_off && problem.is_valid(top.choice.clone()) {
            false => Ownership::Nothing,
            true if SHALLOW => limits.filter.ownership(stack.len(), top.index),
            true => Ownership::Subtree,
        };
        if SHALLOW && stack.len() == floor && top.index >= limits.until {
            break Some(Return::Finished);
        }
        if ownership == Ownership::Nothing {
            if !is_cut_off && top.advance() {
                if top.index & mask == 0 {
                    break Some(Return::ClockDue);
                }
                continue;
            }
        } else {
            if nodes_left == 0 {
                break Some(Return::BeforeNode);
            }
            if !problem.try_make(top.choice.clone(), &Watch::new(halt)) {
                break Some(Return::Interrupted);
            }
            nodes_left -= 1;
            let node = NodePath { stack, last: Some(top.index) };
            let pause_next = || limits.unused = mem::take(&mut nodes_left);
            match enter(problem, goal, ownership, node, halt, pause_next) {
                Entered::Parent(child) => {
                    // Growing the stack outside the loop keeps that call from costing registers.
                    if stack.len() == stack.capacity()
                        || (SHALLOW && stack.len() + 1 >= limits.deep)
                    {
                        (*next, limits.nodes_left) = (Some(child), nodes_left);
                        stack.push(top);
                        return None;
                    }
                    stack.push(mem::replace(&mut top, child));
                    continue;
                }
                Entered::Leaf => problem.undo(top.choice.clone()),
                Entered::Interrupted => {
                    nodes_left += 1;
                    problem.undo(top.choice.clone());
                    break Some(Return::Interrupted);
                }
            }
            if top.advance() {
                continue;
            }
        }
        let Some(earlier) = backtrack(problem, stack, floor, goal) else {
            limits.nodes_left = nodes_left;
            return SHALLOW.then_some(Return::Finished);
        };
        top = earlier;
    };
    (*next, limits.nodes_left) = (Some(top), nodes_left);
    pause
}

/// What came of looking at a node.
pub(super) enum Entered<P: Problem> {
    Parent(Frame<P>),
    Leaf,
    Interrupted,
}

/// Shows the current node to the goal, and calls `pause_next` if the walk should go no further.
#[inline(always)]
pub(super) fn enter<P: Problem, G: Goal<P> + ?Sized>(
    problem: &mut P,
    goal: &mut G,
    ownership: Ownership,
    node: NodePath<'_, P>,
    halt: &dyn Fn() -> bool,
    mut pause_next: impl FnMut(),
) -> Entered<P> {
    if goal.prunes(problem, node.depth()) {
        return Entered::Leaf;
    }
    if ownership == Ownership::Subtree {
        match goal.kernel(problem, node.depth(), halt) {
            Kernel::Declined => {}
            Kernel::Interrupted => return Entered::Interrupted,
            Kernel::Quick if !goal.wants_a_pause() => return Entered::Leaf,
            Kernel::Quick | Kernel::Slow => {
                pause_next();
                return Entered::Leaf;
            }
        }
    }
    if problem.is_solution() && ownership != Ownership::Descendants {
        goal.found(problem, node);
        if goal.wants_a_pause() {
            pause_next();
        }
    }
    Frame::first(problem).map_or(Entered::Leaf, Entered::Parent)
}

/// Undoes choices up to the nearest node that has another, unless the floor comes first.
#[inline(always)]
fn backtrack<P: Problem>(
    problem: &mut P,
    stack: &mut Vec<Frame<P>>,
    floor: usize,
    goal: &mut (impl Goal<P> + ?Sized),
) -> Option<Frame<P>> {
    while stack.len() > floor {
        let mut frame = stack.pop()?;
        problem.undo(frame.choice.clone());
        goal.backtracked(stack.len());
        if frame.advance() {
            return Some(frame);
        }
    }
    None
}
