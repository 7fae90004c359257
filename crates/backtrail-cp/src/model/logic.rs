//! Constraints on literals.

use super::{Model, Relation};
use crate::{Lit, Sum};

impl Model {
    /// Makes at least one of `literals` hold.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let mut clause: Vec<_> = literals.into_iter().collect();
        if clause.iter().any(|&literal| self.truth(literal) == Some(true)) {
            return;
        }
        clause.retain(|&literal| self.truth(literal).is_none());
        if !simplify(&mut clause) {
            return;
        }
        match clause[..] {
            [] => self.is_infeasible = true,
            [literal] => self.require(literal),
            _ => self.clauses.push(clause.into()),
        }
    }

    /// Makes `then` hold if `condition` does.
    pub fn implies(&mut self, condition: Lit, then: Lit) {
        self.clause([!condition, then]);
    }

    /// Makes both hold, or neither.
    pub fn equivalent(&mut self, one: Lit, other: Lit) {
        self.implies(one, other);
        self.implies(other, one);
    }

    /// The literal that holds if all of `literals` do.
    pub fn and(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        !self.or(literals.into_iter().map(|literal| !literal))
    }

    /// The literal that holds if any of `literals` does.
    pub fn or(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        let mut any: Vec<_> =
            literals.into_iter().filter(|&it| self.truth(it) != Some(false)).collect();
        if any.iter().any(|&literal| self.truth(literal).is_some()) || !simplify(&mut any) {
            return Lit::TRUE;
        }
        match any[..] {
            [] => return Lit::FALSE,
            [only] => return only,
            _ => {}
        }
        if let Some(&known) = self.made.disjunctions.get(&any[..]) {
            return known;
        }
        let result = self.bool();
        any.iter().for_each(|&literal| self.implies(literal, result));
        self.clause(any.iter().copied().chain([!result]));
        self.made.disjunctions.insert(any.into(), result);
        result
    }

    /// The literal that holds if exactly one of the two does.
    pub fn xor(&mut self, one: Lit, other: Lit) -> Lit {
        match (self.truth(one), self.truth(other)) {
            (Some(holds), _) => return if holds { !other } else { other },
            (_, Some(holds)) => return if holds { !one } else { one },
            _ => {}
        }
        let result = self.bool();
        self.clause([!result, one, other]);
        self.clause([!result, !one, !other]);
        self.clause([result, !one, other]);
        self.clause([result, one, !other]);
        result
    }

    /// The sum that is 1 if `literal` holds, and otherwise 0.
    pub fn indicator(&mut self, literal: Lit) -> Sum {
        let (low, high) = self.bounds(literal.var());
        if let Some(holds) = self.truth(literal) {
            return i64::from(holds).into();
        } else if high - low == 1 {
            return literal.var() - low;
        } else if literal.var().is_negated() {
            return -self.indicator(!literal) + 1;
        } else if let Some(&known) = self.made.indicators.get(&literal) {
            return known.into();
        }
        let flag = self.bool();
        self.equivalent(flag, literal);
        self.made.indicators.insert(literal, flag.var());
        flag.var().into()
    }

    /// The number of `literals` that hold.
    pub fn count(&mut self, literals: impl IntoIterator<Item = Lit>) -> Sum {
        literals.into_iter().map(|literal| self.indicator(literal)).sum()
    }

    /// Lets no two of `literals` hold.
    pub fn at_most_one(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let count = self.count(literals);
        self.linear(count, Relation::AtMost, 1);
    }

    /// Makes one of `literals` hold, and no other.
    pub fn exactly_one(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let count = self.count(literals);
        self.linear(count, Relation::Equal, 1);
    }
}

/// Sorts a clause and keeps the weakest literal on each variable. Returns false if it always holds.
pub(crate) fn simplify(clause: &mut Vec<Lit>) -> bool {
    clause.sort_unstable();
    clause.dedup_by_key(|literal| literal.var());
    !clause.windows(2).any(|pair| pair[1].var() == -pair[0].var() && pair[1] <= !pair[0])
}
