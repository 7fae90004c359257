//! Costs as users type and read them.

use std::cmp::Reverse;

use backtrail::Cost;
use backtrail_problems::model::Value;

/// How to read and show costs of type `C`.
#[derive(Clone)]
pub struct Costs<C> {
    /// The cost that a text names, if it names one.
    pub parse: fn(&str) -> Option<C>,
    /// The number to show.
    pub value: fn(C) -> Value,
}

/// A cost that a command line can read and show: an integer, a float, or the `Reverse` of one.
pub trait Number: Cost + 'static {
    /// The cost that a text names, if it names one.
    fn parse(text: &str) -> Option<Self>;

    /// The number to show.
    fn value(self) -> Value;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Number for $integer {
            fn parse(text: &str) -> Option<Self> {
                text.parse().ok()
            }

            fn value(self) -> Value {
                Value::Int(self.rank())
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 i128 isize);

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Number for $float {
            fn parse(text: &str) -> Option<Self> {
                text.parse().ok().filter(|float: &Self| !float.is_nan())
            }

            /// By way of its digits, so that an `f32` of 0.1 shows as that.
            fn value(self) -> Value {
                Value::Float(self.to_string().parse().unwrap_or(self.into()))
            }
        }
    )*};
}

floats!(f32 f64);

impl<C: Number> Number for Reverse<C> {
    fn parse(text: &str) -> Option<Self> {
        C::parse(text).map(Reverse)
    }

    fn value(self) -> Value {
        self.0.value()
    }
}
