//! The solver's variable for a declared one. Its values are called *keys* here.

use backtrail_cp::{self as cp, MAX_VALUE, Relation, Sum, Var};

use crate::model::domain::{Domain, Stored};
use crate::model::expression::Datum;

/// A range with gaps keeps its own values only up to so many, since each gap costs a clause.
const MOST_GAPS: usize = 256;

pub struct Variable {
    pub var: Var,
    keys: Keys,
}

enum Keys {
    /// The key at a position is `first + step * position`.
    Even { first: i64, step: i64 },
    /// The key at each position, and the positions in the order of their keys.
    Listed { keys: Vec<i64>, sorted: Vec<usize> },
}

impl Variable {
    /// Integers are their own keys where they fit the solver, and other values have their positions.
    pub fn new(solver: &mut cp::Model, domain: &Domain) -> Self {
        let len = domain.len();
        let fits = domain.bounds.size().max(len as f64) <= MAX_VALUE as f64;
        let mut by_position = || Self {
            var: solver.int(0, len.try_into().unwrap_or(i64::MAX) - 1),
            keys: Keys::Even { first: 0, step: 1 },
        };
        match domain.values {
            _ if len == 0 || !fits || !domain.bounds.is_integers() => by_position(),
            Stored::Range { first, step: step @ (1 | -1), .. } => {
                let last = first + step * (len as i64 - 1);
                let var = solver.int(first.min(last), first.max(last));
                Self { var, keys: Keys::Even { first, step } }
            }
            Stored::Range { .. } if len > MOST_GAPS => by_position(),
            _ => {
                let integer =
                    |at| if let Datum::Int(it) = domain.datum(at) { it as i64 } else { 0 };
                let keys: Vec<_> = (0..len).map(integer).collect();
                let mut sorted: Vec<_> = (0..len).collect();
                sorted.sort_unstable_by_key(|&at| keys[at]);
                // 1 and True are two values.
                if sorted.windows(2).any(|pair| keys[pair[0]] == keys[pair[1]]) {
                    return by_position();
                }
                Self { var: solver.int_in(&keys), keys: Keys::Listed { keys, sorted } }
            }
        }
    }

    pub fn key(&self, position: usize) -> i64 {
        match &self.keys {
            Keys::Even { first, step } => first + step * position as i64,
            Keys::Listed { keys, .. } => keys[position],
        }
    }

    pub fn position(&self, key: i64) -> usize {
        match &self.keys {
            Keys::Even { first, step } => ((key - first) * step) as usize,
            Keys::Listed { keys, sorted } => sorted[sorted.partition_point(|&at| keys[at] < key)],
        }
    }

    /// Its value, if that is an integer which is linear in the key.
    pub fn value(&self, domain: &Domain) -> Option<Sum> {
        match (&self.keys, &domain.values) {
            (Keys::Listed { .. }, _) => Some(self.var.into()),
            (&Keys::Even { first: 0, step: 1 }, &Stored::Range { first, step, .. }) => {
                Some(self.var * step + first)
            }
            (_, Stored::Range { .. }) => Some(self.var.into()),
            _ => None,
        }
    }

    /// A variable whose value is the position.
    pub fn position_variable(&self, solver: &mut cp::Model) -> Var {
        match &self.keys {
            &Keys::Even { first, step } => solver.variable_for((self.var - first) * step),
            Keys::Listed { keys, .. } => {
                let position = solver.int(0, keys.len() as i64 - 1);
                let value = solver.element_of(position, keys);
                solver.linear(value, Relation::Equal, self.var);
                position
            }
        }
    }
}
