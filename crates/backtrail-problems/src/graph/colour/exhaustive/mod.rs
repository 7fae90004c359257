//! DSATUR on bitsets, for a set number of colours. It can pause, and it never uses a colour while
//! a lower one is unused.

mod branch;
mod domains;

use backtrail::Watch;

use self::branch::{Branch, Brancher};
use self::domains::Domains;
use super::adjacency::Adjacency;
use super::{WORK_PER_LOOK, bounds};
use crate::Simd;

/// Why a search returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Solution,
    Exhausted,
    Paused,
}

#[derive(Clone, Copy)]
struct Level {
    branch: Branch,
    /// Which of the branch's assignments is made, and what it is.
    index: u32,
    vertex: u32,
    colour: u32,
    /// The number of colours in use, with this one.
    used: u32,
}

pub(super) struct Exhaustive {
    /// The first vertices to colour.
    clique: Vec<u32>,
    domains: Domains,
    brancher: Brancher,
    levels: Vec<Level>,
    /// Whether there is nothing more to see below this node.
    is_at_leaf: bool,
    simd: Simd,
}

impl Exhaustive {
    pub fn new(graph: &Adjacency, k: u32, clique: &[u32]) -> Self {
        let is_full = clique.len() == k as usize && k <= u64::BITS;
        let full = if is_full { bounds::cliques_of_size(graph, clique.len()) } else { Vec::new() };
        let domains = Domains::new(graph, k);
        let (clique, brancher) = (clique.to_vec(), Brancher::new(&domains, full));
        Self {
            clique,
            domains,
            brancher,
            levels: Vec::new(),
            is_at_leaf: false,
            simd: Simd::default(),
        }
    }

    /// Goes on to the next colouring, and takes its steps from `work`.
    pub fn run(&mut self, work: &mut u64, watch: &Watch<'_>) -> Step {
        let until = self.brancher.work.saturating_add(*work);
        // That gives it the CPU's instructions for counting bits.
        let step = self.simd.enable(
            #[inline(always)]
            || self.run_until(until, watch),
        );
        *work = until.saturating_sub(self.brancher.work);
        step
    }

    #[inline(always)]
    fn run_until(&mut self, until: u64, watch: &Watch<'_>) -> Step {
        loop {
            if self.is_at_leaf {
                let Some(level) = self.ascend() else { return Step::Exhausted };
                self.descend(level.branch, level.index + 1);
            } else if self.levels.len() == self.domains.options.len() {
                self.is_at_leaf = true;
                return Step::Solution;
            } else {
                let before = self.brancher.work;
                let branch = self.choose();
                let is_look_due = before / WORK_PER_LOOK != self.brancher.work / WORK_PER_LOOK;
                if before >= until || (is_look_due && watch.should_stop()) {
                    return Step::Paused;
                }
                self.descend(branch, 0);
            }
        }
    }

    /// The choices on the way to where it paused.
    pub fn path(&self) -> Vec<u32> {
        self.levels.iter().map(|level| level.index).collect()
    }

    /// Goes from the root to where an earlier search paused.
    pub fn replay(&mut self, path: &[u32]) {
        for &index in path {
            let branch = self.choose();
            self.descend(branch, index);
        }
    }

    /// A guess at the steps that the whole tree takes, if the subtrees of each node are alike.
    pub fn forecast(&mut self) -> f64 {
        let (path, mut behind) = (self.levels.clone(), 0.0);
        while let Some(level) = self.ascend() {
            let choices = |end| {
                let all = (0..end).map_while(|index| self.brancher.assignment(level.branch, index));
                all.filter(|&(vertex, colour)| self.domains.allows(vertex, colour)).count() as f64
            };
            behind = (choices(level.index) + behind) / choices(u32::MAX);
        }
        path.iter().for_each(|level| self.descend(level.branch, level.index));
        self.brancher.work as f64 / behind
    }

    /// The colour of each vertex, at a solution.
    pub fn colours(&self) -> Vec<u32> {
        let mut colours = vec![0; self.levels.len()];
        self.levels.iter().for_each(|level| colours[level.vertex as usize] = level.colour);
        colours
    }

    /// The number of colours in use.
    #[inline(always)]
    pub fn used(&self) -> u32 {
        self.levels.last().map_or(0, |level| level.used)
    }

    #[inline(always)]
    fn choose(&mut self) -> Branch {
        let open = self.domains.k.min(self.used() + 1);
        self.brancher.work += 30;
        match self.clique.get(self.levels.len()) {
            Some(&vertex) => Branch::Colours { vertex, open },
            None => self.brancher.choose(&self.domains, open),
        }
    }

    /// Takes back the last assignment.
    #[inline(always)]
    fn ascend(&mut self) -> Option<Level> {
        let level = self.levels.pop()?;
        self.domains.unassign(level.vertex, level.colour);
        self.brancher.toggle(level.vertex, level.colour);
        Some(level)
    }

    /// Makes the first valid assignment of a branch from `index` on, if there is one.
    #[inline(always)]
    fn descend(&mut self, branch: Branch, mut index: u32) {
        while let Some((vertex, colour)) = self.brancher.assignment(branch, index) {
            if self.domains.allows(vertex, colour) {
                let used = self.used().max(colour + 1);
                self.levels.push(Level { branch, index, vertex, colour, used });
                self.brancher.toggle(vertex, colour);
                self.is_at_leaf = !self.domains.assign(vertex, colour);
                return;
            }
            index += 1;
        }
        self.is_at_leaf = true;
    }
}
