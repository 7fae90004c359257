//! Cages: a few variables that all differ and have a given total, as in Killer Sudoku and Kakuro.
//!
//! Bounds show little of which values a cage can hold. Two digits that add up to 4 are 1 and 3, so
//! neither is 2, and nothing else in their row is 1 or 3. Each possible set of values therefore gets
//! a literal. All that is added here follows from the equations and the `all_different`s.

use std::collections::{BTreeMap, BTreeSet};

use backtrail_cp::{Lit, Sum, Var};

use super::flattener::Flattener;

/// A cage may have so many values between its variables, and so many sets of them.
const MOST_VALUES: usize = 16;
const MOST_SETS: usize = 100;

/// All cages together add about so many variables at most, which bounds their memory.
const MOST_ADDED: usize = 100_000;

struct Cage {
    vars: Vec<Var>,
    total: i128,
}

impl Cage {
    /// Reads `sum == 0` as a cage, if its few terms have one coefficient.
    fn of(sum: &Sum) -> Option<Self> {
        let &(common, _) = sum.terms().first()?;
        let is_plain = sum.terms().len() <= MOST_VALUES
            && sum.terms().iter().all(|term| term.0 == common)
            && sum.constant() % common == 0;
        let vars = sum.terms().iter().map(|term| term.1);
        is_plain.then(|| Self { vars: vars.collect(), total: -sum.constant() / common })
    }
}

impl Flattener<'_> {
    pub fn add_cages(&mut self) {
        let most_variables = self.solver.variable_count() + MOST_ADDED;
        let mut groups = self.patterns.different.clone();
        groups.retain(|group| group.len() <= MOST_VALUES);
        let mut groups_of = BTreeMap::<Var, Vec<usize>>::new();
        for (number, group) in groups.iter().enumerate() {
            group.iter().for_each(|&var| groups_of.entry(var).or_default().push(number));
        }
        let mut inside: Vec<Vec<Cage>> = groups.iter().map(|_| Vec::new()).collect();
        for cage in std::mem::take(&mut self.patterns.equations).iter().filter_map(Cage::of) {
            let Some(near) = groups_of.get(&cage.vars[0]) else { continue };
            if self.should_stop(near.len()) || self.solver.variable_count() > most_variables {
                return;
            }
            let mut around = near.clone();
            around.retain(|&it| cage.vars.iter().all(|var| groups[it].contains(var)));
            if !around.is_empty() {
                self.add_cage(&cage, around.iter().map(|&it| &groups[it]));
            }
            for it in around {
                inside[it].push(Cage { vars: cage.vars.clone(), total: cage.total });
            }
        }
        for (group, cages) in groups.iter().zip(inside) {
            if !cages.is_empty()
                && self.solver.variable_count() <= most_variables
                && let Some(rest) = self.rest_of(group, &cages)
            {
                self.add_cage(&rest, [group].into_iter());
            }
        }
    }

    /// A group that takes all its values has a known total, so what its cages leave is a cage too.
    fn rest_of(&self, group: &[Var], cages: &[Cage]) -> Option<Cage> {
        let values = self.few_values(group).filter(|values| values.len() == group.len())?;
        let total = values.iter().copied().map(i128::from).sum();
        let mut rest = Cage { vars: group.to_vec(), total };
        for cage in cages {
            if cage.vars.iter().all(|var| rest.vars.contains(var)) {
                rest.vars.retain(|var| !cage.vars.contains(var));
                rest.total -= cage.total;
            }
        }
        (1..group.len()).contains(&rest.vars.len()).then_some(rest)
    }

    /// Each of the `groups` differs, and includes the cage.
    fn add_cage<'g>(&mut self, cage: &Cage, groups: impl Iterator<Item = &'g Vec<Var>>) {
        let Some(values) = self.few_values(&cage.vars) else { return };
        let sets = sets_of(&values, cage.vars.len(), cage.total);
        if self.should_stop(sets.len() * values.len()) || sets.len() > MOST_SETS {
            return;
        }
        let chosen: Vec<_> = sets.iter().map(|_| self.solver.bool()).collect();
        self.solver.clause(chosen.iter().copied());
        let others: BTreeSet<_> = groups.flatten().filter(|it| !cage.vars.contains(it)).collect();
        for (at, &value) in values.iter().enumerate() {
            let takers = cage.vars.iter().map(|&var| self.solver.equals(var, value));
            let takers: Vec<_> = takers.collect();
            let is_used = self.solver.or(takers);
            for (has_it, holds) in [(true, is_used), (false, !is_used)] {
                let pairs = sets.iter().zip(&chosen).filter(|it| (it.0 >> at & 1 == 1) == has_it);
                let supports: Vec<Lit> = pairs.map(|it| *it.1).collect();
                supports.iter().for_each(|&set| self.solver.implies(set, holds));
                self.solver.clause(supports.into_iter().chain([!holds]));
            }
            for &&other in &others {
                let is_taken = self.solver.equals(other, value);
                self.solver.implies(is_used, !is_taken);
            }
        }
    }

    /// The values that any of `vars` can take, in ascending order, unless they are many.
    fn few_values(&self, vars: &[Var]) -> Option<Vec<i64>> {
        vars.iter().all(|&var| self.solver.size(var) <= MOST_VALUES as u64).then_some(())?;
        let values: BTreeSet<_> =
            vars.iter().flat_map(|&it| self.solver.values(it).into_iter()).collect();
        (values.len() <= MOST_VALUES).then(|| values.into_iter().collect())
    }
}

/// Each set of `count` of the ascending `values` that has this total, as a bit for each value.
fn sets_of(values: &[i64], count: usize, total: i128) -> Vec<u32> {
    let sum = |values: &[i64]| values.iter().copied().map(i128::from).sum::<i128>();
    let Some(spare) = values.len().checked_sub(count) else { return Vec::new() };
    if total < sum(&values[..count]) || total > sum(&values[spare..]) {
        return Vec::new();
    } else if count == 0 {
        return vec![0];
    }
    let last = values.len() - 1;
    let with_last = sets_of(&values[..last], count - 1, total - i128::from(values[last]));
    let mut sets = sets_of(&values[..last], count, total);
    sets.extend(with_last.into_iter().map(|set| set | 1 << last));
    sets
}
