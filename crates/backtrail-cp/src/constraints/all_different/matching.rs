//! Failing as soon as some variables have too few values between them.
//!
//! It keeps a value of its own for each variable. One that loses its value looks for another, and
//! may move others along. If it cannot, the variables that it met have only the values that it met.
//! A backtrack only gives values back, so the matching stays good.

use std::sync::Arc;

use super::Backoff;
use crate::engine::{Conflict, Cost, Domains, Propagator};
use crate::{Lit, Var};

/// A value by its number, and the literal that says a variable takes it.
type Choice = (usize, Lit);

#[derive(Clone)]
pub(super) struct Matching {
    choices: Arc<[Vec<Choice>]>,
    matched: Vec<Option<Choice>>,
    /// For each value, the variable that is matched with it.
    owners: Vec<Option<usize>>,
    /// For each value that the search has met, the variable that could take it, and its literal.
    met_from: Vec<Option<(usize, Lit)>>,
    met: Vec<usize>,
    backoff: Backoff,
}

impl Matching {
    /// `takers` has, for each value, the places of its variables and their literals.
    pub(super) fn new(
        variables: usize,
        takers: impl ExactSizeIterator<Item = Vec<(usize, Lit)>>,
    ) -> Self {
        let (values, mut choices) = (takers.len(), vec![Vec::new(); variables]);
        for (value, takers) in takers.enumerate() {
            takers.into_iter().for_each(|(var, literal)| choices[var].push((value, literal)));
        }
        Self {
            choices: choices.into(),
            matched: vec![None; variables],
            owners: vec![None; values],
            met_from: vec![None; values],
            met: Vec::new(),
            backoff: Backoff::default(),
        }
    }

    fn repair(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.work += 2 * self.matched.len() as u64;
        for matched in &mut self.matched {
            if let Some((value, _)) = matched.take_if(|choice| domains.is_false(choice.1)) {
                self.owners[value] = None;
            }
        }
        for var in 0..self.matched.len() {
            if self.matched[var].is_none() {
                let Some(free) = self.find_free_value(var, domains) else {
                    return domains.fail(&self.missing_values());
                };
                self.move_along(free);
            }
        }
        Ok(())
    }

    /// Searches breadth first from `start`, through the owners of the values that it could take.
    fn find_free_value(&mut self, start: usize, domains: &mut Domains) -> Option<usize> {
        self.met_from.fill(None);
        self.met.clear();
        self.met.push(start);
        let mut next = 0;
        while let Some(&var) = self.met.get(next) {
            next += 1;
            domains.work += self.choices[var].len() as u64;
            for &(value, literal) in &self.choices[var] {
                if self.met_from[value].is_none() && !domains.is_false(literal) {
                    self.met_from[value] = Some((var, literal));
                    let Some(owner) = self.owners[value] else { return Some(value) };
                    self.met.push(owner);
                }
            }
        }
        None
    }

    fn move_along(&mut self, mut value: usize) {
        while let Some((var, literal)) = self.met_from[value] {
            self.owners[value] = Some(var);
            let Some((given_up, _)) = self.matched[var].replace((value, literal)) else { return };
            value = given_up;
        }
    }

    /// After a search has failed: that its variables take none of the values that it did not meet.
    fn missing_values(&self) -> Vec<Lit> {
        let choices = self.met.iter().flat_map(|&var| &self.choices[var]);
        choices.filter(|choice| self.met_from[choice.0].is_none()).map(|choice| !choice.1).collect()
    }
}

impl Propagator for Matching {
    fn watched(&self) -> Vec<Var> {
        self.choices.iter().flatten().map(|choice| -choice.1.var()).collect()
    }

    fn cost(&self) -> Cost {
        Cost::Costly
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        if self.backoff.should_skip(domains) {
            return Ok(());
        }
        let result = self.repair(domains);
        self.backoff.after_run(result.is_err());
        result
    }
}
