//! What a variable can be.

use std::fmt;
use std::sync::Arc;

use backtrail::{Cost, ExactRank};

/// One value of a variable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Expressions see it as 1 or 0.
    Bool(bool),
    /// An integer.
    Int(i128),
    /// A float, which must be finite.
    Float(f64),
    /// A string.
    Text(Arc<str>),
    /// A stand-in for something of the caller's. Expressions can only test it for equality or truth.
    Token {
        /// Tokens are equal where this is.
        id: u64,
        /// What `and`, `or`, `not` and `if` make of it.
        is_true: bool,
    },
}

/// All the values of a variable.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Values<'a> {
    /// Evenly spaced integers.
    Range {
        /// The first of them.
        first: i64,
        /// What each adds to the one before.
        step: i64,
        /// How many there are.
        len: usize,
    },
    /// Any others.
    List(&'a [Value]),
}

/// Orders integers of up to 100 bits and floats together, exactly: by the nearest float, and then
/// by the rest. Panics on NaN, and on what is no number.
impl Cost for Value {
    fn rank(self) -> i128 {
        match self {
            Self::Bool(truth) => Self::Int(truth.into()).rank(),
            Self::Int(integer) => {
                ((integer as f64).rank() << 62) + (integer - integer as f64 as i128)
            }
            Self::Float(float) => float.rank() << 62,
            Self::Text(_) | Self::Token { .. } => panic!("a cost is not a number"),
        }
    }

    /// A whole number comes back as an integer.
    fn from_rank(ExactRank { rank, .. }: ExactRank) -> Option<Self> {
        let nearest = rank.checked_add(1 << 61)? >> 62;
        let (float, rest) = (f64::from_rank(nearest.into())?, rank - (nearest << 62));
        let is_whole = float.fract() == 0.0 && float.abs() <= 2f64.powi(100);
        let value = if is_whole { Self::Int(float as i128 + rest) } else { Self::Float(float) };
        (value.clone().rank() == rank).then_some(value)
    }

    fn text(self) -> String {
        self.to_string()
    }
}

macro_rules! conversions {
    ($($variant:ident: $($from:ty),*;)*) => {$($(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}

conversions! {
    Bool: bool;
    Int: i8, i16, i32, i64, i128, u8, u16, u32, u64;
    Float: f64;
    Text: &str, String;
}

/// As in JSON. A token is its id.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Text(text) => serde_json::Value::from(&**text).fmt(f),
            Self::Token { id, .. } => id.fmt(f),
        }
    }
}
