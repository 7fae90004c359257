//! Python's binary operators.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::datum::{Comparison, Datum, Fault, MOST_BITS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
}

use Operator::*;

impl Operator {
    #[inline]
    pub fn apply(self, a: Datum, b: Datum) -> Result<Datum, Fault> {
        if let (Datum::Int(a), Datum::Int(b)) = (&a, &b)
            && let Some(result) = self.on_small_integers(*a, *b)
        {
            return Ok(result);
        }
        self.on_anything(a, b)
    }

    pub fn takes_only_integers(self) -> bool {
        matches!(self, BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight)
    }

    pub fn divides(self) -> bool {
        matches!(self, Divide | FloorDivide | Remainder)
    }

    /// The common cases, quickly.
    #[inline]
    fn on_small_integers(self, a: i128, b: i128) -> Option<Datum> {
        Some(Datum::Int(match self {
            Add => a.checked_add(b)?,
            Subtract => a.checked_sub(b)?,
            Multiply => a.checked_mul(b)?,
            Divide if b != 0 && (a.unsigned_abs() | b.unsigned_abs()) < 1 << 53 => {
                return Some(Datum::Float(a as f64 / b as f64));
            }
            FloorDivide if b > 0 => a.div_euclid(b),
            Remainder if b > 0 => a.rem_euclid(b),
            Power => a.checked_pow(b.try_into().ok()?)?,
            BitAnd => a & b,
            BitOr => a | b,
            BitXor => a ^ b,
            ShiftLeft if (0..127).contains(&b) => a.checked_mul(1 << b)?,
            ShiftRight if (0..127).contains(&b) => a >> b,
            _ => return None,
        }))
    }

    fn on_anything(self, a: Datum, b: Datum) -> Result<Datum, Fault> {
        if let Min | Max = self {
            let beats = if self == Min { Comparison::Less } else { Comparison::Greater };
            return Ok(if beats.holds(&b, &a)? { b } else { a });
        }
        if let (Add, Datum::Text(a), Datum::Text(b)) = (self, &a, &b) {
            return Ok(Datum::Text([&**a, b].concat().into()));
        }
        let refuse = |needed, got| Fault::Refused(format!("this needs {needed}, and gets {got}"));
        let x = a.to_float().ok_or_else(|| refuse("a number", &a))?;
        let y = b.to_float().ok_or_else(|| refuse("a number", &b))?;
        match (a.to_big(), b.to_big()) {
            _ if self.divides() && y == 0.0 => Err(Fault::DivisionByZero),
            (Some(a), Some(b)) if self == Divide => Ok(Datum::Float(quotient(&a, &b))),
            (Some(a), Some(b)) if self != Power || y >= 0.0 => self.on_integers(a, b),
            (None, _) if self.takes_only_integers() => Err(refuse("an integer", &a)),
            _ if self.takes_only_integers() => Err(refuse("an integer", &b)),
            _ => self.on_floats(x, y).map(Datum::Float),
        }
    }

    fn on_integers(self, a: BigInt, b: BigInt) -> Result<Datum, Fault> {
        // Any larger count or exponent does the same, given the same parity.
        let count = b.to_u32().filter(|&count| u64::from(count) <= MOST_BITS);
        let count = count.unwrap_or(MOST_BITS as u32 + 2 + u32::from(b.is_odd()));
        Datum::from_big(match self {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            FloorDivide => a.div_floor(&b),
            Remainder => a.mod_floor(&b),
            Power if a.bits().saturating_sub(1) * u64::from(count) > MOST_BITS => {
                return Err(Fault::too_large());
            }
            Power => a.pow(count),
            BitAnd => a & b,
            BitOr => a | b,
            BitXor => a ^ b,
            _ if b.is_negative() => {
                return Err(Fault::Refused("this shifts by a negative number".to_owned()));
            }
            ShiftLeft => a << count,
            _ => a >> count,
        })
    }

    fn on_floats(self, a: f64, b: f64) -> Result<f64, Fault> {
        Ok(match self {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Divide => a / b,
            FloorDivide => floor_and_remainder(a, b).0,
            Remainder => floor_and_remainder(a, b).1,
            _ => return power(a, b),
        })
    }
}

/// `a // b` and `a % b`. The remainder is exact, so `1 // 0.1` is 9.
#[inline]
pub fn floor_and_remainder(a: f64, b: f64) -> (f64, f64) {
    let remainder = a % b;
    let (quotient, remainder) = match (a - remainder) / b {
        whole if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) => (whole - 1.0, remainder + b),
        whole => (whole, remainder),
    };
    let floor = quotient.floor();
    (if quotient - floor > 0.5 { floor + 1.0 } else { floor }, remainder)
}

fn power(base: f64, exponent: f64) -> Result<f64, Fault> {
    match base.powf(exponent) {
        power if power.is_finite() || !base.is_finite() || !exponent.is_finite() => Ok(power),
        _ if base == 0.0 => Err(Fault::DivisionByZero),
        power if power.is_nan() => Err(Fault::Refused("this is a complex number".to_owned())),
        _ => Err(Fault::Refused("this is too large for a float".to_owned())),
    }
}

/// `a / b`, rounded once.
fn quotient(a: &BigInt, b: &BigInt) -> f64 {
    // With over 64 bits of the quotient, a set last bit can stand for all that follow.
    let shift = 66 + b.bits() as i32 - a.bits() as i32;
    let (whole, rest) =
        (a.magnitude() << shift.max(0)).div_rem(&(b.magnitude() << (-shift).max(0)));
    let whole = whole.to_u128().unwrap_or_default() | u128::from(!rest.is_zero());
    let size = whole as f64 * 2f64.powi(-66) * 2f64.powi(66 - shift);
    if a.is_negative() == b.is_negative() { size } else { -size }
}
