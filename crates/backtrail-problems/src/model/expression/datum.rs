//! The values that expressions compute, and how Python compares them.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use crate::model::Value;
use crate::model::error::cut;

/// Larger integers are refused. All that are this small can become floats.
pub const MOST_BITS: u64 = 1000;

/// A boolean is the integer 0 or 1, from which no expression can tell it apart.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Int(i128),
    /// An integer that does not fit the other variant.
    Big(Arc<BigInt>),
    Float(f64),
    Text(Arc<str>),
    Token {
        id: u64,
        is_true: bool,
    },
}

/// What Python would raise.
#[derive(Debug)]
pub enum Fault {
    DivisionByZero,
    /// An index or a key that depends on a variable, and names nothing.
    NoSuchItem,
    /// Anything else, or a result that we do not compute.
    Refused(String),
}

/// The same for two data exactly where they are equal, NaN apart.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Int(i128),
    Big(Arc<BigInt>),
    Float(u64),
    Text(Arc<str>),
    Token(u64),
}

impl From<Value> for Datum {
    #[inline]
    fn from(value: Value) -> Self {
        match value {
            Value::Bool(value) => value.into(),
            Value::Int(value) => Self::Int(value),
            Value::Float(value) => Self::Float(value),
            Value::Text(text) => Self::Text(text),
            Value::Token { id, is_true } => Self::Token { id, is_true },
        }
    }
}

impl From<bool> for Datum {
    #[inline]
    fn from(value: bool) -> Self {
        Self::Int(value.into())
    }
}

impl Fault {
    pub fn too_large() -> Self {
        Self::Refused(format!("this integer has more than {MOST_BITS} bits, which is the limit"))
    }
}

impl Datum {
    pub fn from_big(integer: BigInt) -> Result<Self, Fault> {
        match integer.to_i128() {
            Some(small) => Ok(Self::Int(small)),
            None if integer.bits() <= MOST_BITS => Ok(Self::Big(integer.into())),
            None => Err(Fault::too_large()),
        }
    }

    pub fn to_big(&self) -> Option<BigInt> {
        match self {
            Self::Int(integer) => Some((*integer).into()),
            Self::Big(integer) => Some(BigInt::clone(integer)),
            _ => None,
        }
    }

    /// The nearest float to a number.
    pub fn to_float(&self) -> Option<f64> {
        match self {
            Self::Int(integer) => Some(*integer as f64),
            Self::Big(integer) => integer.to_f64(),
            Self::Float(float) => Some(*float),
            Self::Text(_) | Self::Token { .. } => None,
        }
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        match self {
            Self::Int(integer) => *integer != 0,
            Self::Big(_) => true,
            Self::Float(float) => *float != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::Token { is_true, .. } => *is_true,
        }
    }

    pub fn class(self) -> Class {
        match self {
            Self::Int(integer) => Class::Int(integer),
            Self::Big(integer) => Class::Big(integer),
            Self::Text(text) => Class::Text(text),
            Self::Token { id, .. } => Class::Token(id),
            Self::Float(float) => {
                let whole = BigInt::from_f64(float).filter(|_| float.fract() == 0.0);
                let whole = whole.and_then(|whole| Self::from_big(whole).ok());
                whole.map_or(Class::Float(float.to_bits()), Self::class)
            }
        }
    }

    #[inline]
    pub fn equals(&self, other: &Self) -> bool {
        match self.order(other) {
            Some(order) => order == Some(Ordering::Equal),
            None => self == other,
        }
    }

    /// `None` where the two cannot be ordered, and `Some(None)` where one is NaN.
    #[inline]
    fn order(&self, other: &Self) -> Option<Option<Ordering>> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => return Some(Some(a.cmp(b))),
            // The order of UTF-8 bytes is that of the code points.
            (Self::Text(a), Self::Text(b)) => return Some(Some(a.cmp(b))),
            _ => {}
        }
        // Rounding keeps the order, so only a tie between large numbers needs a closer look.
        let (a, b) = (self.to_float()?, other.to_float()?);
        if a != b || a.abs() < 2f64.powi(53) {
            return Some(a.partial_cmp(&b));
        }
        let exact = |datum: &Self| datum.to_big().or_else(|| BigInt::from_f64(a));
        Some(Some(exact(self).cmp(&exact(other))))
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(integer) => integer.fmt(f),
            Self::Big(integer) => f.write_str(&cut(&integer.to_string())),
            Self::Float(float) => write!(f, "{float:?}"),
            Self::Text(text) => write!(f, "the string {:?}", cut(text)),
            Self::Token { .. } => f.write_str("an object that is neither a number nor a string"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub fn is_ordering(self) -> bool {
        !matches!(self, Self::Equal | Self::Unequal)
    }

    #[inline]
    pub fn holds(self, a: &Datum, b: &Datum) -> Result<bool, Fault> {
        let test = match self {
            Self::Equal => return Ok(a.equals(b)),
            Self::Unequal => return Ok(!a.equals(b)),
            Self::Less => Ordering::is_lt,
            Self::AtMost => Ordering::is_le,
            Self::Greater => Ordering::is_gt,
            Self::AtLeast => Ordering::is_ge,
        };
        let order =
            a.order(b).ok_or_else(|| Fault::Refused(format!("cannot order {a} against {b}")))?;
        Ok(order.is_some_and(test))
    }
}
