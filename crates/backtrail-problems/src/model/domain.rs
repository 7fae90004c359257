//! The values of one variable. Everything else refers to a value by its *position* here.

use std::mem;
use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};

use super::error::cut;
use super::expression::{Bounds, Datum};
use super::{Error, Value};

/// The most values in a list, and of any variable in the search tree.
pub const MOST_VALUES: usize = 10_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Domain {
    pub values: Stored,
    pub bounds: Bounds,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Stored {
    Range {
        first: i64,
        step: i64,
        len: usize,
    },
    /// With each as a float too, or NaN where it is no number.
    List {
        values: Arc<[Value]>,
        floats: Arc<[f64]>,
    },
}

impl Domain {
    pub fn range(first: i64, stop: i64, step: i64) -> Result<Self, Error> {
        if step == 0 {
            return Err(Error::new("the step of a range cannot be 0"));
        }
        let distance = (i128::from(stop) - i128::from(first)) * i128::from(step.signum());
        let len = (distance.max(0) as u128).div_ceil(step.unsigned_abs().into());
        let len = isize::try_from(len)
            .map_err(|_| Error::new(format!("it has more than {} values", isize::MAX)))?
            as usize;
        let mut domain =
            Self { values: Stored::Range { first, step, len }, bounds: Bounds::NOTHING };
        if len > 0 {
            domain.bounds = Bounds::between(&domain.datum(0), &domain.datum(len - 1));
        }
        Ok(domain)
    }

    pub fn list(values: impl Iterator<Item = Value>) -> Result<Self, Error> {
        check_size(values.size_hint().0)?;
        let values: Arc<[Value]> = values.take(MOST_VALUES + 1).collect();
        check_size(values.len())?;
        let (mut seen, mut bounds) = (HashSet::with_capacity(values.len()), Bounds::NOTHING);
        for value in values.iter() {
            if matches!(value, Value::Float(float) if !float.is_finite()) {
                return Err(Error::new(format!("{value} is not a finite number")));
            }
            let datum = Datum::from(value.clone());
            bounds = bounds.or(Bounds::of(&datum));
            // 1, 1.0 and true are equal, but print differently.
            if !seen.insert((mem::discriminant(value), datum.class())) {
                return Err(Error::new(format!(
                    "the value {} is repeated",
                    cut(&value.to_string())
                )));
            }
        }
        let float = |value: &Value| Datum::from(value.clone()).to_float().unwrap_or(f64::NAN);
        let floats = values.iter().map(float).collect();
        Ok(Self { values: Stored::List { values, floats }, bounds })
    }

    pub fn len(&self) -> usize {
        match &self.values {
            Stored::Range { len, .. } => *len,
            Stored::List { values, .. } => values.len(),
        }
    }

    #[inline]
    pub fn value(&self, position: usize) -> Value {
        match self.values {
            Stored::Range { first, step, .. } => {
                Value::Int(i128::from(first) + i128::from(step) * position as i128)
            }
            Stored::List { ref values, .. } => values[position].clone(),
        }
    }

    #[inline]
    pub fn datum(&self, position: usize) -> Datum {
        self.value(position).into()
    }
}

fn check_size(len: usize) -> Result<(), Error> {
    match len {
        ..=MOST_VALUES => Ok(()),
        _ => Err(Error::new(format!("it has more than {MOST_VALUES} values, which is the limit"))),
    }
}
