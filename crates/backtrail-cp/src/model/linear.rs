//! Linear constraints, which become clauses where those say the same or more.

use std::cmp::Reverse;

use num_integer::Integer;

use super::{Error, Model};
use crate::{Lit, Sum, Var};

/// No sum's terms may add up to this, so the engine's arithmetic cannot overflow.
const LARGEST_SUM: i128 = 1 << 60;

/// An equation or a disequation of two variables is stated value by value, up to so many values.
const VALUES_FOR_UNEQUAL: u64 = 256;
const VALUES_FOR_EQUAL: u64 = 64;
const VALUES_FOR_EQUAL_IF: u64 = 16;

/// Up to so many literals, at most one of them is a clause for each pair.
const PAIRWISE: usize = 6;

/// How the two sides of a linear constraint compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// `<=`
    AtMost,
    /// `>=`
    AtLeast,
    /// `==`
    Equal,
    /// `!=`
    Unequal,
}

/// If `condition` holds, the terms add up to at most `bound`.
#[derive(Clone, Debug)]
pub(crate) struct Linear {
    pub condition: Lit,
    /// Positive coefficients, each with a variable of its own. The term that can vary most is first.
    pub terms: Box<[(i64, Var)]>,
    pub bound: i64,
    /// Clauses or a propagator enforce it already, so only a relaxation has a use for it.
    pub is_implied: bool,
}

impl Model {
    /// Makes `left` and `right` stand in this `relation`.
    pub fn linear(&mut self, left: impl Into<Sum>, relation: Relation, right: impl Into<Sum>) {
        self.linear_if(Lit::TRUE, left, relation, right);
    }

    /// The same, if `condition` holds.
    pub fn linear_if(
        &mut self,
        condition: Lit,
        left: impl Into<Sum>,
        relation: Relation,
        right: impl Into<Sum>,
    ) {
        let sum = self.simplified(left.into() - right);
        if self.truth(condition) == Some(false) {
            return;
        }
        match relation {
            Relation::AtMost => self.not_positive_if(condition, &sum),
            Relation::AtLeast => self.not_positive_if(condition, &-sum),
            Relation::Equal => self.zero_if(condition, sum),
            Relation::Unequal => self.not_zero_if(condition, sum),
        }
    }

    /// The literal that holds if `left` and `right` stand in this `relation`.
    pub fn compare(
        &mut self,
        left: impl Into<Sum>,
        relation: Relation,
        right: impl Into<Sum>,
    ) -> Lit {
        let sum = self.simplified(left.into() - right);
        // One of each pair of opposites is made, so that both share a literal.
        let starts_negative = sum.terms.first().is_some_and(|&(coefficient, _)| coefficient < 0);
        match relation {
            Relation::AtLeast => self.compare(-sum, Relation::AtMost, 0),
            Relation::Unequal => !self.compare(sum, Relation::Equal, 0),
            Relation::AtMost if starts_negative => !self.compare(-sum + 1, relation, 0),
            Relation::Equal if starts_negative => self.compare(-sum, relation, 0),
            _ => {
                self.simple_comparison(&sum, relation).unwrap_or_else(|| self.reify(sum, relation))
            }
        }
    }

    /// A variable that equals `sum`.
    pub fn variable_for(&mut self, sum: impl Into<Sum>) -> Var {
        let sum = self.simplified(sum.into());
        match (&sum.terms[..], sum.constant) {
            ([], constant) => return self.constant(constant as i64),
            (&[(1, var)], 0) => return var,
            (&[(-1, var)], 0) => return -var,
            _ => {}
        }
        if let Some(&known) = self.made.sums.get(&sum) {
            return known;
        }
        let (low, high) = self.sum_bounds(&sum);
        let var = self.wide_int(low, high);
        self.linear(var, Relation::Equal, sum.clone());
        self.made.sums.insert(sum, var);
        var
    }

    /// The least and the greatest that `sum` can be, going by the bounds of its variables.
    pub fn sum_bounds(&self, sum: &Sum) -> (i128, i128) {
        let (mut least, mut greatest) = (sum.constant, sum.constant);
        for &(coefficient, var) in &sum.terms {
            let (low, high) = self.bounds(var);
            let [a, b] = [low, high].map(|value| coefficient.saturating_mul(value.into()));
            (least, greatest) = (least.saturating_add(a.min(b)), greatest.saturating_add(a.max(b)));
        }
        (least, greatest)
    }

