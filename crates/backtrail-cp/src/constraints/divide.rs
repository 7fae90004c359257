//! Division, as `dividend = quotient * divisor + remainder`.

use num_integer::Integer;

use super::Call;
use crate::{Model, Relation, Var};

/// A division is stated value by value, up to so many pairs of a dividend and a divisor.
const PAIRS: u64 = 256;

/// Which way a quotient is rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// As in Python. The remainder has the sign of the divisor.
    Down,
    /// As in Rust and MiniZinc. The remainder has the sign of the dividend.
    TowardZero,
}

impl Rounding {
    fn divide(self, dividend: i64, divisor: i64) -> (i64, i64) {
        match self {
            Self::Down => dividend.div_mod_floor(&divisor),
            Self::TowardZero => dividend.div_rem(&divisor),
        }
    }
}

impl Model {
    /// The quotient and the remainder of a division. The divisor is kept from 0.
    pub fn divide(&mut self, dividend: Var, divisor: Var, rounding: Rounding) -> (Var, Var) {
        if self.contains(divisor, 0) {
            self.exclude(divisor, 0, 0);
        }
        match self.bounds(divisor) {
            (0, 0) | (1, 1) => return (dividend, Var::ZERO),
            (_, ..=0) => {
                let (quotient, remainder) = self.divide(-dividend, -divisor, rounding);
                return (quotient, -remainder);
            }
            _ => {}
        }
        let calls = [Call::Quotient, Call::Remainder].map(|call| call(dividend, divisor, rounding));
        if let [Some(&quotient), Some(&remainder)] = calls.each_ref().map(|it| self.calls.get(it)) {
            return (quotient, remainder);
        }
        let results = if self.size(dividend).saturating_mul(self.size(divisor)) <= PAIRS {
            self.divide_by_values(dividend, divisor, rounding)
        } else {
            self.divide_by_bounds(dividend, divisor, rounding)
        };
        self.calls.extend(calls.into_iter().zip(results));
        results.into()
    }

    fn divide_by_values(&mut self, dividend: Var, divisor: Var, rounding: Rounding) -> [Var; 2] {
        let mut rows = Vec::new();
        for top in self.values(dividend) {
            for bottom in self.values(divisor) {
                let (quotient, remainder) = rounding.divide(top, bottom);
                rows.push(vec![top, bottom, quotient, remainder]);
            }
        }
        if let [constant] = self.values(divisor)[..] {
            let [quotient, remainder] = [2, 3].map(|at| {
                self.function_of(
                    dividend,
                    &rows.iter().map(|it| (it[0], it[at])).collect::<Vec<_>>(),
                )
            });
            self.imply_not_positive(quotient * constant + remainder - dividend);
            self.imply_not_positive(dividend - quotient * constant - remainder);
            return [quotient, remainder];
        }
        let [quotient, remainder] =
            [2, 3].map(|at| self.int_in(&rows.iter().map(|row| row[at]).collect::<Vec<_>>()));
        self.table(&[dividend, divisor, quotient, remainder], &rows);
        [quotient, remainder]
    }

    fn divide_by_bounds(&mut self, dividend: Var, divisor: Var, rounding: Rounding) -> [Var; 2] {
        let ((low, high), (first, last)) = (self.bounds(dividend), self.bounds(divisor));
        // A quotient is at its least and its greatest where the divisor is at an end or next to 0.
        let divisors = [first, -1, 1, last].into_iter().filter(|it| (first..=last).contains(it));
        let ends = divisors.flat_map(|it| [low, high].map(|end| rounding.divide(end, it).0));
        let (least, greatest) = ends.fold((i64::MAX, i64::MIN), |a, b| (a.0.min(b), a.1.max(b)));
        let (quotient, largest) = (self.int(least, greatest), last.max(-first) - 1);
        let remainder = self.int(-largest, largest);

        let sign = if rounding == Rounding::Down { divisor } else { dividend };
        self.implies(sign.at_least(0), remainder.at_least(0));
        self.implies(sign.at_most(0), remainder.at_most(0));
        for size in [divisor, -divisor] {
            for rest in [remainder, -remainder] {
                self.linear_if(size.at_least(1), rest + 1, Relation::AtMost, size);
            }
        }
        if first == last {
            self.linear(quotient * first + remainder, Relation::Equal, dividend);
            return [quotient, remainder];
        }
        // Only rounding down from a negative quotient takes the multiple past the dividend.
        let multiple = if rounding == Rounding::Down && least < 0 {
            let (least, greatest) = self.sum_bounds(&(dividend - remainder));
            self.wide_int(least, greatest)
        } else {
            self.int(low.min(0), high.max(0))
        };
        self.multiply(quotient, divisor, multiple);
        self.linear(multiple + remainder, Relation::Equal, dividend);
        [quotient, remainder]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::check;

    #[test]
    fn quotients_and_remainders_of_every_sign_are_right_and_shared() {
        check(600, |case| {
            for most in [24, 9] {
                let (low, width) = (case.random.i64(-most..=4), case.random.i64(0..=most));
                case.int(low, low + width);
            }
            let (vars, read) = case.arguments(2..=2);
            let (model, top, bottom) = (&mut case.model, vars[0], vars[1]);
            let rounding = if case.random.bool() { Rounding::Down } else { Rounding::TowardZero };
            let mut results = model.divide(top, bottom, rounding);
            assert_eq!(model.divide(top, bottom, rounding), results);
            if model.bounds(bottom).1 > 0 && case.random.bool() {
                results = model.divide_by_bounds(top, bottom, rounding).into();
            }
            let divide = move |values: &[i64]| {
                let [top, bottom] = read(values)[..] else { unreachable!() };
                let exact = top as f64 / bottom as f64;
                let quotient =
                    if rounding == Rounding::Down { exact.floor() } else { exact } as i64;
                (bottom != 0).then(|| (quotient, top - quotient * bottom))
            };
            let (quotient, remainder) = (divide.clone(), divide.clone());
            case.expect(results.0, move |values| quotient(values).unwrap().0);
            case.expect(results.1, move |values| remainder(values).unwrap().1);
            Box::new(move |values| divide(values).is_some())
        });
    }
}
