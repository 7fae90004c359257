//! Interval arithmetic: what an expression can be, over all the ways to finish an assignment.

use super::Operator::{self, *};
use super::datum::{Datum, Fault, MOST_BITS};
use super::evaluate::{Evaluator, Halt};
use super::globals::LARGEST_AMOUNT;
use super::{Expression, Kind, Scope};

const INT: u8 = 1;
const FLOAT: u8 = 2;
const TEXT: u8 = 4;
const TOKEN: u8 = 8;
const NUMBER: u8 = INT | FLOAT;

/// Below this, floats add, multiply and floor-divide integers exactly.
const EXACT: f64 = (1u64 << 52) as f64;

/// Covers the rounding of the operations that are not monotonic, and of large integers.
const SLACK: f64 = 1e-12;

/// An expression of one variable with so few values is tried on each, where that would help.
const FEW_VALUES: usize = 4096;

/// A superset of the values. Dividing by zero gives none. NaN is there only beside an infinite end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
    /// No number but 0 is nearer to 0 than this, which bounds a quotient.
    grain: f64,
    types: u8,
    /// Whether evaluating may be refused.
    pub may_fail: bool,
}

impl Bounds {
    pub const NOTHING: Self = Self {
        low: f64::INFINITY,
        high: f64::NEG_INFINITY,
        grain: f64::INFINITY,
        types: 0,
        may_fail: false,
    };
    pub const TRUTH: Self = Self { low: 0.0, high: 1.0, grain: 1.0, types: INT, may_fail: false };

    pub fn of(datum: &Datum) -> Self {
        let types = match datum {
            Datum::Int(_) | Datum::Big(_) => INT,
            Datum::Float(_) => FLOAT,
            Datum::Text(_) => return Self { types: TEXT, ..Self::NOTHING },
            Datum::Token { .. } => return Self { types: TOKEN, ..Self::NOTHING },
        };
        let number = datum.to_float().unwrap_or(f64::NAN);
        let grain = if number == 0.0 { f64::INFINITY } else { number.abs().max(0.0) };
        Self { grain, ..Self::numbers(types, [number, number]) }
    }

    /// Those of the integers from one to the other.
    pub fn between(first: &Datum, last: &Datum) -> Self {
        Self { grain: 1.0, ..Self::of(first).or(Self::of(last)) }
    }

