//! A model: variables, constraints and perhaps an objective, as plain data.
//!
//! Everything that can be stated comes down to three things, which the engine loads: clauses, linear
//! inequalities that hold if some literal does, and propagators.

mod domain;
mod goal;
mod linear;
mod logic;
mod structure;
#[cfg(test)]
mod tests;

pub(crate) use domain::Domain;
pub(crate) use goal::{Branching, Objective};
pub use goal::{ValueOrder, VarOrder};
pub(crate) use linear::Linear;
pub use linear::Relation;
pub(crate) use logic::simplify;

use foldhash::HashMap;

use crate::constraints::Call;
use crate::engine::Propagator;
use crate::{Lit, MAX_VALUE, MAX_VARIABLES, Sum, Var};

/// Why a model cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A variable, perhaps one that stands for part of a constraint, can pass [`MAX_VALUE`].
    #[error("a value can pass the solver's limit of ±{MAX_VALUE}")]
    ValueTooLarge,
    /// The terms of a sum can add up to 2⁶⁰ or more.
    #[error("a sum can pass the solver's limit of ±2^60")]
    SumTooLarge,
    /// There are more than [`MAX_VARIABLES`], counting those that constraints add.
    #[error("the model needs more than {MAX_VARIABLES} variables")]
    TooManyVariables,
}

/// Variables, constraints and perhaps an objective.
///
/// No method that builds it fails. One that passes a limit of the solver notes the
/// [error](Self::error), which solving then returns.
#[derive(Clone)]
pub struct Model {
    pub(crate) domains: Vec<Domain>,
    pub(crate) clauses: Vec<Box<[Lit]>>,
    pub(crate) linears: Vec<Linear>,
    pub(crate) propagators: Vec<Box<dyn Propagator>>,
    /// The arcs of each circuit: the nodes that one leads from and to, and its literal.
    pub(crate) circuits: Vec<Vec<(usize, usize, Lit)>>,
    /// Variables that the Booleans around them do not settle, however many values they have.
    pub(crate) unsettled: Vec<Var>,
    pub(crate) objective: Option<Objective>,
    pub(crate) branchings: Vec<Branching>,
    pub(crate) declared: Vec<Var>,
    pub(crate) derived: Vec<Var>,
    /// A constraint has been seen to be impossible.
    pub(crate) is_infeasible: bool,
    /// The result of each call of a global constraint, which equal calls share.
    pub(crate) calls: HashMap<Call, Var>,
    error: Option<Error>,
    made: Made,
}

/// What has been made for expressions, so that equal ones share it.
#[derive(Clone, Default)]
struct Made {
    constants: HashMap<i64, Var>,
    sums: HashMap<Sum, Var>,
    comparisons: HashMap<(Sum, Relation), Lit>,
    disjunctions: HashMap<Box<[Lit]>, Lit>,
    indicators: HashMap<Lit, Var>,
}

impl Default for Model {
    fn default() -> Self {
        Self::new()
    }
}

impl Model {
    /// A model with no variables, and so with one solution.
    pub fn new() -> Self {
        Self {
            domains: vec![Domain::new(0, 0)],
            clauses: Vec::new(),
            linears: Vec::new(),
            propagators: Vec::new(),
            circuits: Vec::new(),
            unsettled: Vec::new(),
            objective: None,
            branchings: Vec::new(),
            declared: Vec::new(),
            derived: Vec::new(),
            is_infeasible: false,
            calls: HashMap::default(),
            error: None,
            made: Made::default(),
        }
    }

    /// A new variable from `low` to `high`, both included. With no such value there is no solution.
    pub fn int(&mut self, low: i64, high: i64) -> Var {
        if low > high {
            self.is_infeasible = true;
        } else if low < -MAX_VALUE || high > MAX_VALUE {
            self.refuse(Error::ValueTooLarge);
        } else if self.domains.len() == MAX_VARIABLES {
            self.refuse(Error::TooManyVariables);
        } else {
            self.domains.push(Domain::new(low, high));
            return Var::numbered(self.domains.len() - 1);
        }
        Var::ZERO
    }

    /// A new variable that takes one of these values.
    pub fn int_in(&mut self, values: &[i64]) -> Var {
        let (low, high) = (values.iter().min(), values.iter().max());
        let var = self.int(low.copied().unwrap_or(1), high.copied().unwrap_or(0));
        self.restrict(var, values);
        var
    }

    /// A new Boolean.
    pub fn bool(&mut self) -> Lit {
        self.int(0, 1).at_least(1)
    }

    /// A variable with just this value.
    pub fn constant(&mut self, value: i64) -> Var {
        if let Some(&var) = self.made.constants.get(&value) {
            return var;
        }
        let var = self.int(value, value);
        self.made.constants.insert(value, var);
        var
    }

    /// The first limit of the solver that the model has passed, if any.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// The number of variables, with those that constraints have added.
    pub fn variable_count(&self) -> usize {
        self.domains.len() - 1
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.error.clone().map_or(Ok(()), Err)
    }

    pub(crate) fn refuse(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    /// A new variable with bounds that were worked out in wider integers.
    pub(crate) fn wide_int(&mut self, low: i128, high: i128) -> Var {
        let narrow = |value: i128| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        self.int(narrow(low), narrow(high))
    }

    pub(crate) fn add_propagator(&mut self, propagator: impl Propagator + 'static) {
        self.propagators.push(Box::new(propagator));
    }
}
