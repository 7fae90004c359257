//! The product of two variables.

mod bounds;
#[cfg(test)]
mod tests;

use self::bounds::{Product, Square};
use super::Call;
use crate::{MAX_VALUE, Model, Relation, Var};

/// A product is stated value by value, up to so many pairs of them.
const PAIRS: u64 = 100;

impl Model {
    /// The product of two variables.
    pub fn product(&mut self, x: Var, y: Var) -> Var {
        let orders = [(x, y), (y, x)];
        if let Some((constant, var)) = orders.into_iter().find(|it| self.size(it.0) == 1) {
            return self.variable_for(var * self.bounds(constant).0);
        } else if let Some((x, y)) = orders.into_iter().find(|it| self.bounds(it.0).1 <= 0) {
            return -self.product(-x, y);
        } else if x == -y {
            return -self.product(x, x);
        } else if x == y {
            let size = self.abs(x);
            return self.shared(Call::Product(size, size), |model| model.square(size));
        }
        self.shared(Call::Product(x.min(y), x.max(y)), |model| {
            let ((a, b), (c, d)) = (model.bounds(x), model.bounds(y));
            let corners = [(a, c), (b, d), (a, d), (b, c)];
            let mut products = corners.map(|(x, y)| i128::from(x) * i128::from(y));
            products.sort_unstable();
            let result = model.wide_int(products[0], products[3]);
            model.multiply(x, y, result);
            // McCormick's envelope: at each corner, the sign of (x - a) * (y - b) is known.
            for ((a, b), sign) in corners.into_iter().zip([-1, -1, 1, 1]) {
                model.imply_not_positive((result - (x - a) * b - y * a) * sign);
            }
            result
        })
    }

    /// Makes `result` the product of `x` and `y`. Their bounds may multiply to more than a variable
    /// can hold, which [`product`](Self::product) would refuse.
    pub fn require_product(&mut self, x: Var, y: Var, result: Var) {
        let [a, b] = [x, y].map(|var| self.bounds(var).1.max(-self.bounds(var).0));
        if a.saturating_mul(b) <= MAX_VALUE {
            let product = self.product(x, y);
            self.linear(product, Relation::Equal, result);
        } else if x.number() == y.number() {
            let (var, result) = (self.abs(x), if x == y { result } else { -result });
            self.add_propagator(Square { var, result });
        } else {
            self.multiply(x, y, result);
        }
    }

    /// The same, with no new variable and nothing for a relaxation.
    pub(super) fn multiply(&mut self, x: Var, y: Var, result: Var) {
        let flag = [(x, y), (y, x)].into_iter().find(|pair| self.bounds(pair.0) == (0, 1));
        if let Some((flag, var)) = flag {
            self.linear_if(flag.at_most(0), result, Relation::Equal, 0);
            // One half of the equation may hold whatever the flag is.
            for (var, result) in [(var, result), (-var, -result)] {
                let is_set = if self.bounds(var).0 >= 0 { true.into() } else { flag.at_least(1) };
                self.linear_if(is_set, result, Relation::AtMost, var);
            }
        } else if self.size(x).saturating_mul(self.size(y)) <= PAIRS {
            let (xs, ys) = (self.values(x), self.values(y));
            let row = |x: i64, y: i64| vec![x, y, x.saturating_mul(y)];
            let rows = xs.iter().flat_map(|&x| ys.iter().map(move |&y| row(x, y)));
            self.table(&[x, y, result], &rows.collect::<Vec<_>>());
        } else {
            self.add_propagator(Product { x, y, result });
        }
    }

    /// The square of a variable that is not negative.
    fn square(&mut self, var: Var) -> Var {
        let (low, high) = self.bounds(var);
        if high <= 1 {
            return var;
        } else if self.size(var) <= PAIRS {
            let squares = self.values(var).into_iter().map(|it| (it, it.saturating_mul(it)));
            let result = self.function_of(var, &squares.collect::<Vec<_>>());
            return self.with_tangents(var, result);
        }
        let result = self.wide_int(i128::from(low).pow(2), i128::from(high).pow(2));
        self.add_propagator(Square { var, result });
        self.with_tangents(var, result)
    }

    /// Tells a relaxation that `square` is below one line through two points of its curve, and
    /// above some through neighbouring points.
    fn with_tangents(&mut self, var: Var, square: Var) -> Var {
        const MOST_LINES: usize = 16;
        let (low, high) = self.bounds(var);
        let line = |a: i64, b: i64| (var - a) * b + var * a;
        self.imply_not_positive(square - line(low, high));
        for at in (low..high).step_by((high - low) as usize / MOST_LINES + 1) {
            self.imply_not_positive(line(at, at + 1) - square);
        }
        square
    }
}
