//! Branch and bound on the same tree.

use std::sync::Arc;

use backtrail::{Cost, Label, Objective, Picture, Problem, Watch};
use backtrail_view::Figure;

use super::compiled::Goal;
use super::expression::Evaluator;
use super::live::Live;
use super::plan::{Linear, Weights};
use super::{Model, Solution, Solving, Value};

/// The search for a model's best solution, by [`Search::best`](backtrail::Search::best). A solution
/// whose objective divides by zero loses to every other.
#[derive(Clone)]
pub struct Optimizing {
    solving: Solving,
    guide: Arc<Guide>,
    /// The cost so far at each depth, for a sum.
    sums: Vec<i64>,
}

enum Guide {
    /// By depth: what the variable adds to the cost, and the least that it and all later ones do.
    Sum { weights: Vec<Weights>, least: Vec<i64>, constant: i64 },
    /// Interval arithmetic, which needs the depth of each variable, down to where the cost is settled.
    Bounds { goal: Goal, depths: Vec<usize>, settled: usize },
}

impl Optimizing {
    /// The root of the search, if the model has exactly one objective. It panics as [`Solving::new`] does.
    pub fn new(model: &Model) -> Option<Self> {
        Self::from_root(Solving::new(model))
    }

    /// The same, from a tree that is planned already.
    pub fn from_root(solving: Solving) -> Option<Self> {
        let definition = &solving.model.0.definition;
        let ([goal], levels) = (&definition.goals[..], &solving.tree.plan.levels) else {
            return None;
        };
        let sum = [(if goal.is_maximum { -1.0 } else { 1.0 }, &goal.expression)];
        let guide = match solving.is_alive.then(|| Linear::new(&sum, &definition.domains)).flatten()
        {
            Some(Linear { mut terms, error: 0, constant }) => {
                let nothing = Weights::Even { first: 0, step: 0 };
                let weights: Vec<_> = levels
                    .iter()
                    .map(|level| terms.remove(&level.variable).unwrap_or(nothing.clone()))
                    .collect();
                let mut least = vec![0; levels.len() + 1];
                for (depth, level) in levels.iter().enumerate().rev() {
                    least[depth] = least[depth + 1]
                        + weights[depth].extremes(solving.state.live(level.live_at_root))[0];
                }
                Guide::Sum { weights, least, constant }
            }
            _ => {
                let mut depths = vec![0; definition.domains.len()];
                levels.iter().enumerate().for_each(|(depth, level)| depths[level.variable] = depth);
                let settled = goal
                    .expression
                    .variables()
                    .into_iter()
                    .map(|v| depths[v] + 1)
                    .max()
                    .unwrap_or(0);
                Guide::Bounds { goal: goal.clone(), depths, settled }
            }
        };
        let sums = vec![0; levels.len() + 1];
        Some(Self { solving, guide: Arc::new(guide), sums })
    }

    /// The objective's own value at a solution, or the best that it could still be, for a trace.
    pub fn text(&self, figure: Figure) -> String {
        let Solving { model, .. } = &self.solving;
        let sign = if model.0.definition.goals[0].is_maximum { -1 } else { 1 };
        let value = match (figure, &*self.guide) {
            (Figure::Cost, _) => model.objective(self.solving.assignment()),
            (_, Guide::Sum { constant, .. }) => {
                self.bound().map(|bound| Value::Int(sign * (bound + i128::from(*constant))))
            }
            _ => self.bound().and_then(|rank| Value::from_rank((sign * rank).into())),
        };
        value.map_or("undefined".into(), Value::text)
    }
}

impl Problem for Optimizing {
    type Choice = u32;
    type Choices = Live;
    type Solution = Solution;

    #[inline]
    fn choices(&self) -> Live {
        self.solving.choices()
    }

    #[inline]
    fn make(&mut self, position: u32) {
        self.try_make(position, &Watch::never());
    }

    #[inline]
    fn try_make(&mut self, position: u32, watch: &Watch<'_>) -> bool {
        let depth = self.solving.depth;
        if let Guide::Sum { weights, .. } = &*self.guide {
            self.sums[depth + 1] = self.sums[depth] + weights[depth].at(position as usize);
        }
        self.solving.try_make(position, watch)
    }

    #[inline]
    fn undo(&mut self, position: u32) {
        self.solving.undo(position);
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.solving.is_solution()
    }

    fn label(&self, position: u32) -> Option<Label> {
        self.solving.label(position)
    }

    fn picture(&self) -> Option<Picture> {
        self.solving.picture()
    }

    fn solution(&self) -> Solution {
        self.solving.solution()
    }
}

/// The cost only ranks the solutions. [`Solution::objective`] has the value.
impl Objective for Optimizing {
    type Cost = i128;

    #[inline]
    fn cost(&self) -> i128 {
        let Guide::Bounds { goal, .. } = &*self.guide else {
            return self.sums[self.solving.depth].into();
        };
        goal.cost(self.solving.model.objective(self.solving.assignment()))
    }

    #[inline]
    fn bound(&self) -> Option<i128> {
        let Solving { model, depth, state, is_alive, .. } = &self.solving;
        match &*self.guide {
            Guide::Sum { least, .. } => Some((self.sums[*depth] + least[*depth]).into()),
            Guide::Bounds { .. } if !is_alive || self.is_solution() => None,
            Guide::Bounds { settled, .. } if depth >= settled => Some(self.cost()),
            Guide::Bounds { goal, depths, .. } => {
                let position = &|v: usize| (depths[v] < *depth).then(|| state.words[v] as usize);
                let bounds = Evaluator { domains: &model.0.definition.domains, position }
                    .bounds(&goal.expression);
                Some(Value::Float(if goal.is_maximum { -bounds.high } else { bounds.low }).rank())
            }
        }
    }
}