    /// Makes one of two `sums` at most 0, where both cannot be. One literal then serves to
    /// [`compare`](Self::compare) either with 0.
    pub(crate) fn just_one_not_positive(&mut self, sums: [Sum; 2]) {
        let sums = sums.map(|sum| self.simplified(sum));
        // As in `compare`, a sum that starts negative is filed under its opposite.
        let keys = sums.clone().map(|sum| match sum.terms.first() {
            Some(&(coefficient, _)) if coefficient < 0 => ((-sum + 1, Relation::AtMost), true),
            _ => ((sum, Relation::AtMost), false),
        });
        let known = [0, 1].map(|at| {
            let made = self.made.comparisons.get(&keys[at].0);
            let made = made.map(|&literal| if keys[at].1 { !literal } else { literal });
            made.or_else(|| self.simple_comparison(&sums[at], Relation::AtMost))
        });
        let first = known[0].or(known[1].map(|second| !second)).unwrap_or_else(|| self.bool());
        for (at, (holds, (key, is_opposite))) in [first, !first].into_iter().zip(keys).enumerate() {
            if let Some(known) = known[at] {
                self.equivalent(holds, known);
            } else {
                self.not_positive_if(holds, &sums[at]);
                self.made.comparisons.insert(key, if is_opposite { !holds } else { holds });
            }
        }
    }

    /// Tells a relaxation that `sum` is not positive, which other constraints already enforce.
    pub(crate) fn imply_not_positive(&mut self, sum: Sum) {
        let sum = self.simplified(sum);
        let linear = self.normalized(Lit::TRUE, &sum);
        self.linears.push(Linear { is_implied: true, ..linear });
    }

    /// `sum` merged, with its fixed variables in the constant. One past the limit is refused.
    pub(crate) fn simplified(&mut self, sum: Sum) -> Sum {
        let mut sum = sum.merged();
        let mut size = sum.constant.saturating_abs();
        for &(coefficient, var) in &sum.terms {
            let (low, high) = self.bounds(var);
            let largest = low.abs().max(high.abs()).max(1);
            size = size.saturating_add(coefficient.saturating_abs().saturating_mul(largest.into()));
        }
        if sum.has_overflowed || size >= LARGEST_SUM {
            self.refuse(Error::SumTooLarge);
            return Sum::default();
        }
        sum.terms.retain(|&(coefficient, var)| {
            let (low, high) = self.bounds(var);
            sum.constant += if low == high { coefficient * i128::from(low) } else { 0 };
            low < high
        });
        sum
    }

    /// The literal for `sum <= 0` or `sum == 0`, where it needs no new constraint.
    fn simple_comparison(&mut self, sum: &Sum, relation: Relation) -> Option<Lit> {
        let ((low, high), is_equation) = (self.sum_bounds(sum), relation == Relation::Equal);
        let divisor = sum.terms.iter().fold(0, |divisor, term| term.0.gcd(&divisor)).max(1);
        if low > 0 || (is_equation && (high < 0 || sum.constant % divisor != 0)) {
            return Some(Lit::FALSE);
        } else if high <= 0 && (!is_equation || low == 0) {
            return Some(Lit::TRUE);
        }
        let &[(coefficient, var)] = &sum.terms[..] else { return None };
        let (var, value) =
            (if coefficient < 0 { -var } else { var }, (-sum.constant).div_euclid(divisor));
        Some(if is_equation { self.equals(var, value as i64) } else { var.at_most(value as i64) })
    }

    fn reify(&mut self, sum: Sum, relation: Relation) -> Lit {
        let key = (sum.clone(), relation);
        if let Some(&known) = self.made.comparisons.get(&key) {
            return known;
        }
        let holds = self.bool();
        self.linear_if(holds, sum.clone(), relation, 0);
        match relation {
            Relation::Equal => self.not_zero_if(!holds, sum),
            _ => self.not_positive_if(!holds, &(-sum + 1)),
        }
        self.made.comparisons.insert(key, holds);
        holds
    }

