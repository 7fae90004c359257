//! The global constraints that the MiniZinc library passes on.

use backtrail_cp::Var;

use super::Translation;
use crate::instance::{Global, Term};

impl Translation<'_> {
    pub(super) fn global(&mut self, global: &Global) {
        match global {
            Global::AllDifferent(terms) => {
                let vars = self.vars(terms);
                self.model.all_different(&vars);
            }
            Global::Inverse { forward, forward_first, backward, backward_first } => {
                let forward = self.indexes(forward, *backward_first, backward.len());
                let backward = self.indexes(backward, *forward_first, forward.len());
                for (from, &one) in (*forward_first..).zip(&forward) {
                    for (to, &other) in (*backward_first..).zip(&backward) {
                        let there = self.model.equals(one, to);
                        let back = self.model.equals(other, from);
                        self.model.equivalent(there, back);
                    }
                }
                self.model.all_different(&forward);
                self.model.all_different(&backward);
            }
            Global::Table { terms, rows } => {
                let vars = self.vars(terms);
                self.model.table(&vars, rows);
            }
            Global::Regular { word, start, transitions, accepting } => {
                let vars = self.vars(word);
                self.model.regular(&vars, *start, transitions, accepting);
            }
            Global::Circuit { next, first } => {
                let next = self.indexes(next, *first, next.len());
                let from_zero: Vec<_> = next.iter().map(|&var| self.lowered(var, *first)).collect();
                self.model.circuit(&from_zero);
            }
            Global::Cumulative { starts, lengths, demands, capacity } => {
                let (starts, capacity) = (self.vars(starts), self.var(*capacity));
                let (lengths, demands) = (self.amounts(lengths), self.amounts(demands));
                self.model.require(capacity.at_least(0));
                self.model.cumulative(&starts, &lengths, &demands, capacity);
            }
            Global::Disjunctive { starts, lengths, is_strict } => {
                let tasks = self.vars(starts).into_iter().zip(self.amounts(lengths));
                self.disjunctive(tasks.collect(), *is_strict);
            }
        }
    }

    /// Unless it is strict, a task of length 0 may be anywhere, even within another.
    fn disjunctive(&mut self, mut tasks: Vec<(Var, Var)>, is_strict: bool) {
        tasks.retain(|&(_, length)| is_strict || self.model.bounds(length).1 > 0);
        let (starts, lengths): (Vec<_>, Vec<_>) = tasks.into_iter().unzip();
        if is_strict || lengths.iter().all(|&length| self.model.bounds(length).0 > 0) {
            self.model.no_overlap(&starts, &lengths);
        } else {
            let one = self.model.constant(1);
            self.model.cumulative(&starts, &lengths, &vec![one; starts.len()], one);
        }
    }

    /// Variables that are kept from being negative.
    fn amounts(&mut self, terms: &[Term]) -> Vec<Var> {
        let vars = self.vars(terms);
        vars.iter().for_each(|var| self.model.require(var.at_least(0)));
        vars
    }

    /// Variables that are kept to the `count` indexes from `first`.
    fn indexes(&mut self, terms: &[Term], first: i64, count: usize) -> Vec<Var> {
        let vars = self.vars(terms);
        for var in &vars {
            self.model.require(var.at_least(first));
            self.model.require(var.at_most(first + count as i64 - 1));
        }
        vars
    }

    /// A variable for `var - amount`, which loses each value as soon as `var` does.
    fn lowered(&mut self, var: Var, amount: i64) -> Var {
        let lowered = self.model.variable_for(var - amount);
        let (low, high) = self.model.bounds(var);
        for value in low..=high {
            let (one, other) =
                (self.model.equals(var, value), self.model.equals(lowered, value - amount));
            self.model.equivalent(one, other);
        }
        lowered
    }
}
