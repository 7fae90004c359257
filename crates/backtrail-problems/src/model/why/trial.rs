//! Whether some of a model's constraints have a solution.

use std::sync::Arc;
use std::task::Poll;

use backtrail::Watch;
use backtrail_cp::{Search, Status};

use crate::model::compiled::{Compiled, Definition};
use crate::model::domain::Domain;
use crate::model::plan::Condition;
use crate::model::{Error, Flattened, Model, Solving};

pub enum Finding {
    /// A position for every variable.
    Solution(Box<[u64]>),
    /// There is none, which took so much work to prove.
    Conflict { work: u64 },
    /// It ran out of work, or was stopped.
    Undecided,
}

pub struct Trials<'a> {
    pub model: &'a Model,
    pub watch: &'a Watch<'a>,
    threads: usize,
}

impl<'a> Trials<'a> {
    pub fn new(model: &'a Model, threads: usize, watch: &'a Watch<'a>) -> Self {
        debug_assert!(model.0.definition.conditions.is_sorted_by_key(|it| it.origin));
        Self { model, watch, threads }
    }

    /// The parts of an instance.
    pub fn conditions(&self, origin: usize) -> &'a [Condition] {
        let all = &self.model.0.definition.conditions;
        let first = |origin| all.partition_point(|condition| condition.origin < origin);
        &all[first(origin)..first(origin + 1)]
    }

    /// The variables of an instance, each once.
    pub fn variables(&self, origin: usize) -> Vec<usize> {
        let scopes = self.conditions(origin).iter().flat_map(|condition| &condition.scope);
        let mut variables: Vec<_> = scopes.copied().collect();
        variables.sort_unstable();
        variables.dedup();
        variables
    }

    /// Searches the model that has only these instances.
    pub fn run(&self, origins: &[usize], work: u64) -> Result<Finding, Error> {
        let conditions: Vec<_> =
            origins.iter().flat_map(|&origin| self.conditions(origin)).cloned().collect();
        let part = self.part(self.domains_for(&conditions)?, conditions);
        self.solve(&part, work).or_else(|_| self.run_on_tree(&part.0.definition))
    }

    /// Looks for a solution of these instances that differs from `positions` only in the `free`
    /// variables, which are ascending. The instances that have none of those must hold already.
    pub fn run_near(
        &self,
        origins: &[usize],
        positions: &[u64],
        free: &[usize],
        work: u64,
    ) -> Option<Box<[u64]>> {
        let is_free = |variable: &usize| free.binary_search(variable).is_ok();
        let conditions = origins.iter().flat_map(|&origin| self.conditions(origin));
        let conditions =
            conditions.filter(|it| it.scope.is_empty() || it.scope.iter().any(is_free));
        let mut domains = self.model.0.definition.domains.clone();
        for (variable, domain) in domains.iter_mut().enumerate().filter(|it| !is_free(&it.0)) {
            *domain =
                Domain::list([domain.value(positions[variable] as usize)].into_iter()).ok()?;
        }
        let part = self.part(domains, conditions.cloned().collect());
        let Ok(Finding::Solution(found)) = self.solve(&part, work) else { return None };
        let mut positions = Box::<[u64]>::from(positions);
        free.iter().for_each(|&variable| positions[variable] = found[variable]);
        Some(positions)
    }

    fn part(&self, domains: Vec<Domain>, conditions: Vec<Condition>) -> Model {
        let definition = Definition { domains, conditions, ..Definition::default() };
        Model(Arc::new(Compiled { definition, simd: self.model.0.simd }))
    }

    fn solve(&self, part: &Model, work: u64) -> Result<Finding, Error> {
        let Some(flattened) = Flattened::new(part, self.watch).transpose()? else {
            return Ok(Finding::Undecided);
        };
        let flattened = flattened.without_symmetry();
        let search = Search::new(flattened.solver()).threads(self.threads).most_work(work);
        let outcome = search.favouring_relaxation().solve(self.watch);
        let outcome = outcome.map_err(|error| Error::new(error.to_string()))?;
        Ok(match (outcome.solution, outcome.status) {
            (Some(found), _) => Finding::Solution(flattened.solution(&found)?.positions),
            (None, Status::Infeasible) => Finding::Conflict { work: outcome.work },
            (None, _) => Finding::Undecided,
        })
    }

    /// A variable that none of the conditions has is left with one value, so that it costs nothing.
    fn domains_for(&self, conditions: &[Condition]) -> Result<Vec<Domain>, Error> {
        let (domains, unused) = (&self.model.0.definition.domains, Domain::range(0, 1, 1)?);
        let mut is_used: Vec<_> = domains.iter().map(|domain| domain.len() == 1).collect();
        conditions.iter().flat_map(|it| &it.scope).for_each(|&variable| is_used[variable] = true);
        let pairs = domains.iter().zip(is_used);
        Ok(pairs.map(|(domain, is_used)| if is_used { domain } else { &unused }.clone()).collect())
    }

    /// For numbers that are too large for the solver.
    fn run_on_tree(&self, part: &Definition) -> Result<Finding, Error> {
        let named = self.model.changed(|whole| {
            (whole.domains, whole.conditions) = (part.domains.clone(), part.conditions.clone());
        });
        let Some(root) = Solving::plan(&named, self.watch).transpose()? else {
            return Ok(Finding::Undecided);
        };
        let mut solutions = backtrail::Search::new(root).solutions();
        while !self.watch.should_stop() {
            match solutions.poll() {
                Poll::Ready(Some(first)) => return Ok(Finding::Solution(first.positions)),
                Poll::Ready(None) => return Ok(Finding::Conflict { work: 0 }),
                Poll::Pending => {}
            }
        }
        Ok(Finding::Undecided)
    }
}
