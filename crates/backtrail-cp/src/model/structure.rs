//! What strategies read off a model's shape.

use std::hash::{BuildHasher, Hash, Hasher};

use super::{Linear, Model};
use crate::{Lit, Var};

impl Model {
    /// A number that differs, all but surely, between two models whose literals mean different things.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        env!("CARGO_PKG_VERSION").hash(&mut hasher);
        self.domains.iter().for_each(|domain| (domain.low, domain.high).hash(&mut hasher));
        self.linears.iter().for_each(|it| (it.condition, &it.terms, it.bound).hash(&mut hasher));
        self.propagators.iter().for_each(|propagator| propagator.watched().hash(&mut hasher));
        (&self.clauses, self.objective.as_ref().map(|objective| objective.cost)).hash(&mut hasher);
        hasher.finish()
    }

    /// For the variable of a literal `x = v`, the number of `x`. Any other variable has its own.
    pub(crate) fn owners(&self) -> Vec<usize> {
        let mut owners: Vec<_> = (0..self.domains.len()).collect();
        // A literal that two variables share counts as the earlier one.
        for (number, domain) in self.domains.iter().enumerate().rev() {
            domain.equalities.values().for_each(|literal| owners[literal.var().number()] = number);
        }
        owners
    }

    /// For each variable, whether it is declared to be derived, or is a literal `x = v` of one that is.
    pub(crate) fn are_derived(&self) -> Vec<bool> {
        let mut is_derived = vec![false; self.domains.len()];
        self.derived.iter().for_each(|var| is_derived[var.number()] = true);
        self.owners().into_iter().map(|owner| is_derived[owner]).collect()
    }

    /// The numbers of each constraint's variables. A literal `x = v` counts as `x`.
    pub(crate) fn scopes(&self) -> Vec<Vec<usize>> {
        let owners = self.owners();
        let clauses =
            self.clauses.iter().map(|clause| clause.iter().map(|literal| literal.var()).collect());
        let linears = self.linears.iter().filter(|linear| !linear.is_implied);
        let linears = linears
            .map(|it| it.terms.iter().map(|term| term.1).chain([it.condition.var()]).collect());
        let all = clauses
            .chain(linears)
            .chain(self.propagators.iter().map(|propagator| propagator.watched()));
        let mut scopes: Vec<_> = all
            .map(|vars: Vec<Var>| {
                let mut scope: Vec<_> = vars
                    .iter()
                    .map(|var| owners[var.number()])
                    .filter(|&number| number > 0)
                    .collect();
                scope.sort_unstable();
                scope.dedup();
                scope
            })
            .filter(|scope| scope.len() > 1)
            .collect();
        scopes.sort_unstable();
        scopes.dedup();
        scopes
    }

    /// The variables whose values settle the others, ascending: those to branch on, or else all.
    pub(crate) fn decisions(&self) -> Vec<Var> {
        let suggested =
            self.branchings.iter().flat_map(|branching| &branching.vars).map(|var| var.number());
        let mut numbers: Vec<_> =
            suggested.chain(self.declared.iter().map(|var| var.number())).collect();
        if numbers.is_empty() {
            numbers.extend(0..self.domains.len());
        }
        numbers.sort_unstable();
        numbers.dedup();
        let is_derived = self.are_derived();
        numbers.retain(|&number| !is_derived[number]);
        let cost = self.objective.as_ref().map_or(0, |objective| objective.cost.number());
        let is_open = |&number: &usize| {
            number != cost && self.domains[number].low < self.domains[number].high
        };
        numbers.into_iter().filter(is_open).map(Var::numbered).collect()
    }

    /// Terms with positive weights, and a constant, that add up to the cost. A cost that is one
    /// variable is replaced by the sum that defines it, if there is one.
    pub(crate) fn cost_terms(&self) -> (Vec<(i64, Var)>, i64) {
        let Some(objective) = &self.objective else { return (Vec::new(), 0) };
        match self.sum_equal_to(objective.cost).filter(|_| objective.terms.len() == 1) {
            Some(Linear { terms, bound, .. }) => {
                (terms.iter().copied().filter(|&(_, var)| var != -objective.cost).collect(), -bound)
            }
            None => (objective.terms.clone(), objective.constant),
        }
    }

    /// The longest inequality `terms - var <= bound` that holds as an equation.
    fn sum_equal_to(&self, var: Var) -> Option<&Linear> {
        let with = |term| {
            self.linears
                .iter()
                .filter(move |it| it.condition == Lit::TRUE && it.terms.contains(&term))
        };
        let is_opposite = |one: &Linear, other: &Linear| {
            one.bound == -other.bound
                && one.terms.iter().copied().eq(other.terms.iter().map(|&(it, var)| (it, -var)))
        };
        let longest = with((1, -var)).max_by_key(|linear| linear.terms.len())?;
        with((1, var)).any(|other| is_opposite(longest, other)).then_some(longest)
    }
}
