//! How long the sweep may go on before the search is likely to be quicker.
//!
//! Work is in units of about a nanosecond, but no clock is read, so the choice can be repeated.

use backtrail::{Problem, Watch};
use fastrand::Rng;

use crate::cover::Covering;
use crate::poll::Poller;

/// What a move of the search earns the sweep: a third or less of its cost.
const MOVE_WORK: f64 = 6.0;
/// What is allowed in any case, and more for each entry: enough to find an order.
const LEAST_WORK: f64 = 3e6;
const ENTRY_WORK: f64 = 500.0;
/// A tree of so few nodes is left to the search.
const FEW_NODES: usize = 256;
const PROBES: usize = 24;
const CHILDREN: u32 = 4;
/// The number of states is assumed to hold up for so many more steps.
const STEPS_AHEAD: usize = 32;

pub(in crate::cover) struct Allowance<'a> {
    poller: Poller<'a>,
    allowed: f64,
    spent: usize,
    /// The sets of options that the states have stood for. Probes miss most of a tree that has many
    /// dead ends, so each set earns a little more work.
    sets: f64,
}

impl<'a> Allowance<'a> {
    pub fn new(allowed: f64, watch: &'a Watch<'a>) -> Option<Self> {
        Some(Self { poller: Poller::start(watch, 1 << 20)?, allowed, spent: 0, sets: 0.0 })
    }

    /// A share of what the search is expected to take on `threads`, unless that is next to nothing.
    pub fn against(
        root: &mut Covering,
        entries: usize,
        threads: usize,
        watch: &'a Watch<'a>,
    ) -> Option<Self> {
        if walk_all(root, &mut { FEW_NODES }).is_some() {
            return None;
        }
        let search = MOVE_WORK * estimate_moves(root, watch) / threads.max(1) as f64;
        Self::new(LEAST_WORK + ENTRY_WORK * entries as f64 + search, watch)
    }

    /// Gives `None` if it is time to stop.
    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Option<()> {
        self.spent = self.spent.saturating_add(work);
        self.poller.spend(work)?;
        self.expect(0, 0)
    }

    /// Gives `None` if too little is left for `steps` that each take about so much `work`.
    #[inline(always)]
    pub fn expect(&self, work: usize, steps: usize) -> Option<()> {
        let total = self.spent as f64 + work as f64 * steps.min(STEPS_AHEAD) as f64;
        (total <= self.allowed + self.sets).then_some(())
    }

    /// Notes a state with this count.
    #[inline(always)]
    pub fn credit(&mut self, count: &[u64]) {
        self.sets += if let [count] = *count { count as f64 } else { u64::MAX as f64 };
    }

    /// Whether to go on looking for a better order, for a sweep that might take so much `work`.
    pub fn favours_planning(&self, work: f64) -> bool {
        (self.spent as f64) < work.min(self.allowed / 16.0)
    }

    /// Starts afresh, once there is an order.
    pub fn renew(&mut self) {
        self.spent = 0;
    }
}

/// Gives `None` if there are more than so many `nodes`.
fn walk_all(node: &mut Covering, nodes: &mut usize) -> Option<()> {
    for choice in node.choices() {
        *nodes = nodes.checked_sub(1)?;
        node.make(choice);
        let walked = walk_all(node, nodes);
        node.undo(choice);
        walked?;
    }
    Some(())
}

/// Knuth's estimate of the moves in the tree, forced ones too, from random paths. Each path tries a
/// few children, to get past dead ends. It ends early once the tree is plainly too large to walk.
fn estimate_moves(node: &mut Covering, watch: &Watch<'_>) -> f64 {
    const ENDLESS: f64 = 1e18;
    let (mut rng, mut total, mut path) = (Rng::with_seed(0), 0.0, Vec::new());
    for _ in 0..PROBES {
        let mut width = 1.0;
        while total < ENDLESS && !node.choices().is_empty() && !watch.should_stop() {
            let (children, taken) = (node.choices().end, node.options().len());
            let (first, tried) = (rng.u32(..children), children.min(CHILDREN));
            width *= f64::from(children) / f64::from(tried);
            let mut branching = Vec::new();
            for choice in (first..first + tried).map(|choice| choice % children) {
                node.make(choice);
                total += width * (node.options().len() - taken).max(1) as f64;
                branching.extend((!node.choices().is_empty()).then_some(choice));
                node.undo(choice);
            }
            width *= branching.len() as f64;
            let Some(choice) = rng.choice(branching) else { break };
            node.make(choice);
            path.push(choice);
        }
        path.drain(..).rev().for_each(|choice| node.undo(choice));
    }
    total / PROBES as f64
}
