//! The values that a variable may take, and the literals that say it takes one.

use std::collections::BTreeMap;

use super::Model;
use crate::{Lit, Var};

/// What is known of a variable before the search.
#[derive(Clone, Debug)]
pub(crate) struct Domain {
    pub low: i64,
    pub high: i64,
    /// The first value of each run that is left out, by its last.
    holes: BTreeMap<i64, i64>,
    /// The literal `x = v`, for each value that a constraint has asked about.
    pub equalities: BTreeMap<i64, Lit>,
}

impl Domain {
    pub fn new(low: i64, high: i64) -> Self {
        Self { low, high, holes: BTreeMap::new(), equalities: BTreeMap::new() }
    }

    /// The first and last value of the hole that `value` is in.
    fn hole_at(&self, value: i64) -> Option<(i64, i64)> {
        let (&last, &first) = self.holes.range(value..).next()?;
        (first <= value).then_some((first, last))
    }

    fn add_hole(&mut self, mut first: i64, mut last: i64) {
        while let Some((&end, &start)) = self.holes.range(first - 1..).next()
            && start <= last + 1
        {
            self.holes.remove(&end);
            (first, last) = (first.min(start), last.max(end));
        }
        self.holes.insert(last, first);
    }

    fn move_bounds_out_of_holes(&mut self) {
        self.low = self.hole_at(self.low).map_or(self.low, |(_, last)| last + 1);
        self.high = self.hole_at(self.high).map_or(self.high, |(first, _)| first - 1);
    }
}

impl Model {
    /// The least and the greatest value that `var` can take, as far as is known without a search.
    pub fn bounds(&self, var: Var) -> (i64, i64) {
        let Domain { low, high, .. } = self.domains[var.number()];
        if var.is_negated() { (-high, -low) } else { (low, high) }
    }

    /// Whether `value` is still among those of `var`.
    pub fn contains(&self, var: Var, value: i64) -> bool {
        let ((low, high), domain) = (self.bounds(var), &self.domains[var.number()]);
        (low..=high).contains(&value)
            && domain.hole_at(if var.is_negated() { -value } else { value }).is_none()
    }

    /// The number of its values.
    pub fn size(&self, var: Var) -> u64 {
        let Domain { low, high, ref holes, .. } = self.domains[var.number()];
        let left_out: i64 = holes.range(low..=high).map(|(last, first)| last - first + 1).sum();
        (high - low + 1 - left_out) as u64
    }

    /// Its values, ascending. Look at its [`size`](Self::size) first.
    pub fn values(&self, var: Var) -> Vec<i64> {
        let Domain { low, high, ref holes, .. } = self.domains[var.number()];
        let (mut values, mut next) = (Vec::new(), low);
        for (&last, &first) in holes.range(low..=high) {
            values.extend(next..first);
            next = last + 1;
        }
        values.extend(next..=high);
        if var.is_negated() { values.iter().rev().map(|value| -value).collect() } else { values }
    }

    /// Whether `literal` holds, if that is known without a search.
    pub fn truth(&self, literal: Lit) -> Option<bool> {
        let (low, high) = self.bounds(literal.var());
        (literal.bound() <= low || literal.bound() > high).then_some(literal.bound() <= low)
    }

    /// Keeps `var` to these values.
    pub fn restrict(&mut self, var: Var, values: &[i64]) {
        let mut values: Vec<_> =
            values.iter().copied().filter(|&it| self.contains(var, it)).collect();
        values.sort_unstable();
        let (Some(&least), Some(&greatest)) = (values.first(), values.last()) else {
            return self.clause([]);
        };
        self.require(var.at_least(least));
        self.require(var.at_most(greatest));
        for pair in values.windows(2) {
            self.exclude(var, pair[0] + 1, pair[1] - 1);
        }
    }

    /// Keeps `var` from the values from `first` to `last`, both included.
    pub fn exclude(&mut self, var: Var, first: i64, last: i64) {
        let (low, high) = self.bounds(var);
        let (first, last) = (first.max(low), last.min(high));
        if first > last {
            return;
        }
        self.clause([var.at_most(first - 1), var.at_least(last + 1)]);
        if low < first && last < high {
            let (first, last) = if var.is_negated() { (-last, -first) } else { (first, last) };
            let domain = &mut self.domains[var.number()];
            domain.add_hole(first, last);
            let lost: Vec<_> = domain.equalities.range(first..=last).map(|(_, &lit)| lit).collect();
            lost.into_iter().for_each(|equality| self.require(!equality));
        }
    }

    /// The literal `var = value`.
    pub fn equals(&mut self, var: Var, value: i64) -> Lit {
        if !self.contains(var, value) {
            return Lit::FALSE;
        }
        let (var, value) = if var.is_negated() { (-var, -value) } else { (var, value) };
        let Domain { low, high, ref equalities, .. } = self.domains[var.number()];
        if low == high {
            return Lit::TRUE;
        } else if let Some(&known) = equalities.get(&value) {
            return known;
        } else if high - low == 1 {
            return if value == high { var.at_least(high) } else { var.at_most(low) };
        }
        let equal = self.bool();
        self.define_equality(var, value, equal);
        equal
    }

    /// Makes `literal` hold exactly when `var = value`. If it is a Boolean, and that equality has
    /// no literal yet, it becomes that literal.
    pub fn tie_equality(&mut self, var: Var, value: i64, literal: Lit) {
        let (var, value) = if var.is_negated() { (-var, -value) } else { (var, value) };
        let Domain { low, high, ref equalities, .. } = self.domains[var.number()];
        let needs_one =
            high - low > 1 && self.contains(var, value) && !equalities.contains_key(&value);
        let flag = Var::numbered(literal.var().number());
        if needs_one && self.bounds(flag) == (0, 1) && literal == flag.at_least(1) {
            self.define_equality(var, value, literal);
        } else {
            let equal = self.equals(var, value);
            self.equivalent(equal, literal);
        }
    }

    fn define_equality(&mut self, var: Var, value: i64, equal: Lit) {
        let (at_least, at_most) = (var.at_least(value), var.at_most(value));
        self.implies(equal, at_least);
        self.implies(equal, at_most);
        self.clause([!at_least, !at_most, equal]);
        self.domains[var.number()].equalities.insert(value, equal);
    }

    /// Each value of `var`, ascending, with the literal that says it takes that value.
    pub fn equalities(&mut self, var: Var) -> Vec<(i64, Lit)> {
        self.values(var).into_iter().map(|value| (value, self.equals(var, value))).collect()
    }

    /// Makes `literal` hold.
    pub fn require(&mut self, literal: Lit) {
        match self.truth(literal) {
            Some(holds) => self.is_infeasible |= !holds,
            None => {
                let domain = &mut self.domains[literal.var().number()];
                match literal.var().is_negated() {
                    true => domain.high = -literal.bound(),
                    false => domain.low = literal.bound(),
                }
                domain.move_bounds_out_of_holes();
            }
        }
    }
}
