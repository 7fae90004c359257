//! Linear, Boolean and membership constraints, plain or reified.

use backtrail_cp::{Lit, Relation, Sum, Var};

use super::Translation;
use crate::instance::{Condition, Set, Term};

/// Up to so many values, membership is stated value by value as well as by bounds.
const FEW_VALUES: u64 = 256;

impl Translation<'_> {
    /// Makes `condition` hold if `when` does, and fail if `unless` does.
    pub(super) fn enforce(&mut self, condition: &Condition, when: Lit, unless: Lit) {
        match condition {
            Condition::Linear(terms, relation) => {
                let sum = self.linear_sum(terms);
                if unless != Lit::FALSE {
                    let (opposite, bound) = match relation {
                        Relation::AtMost => (Relation::AtLeast, 1),
                        Relation::AtLeast => (Relation::AtMost, -1),
                        Relation::Equal => (Relation::Unequal, 0),
                        Relation::Unequal => (Relation::Equal, 0),
                    };
                    self.model.linear_if(unless, sum.clone(), opposite, bound);
                }
                self.model.linear_if(when, sum, *relation, 0);
            }
            Condition::Any(plain, negated) => self.enforce_any(plain, negated, when, unless),
            Condition::All(plain, negated) => self.enforce_any(negated, plain, unless, when),
            Condition::Odd(terms) => {
                let (first, rest) = self.halves_of_parity(terms);
                for (flag, rest) in [(when, rest), (unless, !rest)] {
                    self.model.clause([!flag, first, rest]);
                    self.model.clause([!flag, !first, !rest]);
                }
            }
            Condition::In(term, set) => {
                let var = self.var(*term);
                self.enforce_membership(var, set, when, unless);
            }
        }
    }

    /// The literal that tells whether `condition` holds.
    pub(super) fn reify(&mut self, condition: &Condition) -> Lit {
        match condition {
            Condition::Linear(terms, relation) => {
                let sum = self.linear_sum(terms);
                self.model.compare(sum, *relation, 0)
            }
            Condition::Any(plain, negated) => {
                let literals = self.literals(plain, negated);
                self.model.or(literals)
            }
            Condition::All(plain, negated) => {
                let literals = self.literals(plain, negated);
                self.model.and(literals)
            }
            Condition::Odd(terms) => {
                let (first, rest) = self.halves_of_parity(terms);
                self.model.xor(first, rest)
            }
            Condition::In(term, set) => {
                let var = self.var(*term);
                let (low, high) = self.model.bounds(var);
                match set.0[..] {
                    [(first, last)] if first == last => self.model.equals(var, first),
                    [(first, last)] if first <= low || last >= high => {
                        self.model.and([var.at_least(first), var.at_most(last)])
                    }
                    _ => {
                        let flag = self.model.bool();
                        self.enforce_membership(var, set, flag, !flag);
                        flag
                    }
                }
            }
        }
    }

    pub(super) fn linear_sum(&mut self, terms: &[(i64, Term)]) -> Sum {
        terms.iter().map(|&(factor, term)| self.sum(term) * factor).sum()
    }

    fn literals(&mut self, plain: &[Term], negated: &[Term]) -> Vec<Lit> {
        let mut literals: Vec<_> = plain.iter().map(|&term| self.literal(term)).collect();
        literals.extend(negated.iter().map(|&term| !self.literal(term)));
        literals
    }

    fn enforce_any(&mut self, plain: &[Term], negated: &[Term], when: Lit, unless: Lit) {
        let literals = self.literals(plain, negated);
        if unless != Lit::FALSE {
            literals.iter().for_each(|&literal| self.model.implies(unless, !literal));
        }
        self.model.clause(literals.into_iter().chain([!when]));
    }

    /// The first of some Booleans, and whether an odd number of the rest are true.
    fn halves_of_parity(&mut self, terms: &[Term]) -> (Lit, Lit) {
        let mut literals = self.literals(terms, &[]).into_iter();
        let first = literals.next().unwrap_or(Lit::FALSE);
        (first, literals.fold(Lit::FALSE, |odd, literal| self.model.xor(odd, literal)))
    }

    fn enforce_membership(&mut self, var: Var, set: &Set, when: Lit, unless: Lit) {
        let (low, high) = set.bounds();
        self.model.implies(when, var.at_least(low));
        self.model.implies(when, var.at_most(high));
        set.gaps().for_each(|gap| self.exclude_if(when, var, gap));
        set.0.iter().for_each(|&run| self.exclude_if(unless, var, run));
    }

    fn exclude_if(&mut self, flag: Lit, var: Var, (first, last): (i64, i64)) {
        let (low, high) = self.model.bounds(var);
        let (first, last) = (first.max(low), last.min(high));
        if flag == Lit::TRUE {
            self.model.exclude(var, first, last);
        } else if flag != Lit::FALSE && first <= last {
            self.model.clause([!flag, var.at_most(first - 1), var.at_least(last + 1)]);
            if self.model.size(var) <= FEW_VALUES {
                for value in first..=last {
                    let equal = self.model.equals(var, value);
                    self.model.implies(flag, !equal);
                }
            }
        }
    }
}
