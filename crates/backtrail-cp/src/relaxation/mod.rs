//! The linear relaxation of a model, which bounds the cost, prunes and suggests decisions.
//!
//! Propagation looks at one constraint at a time, and so cannot see that twelve contracts add up to
//! one shift too few. A linear program finds the multiples of many constraints whose sum shows it.
//! It is solved in floating point, but that only picks the multiples: the sum is worked out in
//! integers, and then propagated and explained like any other inequality.

mod cliques;
mod cuts;
mod formulation;
mod guide;
mod program;
mod proof;
mod reader;
mod row;
mod simplex;
#[cfg(test)]
mod tests;

use self::cuts::Cuts;
use self::formulation::Formulation;
use self::guide::Guide;
use self::program::Program;
use self::proof::Proofs;
use self::simplex::End;
use crate::engine::{Conflict, Cost, Domains, Past, Propagator};
use crate::{Lit, Model, Var};

/// The most work in one call, which is some ten milliseconds.
const WORK_PER_CALL: u64 = 3_000_000;

/// The most calls for one set of decisions, at the root and elsewhere. Each may add rows.
const CALLS_AT_ROOT: u32 = 200;
const CALLS_PER_NODE: u32 = 6;

/// For each so much work since it last pruned, it sits out one more call between two solutions.
const PATIENCE: u64 = 30_000_000;

/// A propagator that prunes by the relaxation, if the model has one that is worth solving.
pub(crate) fn of(model: &Model) -> Option<Box<dyn Propagator>> {
    let cost = model.objective.as_ref().map_or(Var::ZERO, |objective| objective.cost);
    let program = Program::new(Formulation::of(model)?, cost)?;
    let columns = program.simplex.live.iter().map(|&column| Var::numbered(column));
    Some(Box::new(Relaxation {
        watched: columns.flat_map(|var| [var, -var]).collect(),
        program,
        cuts: Cuts::new(model),
        proofs: Proofs::default(),
        guide: Guide::new(model.are_derived()),
        solved_at: None,
        calls_left: 0,
        fruitless_work: 0,
        calls_to_skip: 0,
    }))
}

#[derive(Clone)]
struct Relaxation {
    watched: Vec<Var>,
    program: Program,
    cuts: Cuts,
    proofs: Proofs,
    guide: Guide,
    /// The level at which the program's solution was found, if it has one.
    solved_at: Option<usize>,
    /// The further calls that it asks for before the next decision.
    calls_left: u32,
    fruitless_work: u64,
    calls_to_skip: u64,
}

impl Relaxation {
    /// Whether the last solution is still the best, and has nothing new to prune.
    fn is_up_to_date(&self, domains: &Domains, changed: &[u32]) -> bool {
        let Program { columns, values, cost, .. } = &self.program;
        let is_harmless = |var: Var| {
            let (lower, upper) = columns.bounds(var.number(), domains);
            let is_within =
                (lower as f64 - 1e-6..=upper as f64 + 1e-6).contains(&values[var.number()]);
            // Deeper down, the cost's upper bound falls only as its terms are fixed.
            if var.number() == cost.number() {
                var == *cost || domains.level() > 1
            } else {
                is_within
            }
        };
        self.calls_left == 0
            && self.solved_at.is_some_and(|level| level <= domains.level())
            && changed.iter().all(|&place| is_harmless(self.watched[place as usize]))
    }

    /// Solves the program, prunes by it, and adds rows that its solution breaks. Returns the number of
    /// bounds that it tightened.
    fn solve(&mut self, domains: &mut Domains) -> Result<usize, Conflict> {
        let Self { program, proofs, guide, .. } = self;
        let is_root = domains.level() == 0;
        let calls_left = match std::mem::take(&mut self.calls_left) {
            0 if is_root => CALLS_AT_ROOT - 1,
            0 => CALLS_PER_NODE - 1,
            left => left - 1,
        };
        if is_root {
            program.drop_fixed_columns(domains);
        }
        program.drop_old_rows();
        let end = program.solve(domains, WORK_PER_CALL);
        guide.observe(program.objective(), domains);
        self.solved_at = matches!(end, End::Optimal).then_some(domains.level());

        let tightened = match &end {
            End::Infeasible(ray) => proofs.propagate(program, ray, false, domains)?,
            _ if program.cost == Var::ZERO => 0,
            _ => {
                let multipliers = program.simplex.multipliers();
                proofs.propagate(program, &multipliers, true, domains)?
            }
        };
        let goes_on = match end {
            End::Optimal => program.add_broken_rows(domains) || self.cuts.add_to(program, domains),
            End::OutOfWork => is_root,
            End::CutOff | End::Infeasible(_) => false,
        };
        self.calls_left = if goes_on { calls_left } else { 0 };
        Ok(tightened)
    }
}

impl Propagator for Relaxation {
    fn watched(&self) -> Vec<Var> {
        self.watched.clone()
    }

    fn cost(&self) -> Cost {
        Cost::Relaxation
    }

    fn propagate(&mut self, domains: &mut Domains, changed: &[u32]) -> Result<(), Conflict> {
        domains.work += std::mem::take(&mut self.guide.work) + changed.len() as u64;
        if self.is_up_to_date(domains, changed) {
            return Ok(());
        } else if self.calls_to_skip > 0 && self.calls_left == 0 {
            self.calls_to_skip -= 1;
            self.solved_at = None;
            return Ok(());
        }
        let start = domains.work;
        let tightened = self.solve(domains);
        self.fruitless_work = match tightened {
            Ok(0) => self.fruitless_work + (domains.work - start),
            _ => self.fruitless_work / 2,
        };
        self.calls_to_skip = (self.fruitless_work / PATIENCE).pow(2);
        tightened.map(drop)
    }

    fn is_unfinished(&self) -> bool {
        self.calls_left > 0
    }

    fn explain(&self, literal: Lit, note: u32, past: &Past<'_>, reason: &mut Vec<Lit>) {
        self.proofs.explain(literal, note, past.now, reason);
    }

    fn suggest(&mut self, domains: &Domains) -> Option<Lit> {
        if domains.level() == 0
            && let Some(target) = self.guide.start_descent(self.program.cost, domains)
        {
            return Some(target);
        }
        self.solved_at.filter(|&level| level <= domains.level())?;
        self.guide.suggest(&self.program, domains)
    }
}
