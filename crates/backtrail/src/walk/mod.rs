//! One thread's depth-first walk. A [`Walker`] holds the problem and its position in the tree, and a
//! [`Goal`] decides what to do at each node.
//!
//! Only the inner loop is compiled for each pair of a problem and a goal. The rest of the engine
//! drives the pair through the [`Walk`] trait object, and so is compiled once.

mod cursor;
mod descent;
mod goal;
mod levels;
mod order;
mod pace;
mod paths;

pub(crate) use cursor::Cursor;
pub(crate) use goal::{
    Candidate, Collector, Findings, Goal, Incumbent, Kernel, NodePath, SliceInput, SolutionBatch,
};
pub(crate) use levels::first_level_as_wide_as;
pub(crate) use order::OrderCheck;
pub(crate) use pace::{Pacer, SliceBudget, SliceEnd};
pub(crate) use paths::{LastPath, PathList};

use self::descent::{Descent, Entered, descend, enter};
use crate::Problem;
use crate::shard::{Ownership, ShardCut, ShardFilter};

/// A walker with its goal, whatever their types.
pub(crate) trait Walk {
    fn cursor(&mut self) -> &mut dyn Cursor;

    fn collector(&mut self) -> &mut dyn Collector;

    /// [`Goal::is_leaf`], at the current node.
    fn is_leaf(&mut self) -> bool;

    /// [`Goal::cuts_off`], for the current node's choice number `index`.
    fn cuts_off(&self, index: u64) -> bool;

    /// [`Goal::announce`], at the current node.
    fn announce(&mut self);

    /// Walks on in the task that the cursor has started.
    fn advance(&mut self, limits: &TickLimits<'_>) -> Advanced;
}

/// How far to walk before the clock is read again.
pub(crate) struct TickLimits<'a> {
    nodes: u64,
    /// The most invalid choices in a row, which are not nodes but take time. A power of two.
    invalid_choices: u64,
    /// Tells kernels and slow choices to give up.
    halt: &'a dyn Fn() -> bool,
}

/// What came of [`Walk::advance`].
pub(crate) struct Advanced {
    pause: Return,
    nodes: u64,
    is_full: bool,
    wants_a_pause: bool,
}

/// Why a walk returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Return {
    /// The task is done.
    Finished,
    /// There is a node to enter, but the allowed nodes are used up or the goal wants a pause.
    BeforeNode,
    /// Nodes are still allowed, but it is time to read the clock.
    ClockDue,
    /// A kernel or a slow choice was told to stop.
    Interrupted,
}

/// One level of the stack: a choice, its index among the node's choices, and those after it.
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

/// A problem, and where in its tree it stands.
pub(crate) struct Walker<P: Problem> {
    pub problem: P,
    /// The choices that are made, from the root down.
    stack: Vec<Frame<P>>,
    /// The choice to try next, which is not made. `None` once the node has no more.
    next: Option<Frame<P>>,
    root_is_next: bool,
    /// Where the current [`Task`](crate::task::Task) ends.
    floor: usize,
    until: u64,
    filter: ShardFilter,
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
            filter: ShardFilter::new(ShardCut::WHOLE),
        }
    }

    pub fn with<'a, G: Goal<P>>(&'a mut self, goal: &'a mut G) -> GoalWalker<'a, P, G> {
        GoalWalker { walker: self, goal }
    }

    /// Walks on with no inner loop of the goal's own, which saves compiling one for every problem.
    pub fn advance_untuned(&mut self, goal: &mut impl Goal<P>, tick: &TickLimits<'_>) -> Advanced {
        self.advance::<_, false>(goal, tick)
    }

    /// With `TUNED`, the deep levels get a copy of the inner loop that is compiled for this goal.
    #[inline]
    fn advance<G: Goal<P>, const TUNED: bool>(
        &mut self,
        goal: &mut G,
        tick: &TickLimits<'_>,
    ) -> Advanced {
        let (pause, nodes) = if self.root_is_next {
            self.enter_root(goal, tick)
        } else {
            let Self { problem, stack, next, filter, floor, until, .. } = self;
            let (floor, until) = (*floor, *until);
            let deep = if TUNED { filter.cut().max(floor + 1) } else { usize::MAX };
            let mut limits =
                Descent { nodes_left: tick.nodes, unused: 0, floor, until, deep, filter, tick };
            let pause = loop {
                let pause = if TUNED && stack.len() >= deep && next.is_some() {
                    descend::<P, G, false>(problem, stack, next, goal, &mut limits)
                } else {
                    descend::<P, dyn Goal<P>, true>(problem, stack, next, goal, &mut limits)
                };
                if let Some(pause) = pause {
                    break pause;
                }
            };
            // Invalid choices are skipped without a look at where the task ends.
            let is_past_the_end =
                stack.len() == floor && next.as_ref().is_some_and(|top| top.index >= until);
            let pause = if is_past_the_end { Return::Finished } else { pause };
            (pause, tick.nodes - limits.nodes_left - limits.unused)
        };
        Advanced { pause, nodes, is_full: goal.is_full(), wants_a_pause: goal.wants_a_pause() }
    }

    /// No choice leads to the root, so the loop cannot enter it. Also returns the nodes entered.
    #[inline(never)]
    fn enter_root(&mut self, goal: &mut dyn Goal<P>, tick: &TickLimits<'_>) -> (Return, u64) {
        let ownership = self.filter.root_ownership();
        if ownership == Ownership::Nothing {
            return (Return::Finished, 0);
        }
        if tick.nodes == 0 {
            return (Return::BeforeNode, 0);
        }
        let root = NodePath { stack: &[], last: None };
        self.next = match enter(&mut self.problem, goal, ownership, root, tick.halt, || {}) {
            Entered::Parent(child) => Some(child),
            Entered::Leaf => None,
            Entered::Interrupted => return (Return::Interrupted, 0),
        };
        self.root_is_next = false;
        (if self.next.is_some() { Return::ClockDue } else { Return::Finished }, 1)
    }
}

/// The one implementation of [`Walk`].
pub(crate) struct GoalWalker<'a, P: Problem, G> {
    pub walker: &'a mut Walker<P>,
    pub goal: &'a mut G,
}

impl<P: Problem, G: Goal<P>> Walk for GoalWalker<'_, P, G> {
    fn cursor(&mut self) -> &mut dyn Cursor {
        self.walker
    }

    fn collector(&mut self) -> &mut dyn Collector {
        self.goal
    }

    fn is_leaf(&mut self) -> bool {
        self.goal.is_leaf(&mut self.walker.problem)
    }

    fn cuts_off(&self, index: u64) -> bool {
        let problem = &self.walker.problem;
        let choice = problem.choices().into_iter().nth(index as usize);
        choice.is_some_and(|choice| self.goal.cuts_off(problem, &choice))
    }

    fn announce(&mut self) {
        self.goal.announce(&self.walker.problem);
    }

    fn advance(&mut self, limits: &TickLimits<'_>) -> Advanced {
        self.walker.advance::<G, true>(self.goal, limits)
    }
}
