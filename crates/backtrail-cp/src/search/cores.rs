//! Raising the bound on a sum by refuting the cheapest solutions: core-guided search.
//!
//! It assumes that every term is at its least. A *core* is a set of those assumptions that cannot
//! all hold, so its terms together are above their least. They are replaced by a new variable for
//! their sum, whose least is one higher, and the bound has risen (Gange, Berg, Demirović and
//! Stuckey, "Core-guided and core-boosted search for CP", 2020). Heavy terms are assumed first.

use backtrail::Watch;

use super::strategy::Improver;
use crate::engine::Step;
use crate::model::Linear;
use crate::{Lit, MAX_VALUE, Model, Var};

/// Assumptions are dropped from a core of up to this size, where little work shows that they can be.
const LARGEST_MINIMIZED: usize = 100;
const WORK_PER_ASSUMPTION: u64 = 20_000;

pub(super) struct Cores {
    /// With `constant`, their weighted sum is at most the cost.
    terms: Vec<(i64, Var)>,
    constant: i64,
    /// The terms of at least this weight are assumed.
    stratum: i64,
    /// The sums of the latest cores. They are assumed only once the rest has no more cores.
    waiting: Vec<(i64, Var)>,
    /// Those of the search that is under way.
    assumptions: Option<Vec<Lit>>,
    has_given_up: bool,
}

impl Cores {
    pub fn new(model: &Model) -> Self {
        let (terms, constant) = model.cost_terms();
        let stratum = terms.iter().map(|&(weight, _)| weight).max().unwrap_or(1);
        Self {
            terms,
            constant,
            stratum,
            waiting: Vec::new(),
            assumptions: None,
            has_given_up: false,
        }
    }

    pub fn run(&mut self, state: &mut Improver<'_>, until: u64, watch: &Watch<'_>) {
        while !state.is_finished && !self.has_given_up {
            let assumptions = self.assumptions.take().unwrap_or_else(|| self.assume(state));
            match state.search(&assumptions, until, watch) {
                Step::Paused => return self.assumptions = Some(assumptions),
                Step::Solution => self.assume_more(),
                Step::Core(core) => {
                    let core = minimized(core, state, watch);
                    self.reformulate(&core, state);
                }
            }
        }
        state.descend(until, watch);
    }

    /// Passes on the bound that the terms give, and returns the next assumptions.
    fn assume(&mut self, state: &mut Improver<'_>) -> Vec<Lit> {
        state.solver.backtrack(0);
        let (cost, domains) = (state.cost(), &mut state.solver.domains);
        let all = || self.terms.iter().chain(&self.waiting);
        let least =
            self.constant + all().map(|&(weight, var)| weight * domains.lower(var)).sum::<i64>();
        let room = (domains.upper(cost) - least).max(0);
        let mut facts = vec![cost.at_least(least)];
        facts.extend(all().map(|&(weight, var)| var.at_most(domains.lower(var) + room / weight)));
        let assumed = self
            .terms
            .iter()
            .filter(|&&(weight, var)| weight >= self.stratum && !domains.is_fixed(var));
        let assumptions = assumed.map(|&(_, var)| var.at_most(domains.lower(var))).collect();
        domains.work += 10 * facts.len() as u64;
        facts.into_iter().for_each(|fact| state.solver.add_clause(&[fact], 0));
        assumptions
    }

    fn assume_more(&mut self) {
        if self.waiting.is_empty() {
            let lighter = self
                .terms
                .iter()
                .map(|&(weight, _)| weight)
                .filter(|&weight| weight < self.stratum);
            self.stratum = lighter.max().map_or(1, |weight| weight * 2 / 3 + 1);
        }
        self.terms.append(&mut self.waiting);
    }

    fn reformulate(&mut self, core: &[Lit], state: &mut Improver<'_>) {
        let solver = &mut state.solver;
        solver.add_clause(&core.iter().map(|&assumption| !assumption).collect::<Vec<_>>(), 0);
        // An assumption that the root has since refuted has raised its term already.
        if core.len() < 2 || core.iter().any(|&assumption| solver.domains.is_false(assumption)) {
            return;
        }
        let members: Vec<_> = core.iter().map(|assumption| -assumption.var()).collect();
        let weights = self.terms.iter().filter(|(_, var)| members.contains(var));
        let weight = weights.map(|&(weight, _)| weight).min().unwrap_or(1);
        // The new variable counts how far the members are above their least.
        let least: i64 = members.iter().map(|&var| solver.domains.lower(var)).sum();
        let most = members.iter().map(|&var| solver.domains.upper(var)).sum::<i64>() - least;
        if most > MAX_VALUE {
            self.has_given_up = true;
            return;
        }
        let rise = solver.add_variable(1, most.max(1));
        let terms = members.iter().map(|&var| (1, var)).chain([(1, -rise)]).collect();
        solver.add_linear(&Linear { condition: Lit::TRUE, terms, bound: least, is_implied: false });
        let terms = members.iter().map(|&var| (1, -var)).chain([(1, rise)]).collect();
        solver.add_linear(&Linear {
            condition: Lit::TRUE,
            terms,
            bound: -least,
            is_implied: false,
        });

        self.terms
            .iter_mut()
            .filter(|(_, var)| members.contains(var))
            .for_each(|term| term.0 -= weight);
        self.terms.retain(|&(weight, _)| weight > 0);
        self.constant += weight * least;
        self.waiting.push((weight, rise));
    }
}

fn minimized(mut core: Vec<Lit>, state: &mut Improver<'_>, watch: &Watch<'_>) -> Vec<Lit> {
    let candidates =
        if (2..=LARGEST_MINIMIZED).contains(&core.len()) { core.clone() } else { Vec::new() };
    for candidate in candidates {
        let others: Vec<_> = core.iter().copied().filter(|&other| other != candidate).collect();
        if others.len() == core.len() || others.is_empty() {
            continue;
        }
        state.solver.backtrack(0);
        let until = state.solver.domains.work + WORK_PER_ASSUMPTION;
        if let Step::Core(smaller) = state.search(&others, until, watch) {
            core = smaller;
        }
    }
    core
}
