//! The search tree: a choice of case, and then the tree of that case's exact cover.

use std::ops::Range;
use std::sync::Arc;

use backtrail::{Count, Problem, Watch};
use smallvec::SmallVec;

use super::cases::{self, Case};
use super::{Puzzle, Symmetries};
use crate::cover::Covering;

/// The search for a puzzle's solutions. Each is its placements' numbers, in the order of the pieces.
#[derive(Clone)]
pub struct Packing {
    plan: Arc<Plan>,
    covers: Vec<Covering>,
    /// The case that was chosen. A lone case is chosen from the start.
    case: Option<usize>,
    /// The choices made in its cover.
    depth: usize,
    /// A solution that counts several times has a child for each further time, and this is one.
    is_repeat: bool,
    /// The solution that a kernel is visiting.
    visited: Option<Vec<usize>>,
}

struct Plan {
    puzzle: Puzzle,
    cases: Vec<Case>,
    /// Only a solution that is the least of its images under these is one.
    filter: Option<Symmetries>,
    copies: u64,
}

impl Packing {
    /// The version of the tree, for checkpoints.
    pub const VERSION: u32 = 1;

    /// The search for every solution.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::of_cases(puzzle, vec![Case::whole(puzzle)], None, 1)
    }

    /// The search for one solution of each set that are images of each other.
    pub fn distinct(puzzle: &Puzzle, symmetries: &Symmetries) -> Self {
        let mut cases = cases::restricted(puzzle, symmetries);
        cases.iter_mut().for_each(|case| case.weight = 1);
        Self::of_cases(puzzle, cases, Some(symmetries.clone()), 1)
    }

    /// A tree with the same count as [`distinct`](Self::distinct), and good for nothing else. It need
    /// not look at each solution. It is `None` if the symmetric solutions fall into too many cases.
    pub fn counting_distinct(puzzle: &Puzzle, symmetries: &Symmetries) -> Option<Self> {
        let symmetric = cases::symmetric(puzzle, symmetries)?;
        let mut cases = cases::restricted(puzzle, symmetries);
        cases.extend(symmetric);
        Some(Self::of_cases(puzzle, cases, None, symmetries.images.len() as u64))
    }

    fn of_cases(
        puzzle: &Puzzle,
        mut cases: Vec<Case>,
        filter: Option<Symmetries>,
        copies: u64,
    ) -> Self {
        if puzzle.obstacle().is_some() {
            cases.clear();
        }
        let covers = cases.iter().map(|case| Covering::new(&case.instance(puzzle))).collect();
        let case = (cases.len() == 1).then_some(0);
        let plan = Arc::new(Plan { puzzle: puzzle.clone(), cases, filter, copies });
        Self { plan, covers, case, depth: 0, is_repeat: false, visited: None }
    }

    /// Tries to count each case by a [sweep](Covering::sweep), so that a count need not search it.
    pub fn sweep(&mut self, memory: usize, threads: usize, watch: &Watch<'_>) {
        if self.plan.filter.is_none() {
            for cover in self.covers.iter_mut().take_while(|_| !watch.should_stop()) {
                cover.sweep(memory, threads, watch);
            }
        }
    }

    /// The placements made so far, in the order in which they were made.
    pub(super) fn placed(&self) -> Vec<usize> {
        self.case.map_or(Vec::new(), |case| self.plan.placed(case, &self.covers[case]))
    }

    pub(super) fn case(&self) -> Option<usize> {
        self.case
    }
}

impl Plan {
    fn placed(&self, case: usize, cover: &Covering) -> Vec<usize> {
        let orbits = cover.options().flat_map(|option| &self.cases[case].options[option]);
        orbits.map(|&number| number as usize).collect()
    }

    fn keeps(&self, case: usize, solved: &Covering) -> bool {
        self.filter.as_ref().is_none_or(|symmetries| {
            let mut placed = self.placed(case, solved);
            placed.sort_unstable();
            symmetries.is_least(&placed)
        })
    }
}

impl Problem for Packing {
    type Choice = u32;
    type Choices = Range<u32>;
    type Solution = Vec<usize>;

    fn choices(&self) -> Range<u32> {
        match self.case {
            None => 0..self.covers.len() as u32,
            Some(_) if self.is_repeat => 0..0,
            Some(case) if self.covers[case].is_solution() => 1..self.plan.cases[case].weight,
            Some(case) => self.covers[case].choices(),
        }
    }

    fn make(&mut self, choice: u32) {
        match self.case {
            None => self.case = Some(choice as usize),
            Some(case) if self.covers[case].is_solution() => self.is_repeat = true,
            Some(case) => {
                self.covers[case].make(choice);
                self.depth += 1;
            }
        }
    }

    fn undo(&mut self, choice: u32) {
        match self.case {
            _ if self.is_repeat => self.is_repeat = false,
            Some(case) if self.depth > 0 => {
                self.covers[case].undo(choice);
                self.depth -= 1;
            }
            _ => self.case = None,
        }
    }

    fn is_solution(&self) -> bool {
        let is_kept = |case: usize| {
            self.covers[case].is_solution() && self.plan.keeps(case, &self.covers[case])
        };
        self.visited.is_some() || self.case.is_some_and(is_kept)
    }

    fn solution(&self) -> Vec<usize> {
        let mut solution = self.visited.clone().unwrap_or_else(|| self.placed());
        self.plan.puzzle.sort(&mut solution);
        solution
    }

    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        let case = self.case.filter(|_| !self.is_repeat)?;
        if self.plan.filter.is_some() {
            return self.visit_subtree(u64::MAX, |_| ()).map(Count::from);
        }
        let weight = Count::from(u64::from(self.plan.cases[case].weight));
        Some(self.covers[case].count_subtree(watch)? * weight)
    }

    fn key(&self) -> Option<impl AsRef<[u64]>> {
        let case = self.case.filter(|_| self.plan.filter.is_none())?;
        let mut key = SmallVec::<[u64; 8]>::from_slice(self.covers[case].key()?.as_ref());
        key.extend((self.covers.len() > 1).then_some(case as u64));
        Some(key)
    }

    fn visit_subtree(&mut self, at_most: u64, mut visit: impl FnMut(&Self)) -> Option<u64> {
        let case = self.case.filter(|&case| self.plan.cases[case].weight == 1)?;
        let (plan, mut found) = (&self.plan, Vec::new());
        self.covers[case].visit_subtree(at_most, |solved| {
            found.extend(plan.keeps(case, solved).then(|| plan.placed(case, solved)));
        })?;
        let count = found.len() as u64;
        for solution in found {
            self.visited = Some(solution);
            visit(self);
        }
        self.visited = None;
        Some(count)
    }

    fn copies(&self) -> u64 {
        self.plan.copies
    }
}