    /// Those of one or the other.
    pub fn or(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            grain: self.grain.min(other.grain),
            types: self.types | other.types,
            may_fail: self.may_fail || other.may_fail,
        }
    }

    pub fn is_numbers(self) -> bool {
        self.types & !NUMBER == 0
    }

    pub fn is_integers(self) -> bool {
        self.types & !INT == 0
    }

    pub fn has_floats(self) -> bool {
        self.types & FLOAT != 0
    }

    pub fn has_integers_of(self, bits: u64) -> bool {
        self.types & INT != 0 && self.size() >= 2f64.powi(bits as i32)
    }

    /// Whether floats can stand in for these values, with NaN to spare.
    pub fn fits_floats(self) -> bool {
        let limit = if self.types & INT == 0 { f64::INFINITY } else { EXACT };
        self.is_numbers() && !self.may_fail && self.size() < limit
    }

    pub fn apply(self, operator: Operator, other: Self) -> Self {
        let (either, both) = (self.types | other.types, self.types & other.types);
        let takes_text = matches!(operator, Add | Min | Max);
        let mut result = Self::NOTHING;
        if self.types & NUMBER != 0 && other.types & NUMBER != 0 {
            let is_fractional = operator == Divide || (operator == Power && other.low < 0.0);
            let types = match operator {
                Min | Max => either & NUMBER,
                Divide => FLOAT,
                _ => both & INT | either & FLOAT | if is_fractional { FLOAT } else { 0 },
            };
            let is_finite = self.size().max(other.size()).is_finite();
            let ends = if is_finite { self.ends(operator, other) } else { [f64::NAN; 2] };
            result = Self::numbers(types, ends);
            result.grain = match operator {
                _ if types == INT => 1.0,
                Multiply => self.grain * other.grain,
                Divide => self.grain / other.size() * (1.0 - SLACK),
                Add | Subtract | Min | Max => self.grain.min(other.grain) * f64::EPSILON / 2.0,
                _ => 0.0,
            }
            .max(0.0);
        }
        result.types |= if takes_text { both & TEXT } else { 0 };
        result.may_fail = self.may_fail
            || other.may_fail
            || (either & !NUMBER != 0 && !(takes_text && either == TEXT))
            || (operator.takes_only_integers() && either & FLOAT != 0)
            || (matches!(operator, ShiftLeft | ShiftRight) && other.low < 0.0)
            || (operator == Power && self.low < 0.0 && other.types & FLOAT != 0)
            || (operator == Power && result.size().is_infinite())
            || result.has_integers_of(MOST_BITS - 1);
        result
    }

    /// Those of a compensated sum, which is within a rounding for each term of the plain one.
    pub fn sum(terms: &[Self]) -> Self {
        let plain = terms.iter().fold(Self::of(&Datum::Int(0)), |sum, &term| sum.apply(Add, term));
        if !plain.has_floats() {
            return plain;
        }
        let size: f64 = terms.iter().map(|term| term.size()).sum();
        let slack = 2.0 * f64::EPSILON * terms.len() as f64 * size;
        let Self { low, high, .. } = Self::numbers(FLOAT, [plain.low - slack, plain.high + slack]);
        Self { low, high, ..plain }
    }

    pub fn abs(self) -> Self {
        let low = if self.size().is_finite() { self.low.max(-self.high).max(0.0) } else { 0.0 };
        Self { low, high: self.size(), may_fail: self.may_fail || !self.is_numbers(), ..self }
    }

    /// Those of a comparison, which may order the two or only test them for equality.
    pub fn compare(self, is_ordering: bool, other: Self) -> Self {
        let either = self.or(other);
        let is_unordered = is_ordering && !either.is_numbers() && either.types != TEXT;
        Self { may_fail: either.may_fail || is_unordered, ..Self::TRUTH }
    }

    /// From the least to the greatest of `ends`, or everything if one is NaN.
    fn numbers<const N: usize>(types: u8, ends: [f64; N]) -> Self {
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        if !ends.iter().any(|end| end.is_nan()) {
            (low, high) =
                (ends.into_iter().fold(high, f64::min), ends.into_iter().fold(low, f64::max));
        }
        if types & INT != 0 && low.abs().max(high.abs()) >= EXACT {
            (low, high) = (low.next_down(), high.next_up());
        }
        if types == INT {
            (low, high) = (low.ceil(), high.floor());
        }
        Self { low, high, grain: 0.0, types, may_fail: false }
    }

    pub fn size(self) -> f64 {
        (-self.low).max(self.high).max(0.0)
    }

    /// The ends of the result, for two finite intervals. NaN stands for no limit.
    fn ends(self, operator: Operator, other: Self) -> [f64; 2] {
        let (a, b) = (self, other);
        let corners = |f: fn(f64, f64) -> f64| {
            let all = [f(a.low, b.low), f(a.low, b.high), f(a.high, b.low), f(a.high, b.high)];
            let all = Self::numbers(FLOAT, all);
            [all.low, all.high]
        };
        let loosened = |[low, high]: [f64; 2], by: f64| {
            [low - low.abs() * SLACK - by, high + high.abs() * SLACK + by]
        };
        let quotients = || match b.low > 0.0 || b.high < 0.0 {
            true => corners(|a, b| a / b),
            false => [
                if a.low >= 0.0 && b.low >= 0.0 { 0.0 } else { -a.size() / b.grain },
                a.size() / b.grain,
            ],
        };
        match operator {
            Add => [a.low + b.low, a.high + b.high],
            Subtract => [a.low - b.high, a.high - b.low],
            Multiply => corners(|a, b| a * b),
            Min => corners(f64::min),
            Max => corners(f64::max),
            Divide if a.size().max(b.size()) < EXACT => quotients(),
            Divide => loosened(quotients(), 0.0),
            FloorDivide => loosened(quotients(), 1.0),
            Remainder => [b.low.min(0.0), b.high.max(0.0)],
            ShiftLeft => loosened(corners(|a, b| a * b.exp2()), 0.0),
            ShiftRight => [a.low.min(0.0), a.high.max(0.0)],
            BitAnd | BitOr | BitXor => {
                let size = 2.0 * a.size().max(b.size()) + 2.0;
                [if a.low >= 0.0 && b.low >= 0.0 { 0.0 } else { -size }, size]
            }
            Power if a.low > 0.0 => loosened(corners(f64::powf), 0.0),
            Power if b.low < 0.0 && !a.is_integers() => [f64::NAN; 2],
            Power => {
                let size = a.size().max(1.0).powf(b.high.max(0.0)) * (1.0 + SLACK);
                let is_even = b.low == b.high && b.low % 2.0 == 0.0;
                [if a.low >= 0.0 || is_even { 0.0 } else { -size }, size]
            }
        }
    }
}

