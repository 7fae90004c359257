//! The global constraints that the MiniZinc library passes on.

use backtrail_cp::{Relation, Var};

use super::Translation;
use crate::instance::{Global, Term};

impl Translation<'_> {
    pub(super) fn global(&mut self, global: &Global) {
        match global {
            Global::AllDifferent(terms) => {
                let vars = self.vars(terms);
                self.model.all_different(&vars);
            }
            Global::Inverse { forward, forward_first: 1, backward, backward_first: 1 } => {
                // The solver counts from 0, so let 0 go to itself.
                let [forward, backward] =
                    [forward, backward].map(|it| [vec![Var::ZERO], self.vars(it)].concat());
                self.model.inverse(&forward, &backward);
            }
            Global::Inverse { forward, forward_first, backward, backward_first } => {
                let forward = self.indexes(forward, *backward_first);
                let backward = self.indexes(backward, *forward_first);
                self.model.inverse(&forward, &backward);
            }
            Global::Table { terms, rows } => {
                let vars = self.vars(terms);
                self.model.table(&vars, rows);
            }
            Global::Regular { word, start, transitions, accepting } => {
                let vars = self.vars(word);
                self.model.regular(&vars, *start, transitions, accepting);
            }
            Global::Circuit { next, first, may_skip } => {
                let next = self.vars(next);
                if *may_skip {
                    self.model.subcircuit_from(*first, &next);
                } else {
                    self.model.circuit_from(*first, &next);
                }
            }
            Global::Rectangles { x, y, widths, heights } => {
                let [x, y, widths, heights] = [x, y, widths, heights].map(|it| self.vars(it));
                self.model.no_overlap_2d(&x, &y, &widths, &heights);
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

    /// For indexes from `first` into an array as long as their own, the same from 0. Each shares its
    /// literals with the original, and so loses a value as soon as that does.
    fn indexes(&mut self, terms: &[Term], first: i64) -> Vec<Var> {
        let mut vars = self.vars(terms);
        let count = vars.len() as i64;
        for var in vars.iter_mut().filter(|_| first != 0) {
            let index = self.model.int(0, count - 1);
            for value in 0..count {
                if self.model.contains(*var, first + value) {
                    let equal = self.model.equals(*var, first + value);
                    self.model.tie_equality(index, value, equal);
                } else {
                    self.model.exclude(index, value, value);
                }
            }
            self.model.linear(index + first, Relation::Equal, *var);
            *var = index;
        }
        vars
    }
}