    fn zero_if(&mut self, condition: Lit, sum: Sum) {
        if let Some(literal) = self.simple_comparison(&sum, Relation::Equal) {
            return self.implies(condition, literal);
        }
        let most = if condition == Lit::TRUE { VALUES_FOR_EQUAL } else { VALUES_FOR_EQUAL_IF };
        if let [first, second] = sum.terms[..]
            && self.size(first.1).max(self.size(second.1)) <= most
        {
            for pair in [[first, second], [second, first]] {
                for (one, other) in self.matching_values(pair, sum.constant) {
                    self.clause([!condition, !one, other]);
                }
            }
        }
        self.not_positive_if(condition, &sum);
        self.not_positive_if(condition, &-sum);
    }

    fn not_zero_if(&mut self, condition: Lit, sum: Sum) {
        if let (Lit::TRUE, &[(coefficient @ (1 | -1), var)]) = (condition, &sum.terms[..]) {
            let value = (-sum.constant * coefficient) as i64;
            return self.exclude(var, value, value);
        } else if let Some(literal) = self.simple_comparison(&sum, Relation::Equal) {
            return self.implies(condition, !literal);
        }
        if let [first, second] = sum.terms[..] {
            let mut pair = [first, second];
            pair.sort_by_key(|&(_, var)| self.size(var));
            if self.size(pair[0].1) <= VALUES_FOR_UNEQUAL {
                for (one, other) in self.matching_values(pair, sum.constant) {
                    self.clause([!condition, !one, !other]);
                }
                return;
            }
        }
        let below = self.compare(sum.clone(), Relation::AtMost, -1);
        let above = if condition == Lit::TRUE {
            !below
        } else {
            self.compare(sum.clone(), Relation::AtLeast, 1)
        };
        self.clause([!condition, below, above]);
        if condition == Lit::TRUE {
            self.linear_if(above, sum, Relation::AtLeast, 1);
        }
    }

    /// For each value of the first term's variable, its literal, and that of the second's value
    /// which makes the two and `constant` add up to 0.
    fn matching_values(
        &mut self,
        [(a, x), (b, y)]: [(i128, Var); 2],
        constant: i128,
    ) -> Vec<(Lit, Lit)> {
        let mut pairs = Vec::new();
        for (value, literal) in self.equalities(x) {
            let (other, remainder) = (-constant - a * i128::from(value)).div_rem(&b);
            pairs.push((
                literal,
                if remainder == 0 { self.equals(y, other as i64) } else { Lit::FALSE },
            ));
        }
        pairs
    }

    fn not_positive_if(&mut self, condition: Lit, sum: &Sum) {
        if let Some(literal) = self.simple_comparison(sum, Relation::AtMost) {
            return self.implies(condition, literal);
        }
        let mut linear = self.normalized(condition, sum);
        linear.is_implied = self.add_as_clauses(&linear);
        self.linears.push(linear);
    }

    /// States a constraint on two-valued variables as clauses, if few will do.
    fn add_as_clauses(&mut self, Linear { condition, terms, bound, .. }: &Linear) -> bool {
        let (mut raised, mut room) = (Vec::new(), *bound);
        for &(coefficient, var) in terms {
            let (low, high) = self.bounds(var);
            if high - low != 1 {
                return false;
            }
            raised.push(var.at_least(high));
            room -= coefficient * low;
        }
        let (total, smallest) =
            (terms.iter().map(|term| term.0).sum::<i64>(), terms[terms.len() - 1].0);
        if total - smallest <= room {
            self.clause(raised.iter().chain([condition]).map(|&literal| !literal));
        } else if terms[0].0 <= room && 2 * smallest > room && terms.len() <= PAIRWISE {
            for (at, &one) in raised.iter().enumerate() {
                raised[..at].iter().for_each(|&other| self.clause([!*condition, !one, !other]));
            }
        } else {
            return false;
        }
        true
    }

    fn normalized(&self, condition: Lit, sum: &Sum) -> Linear {
        let divisor = sum.terms.iter().fold(0, |divisor, term| term.0.gcd(&divisor)).max(1);
        let positive = |&(coefficient, var): &(i128, Var)| {
            ((coefficient / divisor).abs() as i64, if coefficient < 0 { -var } else { var })
        };
        let mut terms: Box<[_]> = sum.terms.iter().map(positive).collect();
        terms.sort_by_key(|&(coefficient, var)| {
            let (low, high) = self.bounds(var);
            Reverse(coefficient * (high - low))
        });
        Linear {
            condition,
            terms,
            bound: (-sum.constant).div_euclid(divisor) as i64,
            is_implied: false,
        }
    }
}
