//! The best solution and the bound, in the model's own terms, and how a checkpoint keeps them.

use backtrail::Cost;
use backtrail_cp::Snapshot;
use backtrail_problems::Error;
use backtrail_problems::model::{Model, Solution, Value};
use serde::{Deserialize, Serialize};

/// What all runs have established. It holds however the model is flattened.
pub struct Known {
    pub best: Option<Solution>,
    pub bound: Option<Value>,
    maximizes: bool,
}

/// The `state` of a checkpoint, which `docs/checkpoint-format.md` describes.
#[derive(Default, Serialize, Deserialize)]
pub struct State {
    positions: Option<Box<[u64]>>,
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
        Ok(Self {
            best: state.positions.clone().map(|positions| model.verified(positions)).transpose()?,
            bound: state.bound.as_deref().and_then(number),
            maximizes: model.maximizes(),
        })
    }

    pub fn state(&self, snapshot: Option<&Snapshot>) -> State {
        let positions = |best: &Solution| best.positions().map(|at| at as u64).collect();
        State {
            positions: self.best.as_ref().map(positions),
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
        objective
            .map_or(i128::MAX, |value| if self.maximizes { -value.rank() } else { value.rank() })
    }
}

impl State {
    pub fn into_snapshot(self) -> Option<Snapshot> {
        serde_json::from_value(self.snapshot).ok()
    }
}
