//! A tree that holds another many times, each with its choices in a different order. Saved searches
//! depend on every formula in this file.

use std::iter::Fuse;
use std::ops::RangeFrom;

use crate::shard::mix;
use crate::{Problem, Watch};

/// Each choice is drawn from so many of those that come next, since the list may be endless.
const WINDOW: usize = 256;

/// The root's choices are the runs, and below each is the problem's tree. Run 0 keeps its order.
/// No kernel is passed on, since the nodes of each run decide which solution wins.
#[derive(Clone)]
pub(crate) struct Shuffled<P> {
    problem: P,
    seed: u64,
    /// For each node of the path from the run down, the seed of its order, if it is shuffled.
    seeds: Vec<Option<u64>>,
}

impl<P> Shuffled<P> {
    pub fn new(problem: P, seed: u64) -> Self {
        Self { problem, seed, seeds: Vec::new() }
    }
}

/// One of the problem's choices, or none for the start of a run, and the seed of the node it leads to.
type Step<P> = (Option<<P as Problem>::Choice>, Option<u64>);

pub(crate) enum Steps<P: Problem> {
    Runs { seed: u64, runs: RangeFrom<u64> },
    InOrder(<P::Choices as IntoIterator>::IntoIter),
    Drawn { seed: u64, window: Vec<P::Choice>, rest: Fuse<<P::Choices as IntoIterator>::IntoIter> },
}

impl<P: Problem> Iterator for Steps<P> {
    type Item = Step<P>;

    #[inline]
    fn next(&mut self) -> Option<Step<P>> {
        match self {
            Self::Runs { .. } | Self::InOrder(_) => self.nth(0),
            Self::Drawn { seed, window, rest } => {
                window.extend(rest.take(WINDOW - window.len()));
                *seed = mix(*seed);
                let at = seed.checked_rem(window.len() as u64)?;
                Some((Some(window.swap_remove(at as usize)), Some(!*seed)))
            }
        }
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Step<P>> {
        match self {
            Self::Runs { seed, runs } => {
                runs.nth(n).map(|run| (None, (run > 0).then(|| mix(*seed).wrapping_add(run))))
            }
            Self::InOrder(choices) => Some((Some(choices.nth(n)?), None)),
            Self::Drawn { .. } => {
                for _ in 0..n {
                    self.next()?;
                }
                self.next()
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if let Self::InOrder(choices) = self { choices.size_hint() } else { (0, None) }
    }
}

impl<P: Problem> Problem for Shuffled<P> {
    type Choice = Step<P>;
    type Choices = Steps<P>;
    type Solution = P::Solution;

    #[inline]
    fn choices(&self) -> Steps<P> {
        let Some(&seed) = self.seeds.last() else {
            return Steps::Runs { seed: self.seed, runs: 0.. };
        };
        let choices = self.problem.choices().into_iter();
        match seed {
            Some(seed) => Steps::Drawn { seed, window: Vec::new(), rest: choices.fuse() },
            None => Steps::InOrder(choices),
        }
    }

    #[inline]
    fn is_valid(&self, (choice, _): Step<P>) -> bool {
        choice.is_none_or(|choice| self.problem.is_valid(choice))
    }

    fn make(&mut self, step: Step<P>) {
        self.try_make(step, &Watch::never());
    }

    #[inline]
    fn try_make(&mut self, (choice, seed): Step<P>, watch: &Watch<'_>) -> bool {
        let is_made = choice.is_none_or(|choice| self.problem.try_make(choice, watch));
        if is_made {
            self.seeds.push(seed);
        }
        is_made
    }

    #[inline]
    fn undo(&mut self, (choice, _): Step<P>) {
        self.seeds.pop();
        if let Some(choice) = choice {
            self.problem.undo(choice);
        }
    }

    #[inline]
    fn is_solution(&self) -> bool {
        !self.seeds.is_empty() && self.problem.is_solution()
    }

    fn solution(&self) -> P::Solution {
        self.problem.solution()
    }
}
