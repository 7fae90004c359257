//! What a variable can be.

use std::fmt;
use std::sync::Arc;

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
