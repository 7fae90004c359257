//! Sharing the results of equal calls.

use super::Rounding;
use crate::{Model, Var};

/// A function of variables, with its arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Call {
    Element(Var, Box<[Var]>),
    ElementOf(Var, Box<[i64]>),
    Maximum(Box<[Var]>),
    Abs(Var),
    Product(Var, Var),
    Quotient(Var, Var, Rounding),
    Remainder(Var, Var, Rounding),
}

impl Model {
    /// The result of `call`, which is made only the first time.
    pub(super) fn shared(&mut self, call: Call, make: impl FnOnce(&mut Self) -> Var) -> Var {
        if let Some(&known) = self.calls.get(&call) {
            return known;
        }
        let result = make(self);
        self.calls.insert(call, result);
        result
    }
}