impl Evaluator<'_> {
    pub fn bounds(self, expression: &Expression) -> Bounds {
        let rough = self.rough_bounds(expression);
        match expression.scope {
            _ if rough.is_numbers() && !rough.may_fail => rough,
            Scope::Constant => self.exact_bounds(expression),
            Scope::One(only) if (self.position)(only).is_some() => self.exact_bounds(expression),
            Scope::One(_) if matches!(expression.kind, Kind::Variable(_)) => rough,
            Scope::One(only) if self.domains[only].len() <= FEW_VALUES => {
                let at = |at| {
                    let position = &|variable| (self.position)(variable).or(Some(at));
                    Evaluator { position, ..self }.exact_bounds(expression)
                };
                (0..self.domains[only].len()).map(at).fold(Bounds::NOTHING, Bounds::or)
            }
            _ => rough,
        }
    }

    fn exact_bounds(self, expression: &Expression) -> Bounds {
        match self.evaluate(expression) {
            Ok(value) => Bounds::of(&value),
            Err(Halt::Fault(Fault::DivisionByZero | Fault::NoSuchItem, _)) => Bounds::NOTHING,
            Err(_) => Bounds { may_fail: true, ..Bounds::NOTHING },
        }
    }

    fn rough_bounds(self, expression: &Expression) -> Bounds {
        let truth = |condition| self.evaluate(condition).ok().map(|value| value.is_true());
        let tested = |operands: &[Expression]| Bounds {
            may_fail: operands.iter().any(|operand| self.bounds(operand).may_fail),
            ..Bounds::TRUTH
        };
        match &expression.kind {
            Kind::Literal(datum) => Bounds::of(datum),
            &Kind::Variable(variable) => match (self.position)(variable) {
                Some(position) => Bounds::of(&self.domains[variable].datum(position)),
                None => self.domains[variable].bounds,
            },
            Kind::Fold(first, rest) if matches!(&rest[..], [(Multiply, second)] if *second == **first) =>
            {
                let side = self.bounds(first).abs();
                side.apply(Multiply, side)
            }
            Kind::Fold(first, rest) => rest
                .iter()
                .fold(self.bounds(first), |left, (by, right)| left.apply(*by, self.bounds(right))),
            Kind::Sum(terms) => {
                Bounds::sum(&Vec::from_iter(terms.iter().map(|term| self.bounds(term))))
            }
            Kind::Abs(operand) => self.bounds(operand).abs(),
            Kind::Compare(first, rest, membership) => {
                let mut left = self.bounds(first);
                let mut all = tested(membership.as_ref().map_or(&[], |list| &list.items));
                all.may_fail |= left.may_fail;
                for (comparison, operand) in rest {
                    let right = self.bounds(operand);
                    (all, left) = (all.or(left.compare(comparison.is_ordering(), right)), right);
                }
                all
            }
            Kind::And(operands) | Kind::Or(operands) => {
                let decisive = Some(matches!(expression.kind, Kind::Or(_)));
                let last = operands.iter().position(|operand| truth(operand) == decisive);
                let reached = &operands[..last.map_or(operands.len(), |last| last + 1)];
                reached.iter().map(|operand| self.bounds(operand)).fold(Bounds::NOTHING, Bounds::or)
            }
            Kind::If(parts) => match truth(&parts[0]) {
                Some(holds) => self.bounds(&parts[if holds { 1 } else { 2 }]),
                None => {
                    let condition =
                        Bounds { may_fail: tested(&parts[..1]).may_fail, ..Bounds::NOTHING };
                    condition.or(self.bounds(&parts[1])).or(self.bounds(&parts[2]))
                }
            },
            Kind::AllDifferent(terms) | Kind::InTable { terms, .. } => tested(terms),
            Kind::Element(index, items) => {
                let index = self.bounds(index);
                let may_fail = index.may_fail || !index.is_integers();
                let within =
                    items.iter().take((index.high + 1.0) as usize).skip(index.low as usize);
                within
                    .fold(Bounds { may_fail, ..Bounds::NOTHING }, |all, it| all.or(self.bounds(it)))
            }
            Kind::Position(key, positions) => {
                Bounds { may_fail: self.bounds(key).may_fail, ..positions.bounds() }
            }
            Kind::Circuit(_) => self.truth_of_operands(expression, Bounds::is_integers),
            Kind::NoOverlap { .. } | Kind::Cumulative { .. } => self
                .truth_of_operands(expression, |it| it.is_numbers() && it.size() < LARGEST_AMOUNT),
        }
    }

    /// Those of a truth value that refuses any operand but those that it `accepts`.
    fn truth_of_operands(self, expression: &Expression, accepts: fn(Bounds) -> bool) -> Bounds {
        let mut may_fail = false;
        expression.kind.visit_operands(&mut |operand| {
            let bounds = self.bounds(operand);
            may_fail |= bounds.may_fail || !accepts(bounds);
        });
        Bounds { may_fail, ..Bounds::TRUTH }
    }
}
