//! The best solution and the bound, in the model's own terms, and how a checkpoint keeps them.

use backtrail::Cost;
use backtrail_cp::Snapshot;
use backtrail_problems::Error;
use backtrail_problems::model::{Model, Solution, Value};
use serde::{Deserialize, Serialize};

/// What all runs have established. It holds however the model is flattened.
pub struct Known {
    /// The objective at hand, from 0. The best solution is proven so by the earlier ones.
    pub rank: usize,
    /// The model with just that objective, which the other fields are about.
    pub stage: Model,
    pub best: Option<Solution>,
    pub bound: Option<Value>,
}

/// The `state` of a checkpoint, which `docs/checkpoint-format.md` describes.
#[derive(Default, Serialize, Deserialize)]
pub struct State {
    positions: Option<Box<[u64]>>,
    #[serde(default, skip_serializing_if = "is_zero")]
    rank: usize,
    bound: Option<String>,
    /// It is read apart, since that of another release may have another form.
    #[serde(default)]
    snapshot: serde_json::Value,
}

impl Known {
    /// What `state` says, unless its solution is none of the model's.
    pub fn new(model: &Model, state: &State) -> Result<Self, Error> {
        let number = |text: &str| {
            text.parse().map(Value::Int).ok().or_else(|| {
                text.parse().ok().filter(|float: &f64| !float.is_nan()).map(Value::Float)
            })
        };
        let best =
            state.positions.clone().map(|positions| model.verified(positions)).transpose()?;
        if state.rank > 0 && (best.is_none() || state.rank >= model.objective_count()) {
            return Err(Error::new("the rank is not one of the model's"));
        }
        let stage = model.at_rank(state.rank, best.as_ref());
        Ok(Self {
            rank: state.rank,
            best: best.map(|best| stage.adopt(best)),
            bound: state.bound.as_deref().and_then(number),
            stage,
        })
    }

    /// Goes on to the next objective of `model`, now that the best is proven by this one.
    pub fn advance(&mut self, model: &Model) {
        (self.rank, self.bound) = (self.rank + 1, None);
        self.stage = model.at_rank(self.rank, self.best.as_ref());
        self.best = self.best.take().map(|best| self.stage.adopt(best));
    }

    pub fn state(&self, snapshot: Option<&Snapshot>) -> State {
        let positions = |best: &Solution| best.positions().map(|at| at as u64).collect();
        State {
            positions: self.best.as_ref().map(positions),
            rank: self.rank,
            bound: self.bound.as_ref().map(Value::to_string),
            snapshot: serde_json::json!(snapshot),
        }
    }

    pub fn objective(&self) -> Option<Value> {
        self.best.as_ref()?.objective()
    }

    /// Keeps `solution`, unless it is worse than the best.
    pub fn offer(&mut self, solution: Solution) {
        if self.best.is_none() || self.cost(solution.objective()) <= self.cost(self.objective()) {
            self.best = Some(solution);
        }
    }

    /// Keeps `bound`, unless it says less than the one that is known.
    pub fn tighten(&mut self, bound: Value) {
        if self.bound.is_none() || self.cost(Some(bound.clone())) > self.cost(self.bound.clone()) {
            self.bound = Some(bound);
        }
    }

    /// Less is better, and an objective that is undefined is worst.
    fn cost(&self, objective: Option<Value>) -> i128 {
        objective.map_or(i128::MAX, |value| {
            if self.stage.maximizes() { -value.rank() } else { value.rank() }
        })
    }
}

fn is_zero(rank: &usize) -> bool {
    *rank == 0
}

impl State {
    pub fn into_snapshot(self) -> Option<Snapshot> {
        serde_json::from_value(self.snapshot).ok()
    }
}
