//! A plain depth-first walk of a model's tree, which can jump to a solution found elsewhere.

use std::mem;
use std::task::Poll;
use std::time::Duration;

use backtrail::{Problem, Watch};
use backtrail_problems::model::{Solution, Solving};
use web_time::Instant;

const STEPS_PER_POLL: usize = 16;

pub struct Walk {
    node: Solving,
    path: Vec<u32>,
    /// The untried choices of each node on the path. It is empty when the walk is over.
    choices: Vec<<Solving as Problem>::Choices>,
    is_root_pending: bool,
    pub nodes: u64,
}

impl Walk {
    pub fn new(root: Solving) -> Self {
        let (choices, is_root_pending) = (vec![root.choices()], root.is_solution());
        Self { node: root, path: Vec::new(), choices, is_root_pending, nodes: 1 }
    }

    /// The next solution, unless `time` passes first. Once `watch` says stop, it walks no more.
    pub fn advance(&mut self, time: Duration, watch: &Watch<'_>) -> Poll<Option<Solution>> {
        if mem::take(&mut self.is_root_pending) {
            return Poll::Ready(Some(self.node.solution()));
        }
        let started = Instant::now();
        while started.elapsed() < time && !watch.should_stop() {
            for _ in 0..STEPS_PER_POLL {
                let Some(choices) = self.choices.last_mut() else { return Poll::Ready(None) };
                let Some(position) = choices.next() else {
                    self.leave();
                    continue;
                };
                if !self.enter(position, watch) {
                    return Poll::Pending;
                }
                if self.node.is_solution() {
                    return Poll::Ready(Some(self.node.solution()));
                }
            }
        }
        Poll::Pending
    }

    /// Goes on from `solution`, unless `watch` says stop. `order` is that of the tree's variables.
    pub fn jump_to(&mut self, solution: &Solution, order: &[usize], watch: &Watch<'_>) {
        while !self.choices.is_empty() {
            self.leave();
        }
        self.choices.push(self.node.choices());
        let positions: Vec<_> = solution.positions().collect();
        for (depth, &variable) in order.iter().enumerate() {
            let position = self.choices[depth].find(|&at| at as usize == positions[variable]);
            if !self.enter(position.expect("the tree holds every solution"), watch) {
                return;
            }
        }
    }

    fn enter(&mut self, position: u32, watch: &Watch<'_>) -> bool {
        if !self.node.try_make(position, watch) {
            return false;
        }
        self.nodes += 1;
        self.path.push(position);
        self.choices.push(self.node.choices());
        true
    }

    fn leave(&mut self) {
        self.choices.pop();
        if let Some(position) = self.path.pop() {
            self.node.undo(position);
        }
    }
}
