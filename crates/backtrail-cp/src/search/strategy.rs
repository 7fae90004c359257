//! One way of searching, and its part in a round.

use std::sync::Arc;

use backtrail::Watch;

use super::allotment::first_share;
use super::bisection::Bisection;
use super::cores::Cores;
use super::neighbourhoods::Neighbourhoods;
use crate::engine::{Order, Solver, Step};
use crate::{Lit, Model, Var, relaxation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Activity, alternating with the model's own order, and aiming at the best solution.
    Steady,
    /// Activity with saved phases, and frequent restarts.
    Restless,
    /// The model's own order alone.
    Suggested,
    /// With a linear relaxation, which prunes and guides.
    Relaxed,
    /// Raises the bound by refuting cheap solutions.
    Cores,
    /// The same for a cost that is no sum.
    Bisection,
    /// Improves the best solution by searching near it.
    Neighbourhoods,
}

/// A solution, by the numbers of the variables.
#[derive(Clone)]
pub(super) struct Incumbent {
    pub values: Arc<[i64]>,
    pub cost: i64,
}

/// What all strategies know at the start of a round.
#[derive(Default)]
pub(super) struct Shared {
    pub best: Option<Incumbent>,
    /// Clauses that hold in every better solution, each with the strategy that learnt it.
    pub clauses: Vec<(usize, Box<[Lit]>)>,
    /// How many older ones have been dropped.
    pub dropped: usize,
}

/// A solver, with the best solution that it knows. It looks only for better ones.
pub(super) struct Improver<'a> {
    pub model: &'a Model,
    pub solver: Solver,
    pub best: Option<Incumbent>,
    /// There is no better solution.
    pub is_finished: bool,
    aims_at_best: bool,
}

impl Improver<'_> {
    /// The cost of a solution, which is 0 where there is no objective.
    pub fn cost(&self) -> Var {
        self.model.objective.as_ref().map_or(Var::ZERO, |objective| objective.cost)
    }

    /// Searches under `assumptions`, and keeps any solution that it finds.
    pub fn search(&mut self, assumptions: &[Lit], until: u64, watch: &Watch<'_>) -> Step {
        let step = self.solver.search(assumptions, until, watch);
        match &step {
            Step::Solution => {
                let values: Arc<[i64]> = self.solver.values()[..self.model.domains.len()].into();
                self.solver.domains.work += 4 * values.len() as u64;
                self.adopt(Incumbent { cost: self.cost().value_in(&values), values });
            }
            Step::Core(core) => self.is_finished = core.is_empty(),
            Step::Paused => {}
        }
        step
    }

    pub fn adopt(&mut self, incumbent: Incumbent) {
        if self.best.as_ref().is_some_and(|best| best.cost <= incumbent.cost) {
            return;
        }
        self.solver.add_clause(&[self.cost().at_most(incumbent.cost - 1)], 0);
        if self.aims_at_best {
            self.solver.aim_at(Arc::clone(&incumbent.values));
        }
        self.best = Some(incumbent);
    }

    /// Branch and bound. After a run of improvements it asks for ever larger ones, so that an
    /// objective with many values is not walked down one by one.
    pub fn descend(&mut self, until: u64, watch: &Watch<'_>) {
        let mut improvements = 0u32;
        while !self.is_finished {
            let (cost, domains) = (self.cost(), &self.solver.domains);
            let (lower, upper) = (domains.root_lower(cost), -domains.root_lower(-cost));
            let leap = ((1 << improvements.saturating_sub(2).min(40)) - 1).min((upper - lower) / 2);
            let step = if leap == 0 {
                self.search(&[], until, watch)
            } else {
                let patience = until.min(domains.work + self.work_per_attempt());
                let step = self.search(&[cost.at_most(upper - leap)], patience, watch);
                self.solver.backtrack(0);
                step
            };
            match step {
                Step::Solution => improvements += 1,
                Step::Paused if leap == 0 => return,
                _ => improvements = 0,
            }
        }
    }

    /// Enough work to get to a solution that is in easy reach.
    pub fn work_per_attempt(&self) -> u64 {
        100_000 + 200 * self.model.domains.len() as u64
    }
}

enum Method {
    Descent,
    Cores(Cores),
    Bisection(Bisection),
    Neighbourhoods(Neighbourhoods),
}

