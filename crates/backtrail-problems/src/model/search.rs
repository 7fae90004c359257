//! The search tree: one level for each variable, and a choice for each of its live values.

use std::mem;
use std::sync::Arc;

use backtrail::{Count, Label, Picture, Problem, Watch};
use smallvec::SmallVec;

use super::live::{Live, Positions};
use super::plan::{LONGEST_KEY, Level, State};
use super::tree::Tree;
use super::{Error, Model, Solution};

/// A subtree with at most so many combinations of values is visited in one go.
const MOST_VISITED: u64 = 4096;

/// The search for a model's solutions.
///
/// The order of the variables is fixed before it starts, and each tries its values as they were
/// listed. Assigning one filters the values of later ones.
#[derive(Clone)]
pub struct Solving {
    pub(super) model: Model,
    pub(super) tree: Arc<Tree>,
    pub(super) state: State,
    pub(super) depth: usize,
    /// Whether every later variable still has a value.
    pub(super) is_alive: bool,
}

impl Solving {
    /// The version of the tree, for checkpoints.
    pub const VERSION: u32 = 1;

    /// The root of the search.
    ///
    /// # Panics
    ///
    /// If the model is too large for a tree, which [`plan`](Self::plan) gives as an error.
    pub fn new(model: &Model) -> Self {
        let planned = Self::plan(model, &Watch::never()).expect("nothing stops it");
        planned.unwrap_or_else(|error| panic!("{error}"))
    }

    /// Plans the tree and gives its root, unless the model is too large for one. It gives `None` if
    /// told to stop. Clones share the plan.
    pub fn plan(model: &Model, watch: &Watch<'_>) -> Option<Result<Self, Error>> {
        Some(Tree::plan(model, watch)?.map(|(tree, state)| {
            let is_alive = tree.obstacle.is_none();
            Self { model: model.clone(), tree: Arc::new(tree), state, depth: 0, is_alive }
        }))
    }

    /// Why there is no solution, where planning has shown that.
    pub fn obstacle(&self) -> Option<&str> {
        self.tree.obstacle.as_deref()
    }

    /// The same node with nothing below it, for a caller who knows that no solution is there.
    #[must_use]
    pub fn pruned(self) -> Self {
        Self { is_alive: false, ..self }
    }

    /// The variables that have several values, from the root down. Each is its number as declared.
    pub fn order(&self) -> Vec<usize> {
        self.tree.plan.levels.iter().map(|level| level.variable).collect()
    }

    /// At a solution, where each variable's value is in its list. Unlike `solution`, it allocates
    /// nothing.
    #[inline]
    pub fn positions(&self) -> impl ExactSizeIterator<Item = usize> {
        self.assignment().iter().map(|&position| position as usize)
    }

    #[inline]
    pub(super) fn assignment(&self) -> &[u64] {
        &self.state.words[..self.state.stamps.len()]
    }

    /// The levels below this node, if every combination of their live values is a solution.
    #[inline]
    pub(super) fn tail(&self) -> Option<&[Level]> {
        let plan = &self.tree.plan;
        (self.is_alive && self.depth >= plan.tail).then(|| &plan.levels[self.depth..])
    }

    #[inline]
    pub(super) fn live(&self, level: &Level) -> Positions<'_> {
        self.state.live(level.live)
    }

    #[inline]
    fn level(&self) -> Option<&Level> {
        self.tree.plan.levels.get(self.depth).filter(|_| self.is_alive)
    }

    /// Plain recursion, from a node that is alive and has choices. Nearly all nodes are on the last
    /// level, where nothing is left to filter.
    fn visit_below(&mut self, visit: &mut impl FnMut(&Self)) -> u64 {
        if self.depth + 1 == self.tree.plan.levels.len() {
            return self.visit_last(visit);
        }
        let (has_leaves, mut found) = (self.depth + 2 == self.tree.plan.levels.len(), 0);
        for position in self.choices() {
            self.make(position);
            if self.is_alive {
                found += if has_leaves { self.visit_last(visit) } else { self.visit_below(visit) };
            }
            self.undo(position);
        }
        found
    }

    #[inline(always)]
    fn visit_last(&mut self, visit: &mut impl FnMut(&Self)) -> u64 {
        let level = &self.tree.plan.levels[self.depth];
        let (variable, positions, mut found) = (level.variable, self.live(level).iter(), 0);
        self.depth += 1;
        for position in positions {
            self.state.words[variable] = position.into();
            visit(self);
            found += 1;
        }
        self.depth -= 1;
        found
    }

    fn combinations(&self, levels: &[Level]) -> Count {
        match levels {
            [] => Count::from(1),
            [only] => Count::from(self.live(only).count()),
            // Halving keeps a product of many factors from taking quadratic time.
            _ => {
                self.combinations(&levels[..levels.len() / 2])
                    * self.combinations(&levels[levels.len() / 2..])
            }
        }
    }
}

impl Problem for Solving {
    type Choice = u32;
    type Choices = Live;
    type Solution = Solution;

    #[inline(always)]
    fn choices(&self) -> Live {
        self.level().map_or(Live::NONE, |level| self.live(level).iter())
    }

    #[inline(always)]
    fn make(&mut self, position: u32) {
        self.try_make(position, &Watch::never());
    }

    #[inline(always)]
    fn try_make(&mut self, position: u32, watch: &Watch<'_>) -> bool {
        let (model, state) = (&*self.model.0, &mut self.state);
        let level = &self.tree.plan.levels[self.depth];
        let is_alive = level.assign(&model.definition.domains, state, position as usize, watch);
        if !is_alive && mem::take(&mut state.was_stopped) {
            return false;
        }
        (self.depth, self.is_alive) = (self.depth + 1, is_alive);
        true
    }

    #[inline]
    fn undo(&mut self, _: u32) {
        (self.depth, self.is_alive) = (self.depth - 1, true);
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.is_alive && self.depth == self.tree.plan.levels.len()
    }

    fn label(&self, position: u32) -> Option<Label> {
        Some(self.label_of(position))
    }

    fn picture(&self) -> Option<Picture> {
        self.draw()
    }

    fn solution(&self) -> Solution {
        Solution { model: self.model.clone(), positions: self.assignment().into() }
    }

    #[inline]
    fn count_subtree(&mut self, _: &Watch<'_>) -> Option<Count> {
        let (tail, tree) = (self.tail()?, &self.tree);
        let last_part = tree.plan.parts.last().map_or(0, |part| part.end);
        match last_part.checked_sub(self.depth).map(|linked| tail.split_at(linked)) {
            Some((linked, unlinked @ [_, ..])) => Some(
                self.combinations(linked)
                    * tree.unlinked.get_or_init(|| self.combinations(unlinked)).clone(),
            ),
            _ => Some(self.combinations(tail)),
        }
    }

    #[inline]
    fn visit_subtree(&mut self, at_most: u64, mut visit: impl FnMut(&Self)) -> Option<u64> {
        let combinations = self.level()?.combinations;
        (combinations <= at_most.min(MOST_VISITED)).then(|| self.visit_below(&mut visit))
    }

    #[inline]
    fn key(&self) -> Option<impl AsRef<[u64]>> {
        let words =
            self.level()?.key.as_deref()?.iter().map(|&word| self.state.words[word as usize]);
        let mut key = SmallVec::<[u64; LONGEST_KEY + 1]>::new();
        key.push(self.depth as u64);
        key.extend(words);
        Some(key)
    }
}