pub(super) struct Strategy<'a> {
    pub kind: Kind,
    /// Its part of a round's work.
    pub share: u64,
    number: usize,
    seed: u64,
    /// It is made in the strategy's first round, since many models are solved before that.
    pub state: Option<Improver<'a>>,
    method: Method,
    /// The shared clauses that it has taken.
    imported: usize,
    /// It has nothing to offer on this model.
    pub is_idle: bool,
}

impl<'a> Strategy<'a> {
    pub fn new(kind: Kind, number: usize, seed: u64) -> Self {
        let method = Method::Descent;
        Self {
            kind,
            share: first_share(kind),
            number,
            seed,
            state: None,
            method,
            imported: 0,
            is_idle: false,
        }
    }

    pub fn prepare(&mut self, model: &'a Model) -> &mut Improver<'a> {
        let Self { kind, seed, state, method, is_idle, .. } = self;
        state.get_or_insert_with(|| {
            let mut solver = Solver::new(model);
            match kind {
                Kind::Steady => solver.order = Order::Alternating,
                Kind::Restless => solver.restarts_by_glue = true,
                Kind::Suggested => solver.order = Order::Suggested,
                Kind::Relaxed => match relaxation::of(model) {
                    Some(relaxation) => {
                        solver.add_propagator(relaxation);
                        solver.order = Order::Relaxation;
                    }
                    None => *is_idle = true,
                },
                Kind::Cores => *method = Method::Cores(Cores::new(model)),
                Kind::Bisection => *method = Method::Bisection(Bisection::new()),
                Kind::Neighbourhoods => {
                    *method = Method::Neighbourhoods(Neighbourhoods::new(model, *seed))
                }
            }
            if *seed != 0 {
                solver.shuffle(*seed);
            }
            let aims_at_best = !matches!(kind, Kind::Restless | Kind::Cores);
            Improver { model, solver, best: None, is_finished: false, aims_at_best }
        })
    }

    /// Takes in what is `shared`, and does so much `work`. Returns whether that settled the model.
    pub fn run(&mut self, model: &'a Model, shared: &Shared, work: u64, watch: &Watch<'_>) -> bool {
        self.prepare(model);
        let Some(state) = self.state.as_mut().filter(|_| !self.is_idle) else { return false };
        for (_, clause) in shared.clauses[self.imported.saturating_sub(shared.dropped)..]
            .iter()
            .filter(|(from, _)| *from != self.number)
        {
            state.solver.add_clause(clause, clause.len() as u16);
        }
        self.imported = shared.dropped + shared.clauses.len();
        shared.best.iter().for_each(|best| state.adopt(best.clone()));

        let until = state.solver.domains.work.saturating_add(work);
        match &mut self.method {
            Method::Descent => state.descend(until, watch),
            Method::Cores(cores) => cores.run(state, until, watch),
            Method::Bisection(bisection) => bisection.run(state, until, watch),
            Method::Neighbourhoods(neighbourhoods) => neighbourhoods.run(state, until, watch),
        }
        state.is_finished
    }

    /// The cost of its best solution, and its bound on any better one.
    pub fn standing(&self) -> Option<(i64, i64)> {
        let state = self.state.as_ref()?;
        let best = state.best.as_ref().map_or(i64::MAX, |best| best.cost);
        Some((best, state.solver.domains.root_lower(state.cost())))
    }

    /// Adds what it has learnt about the model's own variables to what is `shared`.
    pub fn publish(&mut self, shared: &mut Shared, root: &mut [i64]) {
        let Some(Improver { model, solver, best, .. }) = &mut self.state else { return };
        if best.as_ref().is_some_and(|own| shared.best.as_ref().is_none_or(|it| own.cost < it.cost))
        {
            shared.best.clone_from(best);
        }
        let variables = model.domains.len();
        for var in (0..variables).map(Var::numbered).flat_map(|var| [var, -var]) {
            let lower = solver.domains.root_lower(var);
            if lower > root[var.index()] {
                root[var.index()] = lower;
                shared.clauses.push((self.number, [var.at_least(lower)].into()));
            }
        }
        let is_shareable =
            |clause: &[Lit]| clause.iter().all(|literal| literal.var().number() < variables);
        let clauses = solver.exported.drain(..).filter(|clause| is_shareable(clause));
        shared.clauses.extend(clauses.map(|clause| (self.number, clause)));
    }
}
