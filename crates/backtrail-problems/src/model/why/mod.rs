//! Why a model has no solution: some constraints that conflict, of which none can be spared.
//!
//! Constraints are dropped for as long as the rest still conflict. Each trial is a model of its own,
//! flattened afresh, since literals that switch constraints on and off would hide the counts and the
//! cliques that many conflicts rest on. Whole rules go first, so that the conflict has few kinds.
//!
//! A trial gets a few times the work of the hardest proof so far. One that takes more is put off,
//! and is usually easy once the other constraints are gone.

mod conflict;
mod rotation;
mod trial;

use std::cmp::Reverse;

use backtrail::Watch;
use foldhash::HashMap;

use self::trial::{Finding, Trials};
use super::{Error, Model, Solution};

pub use conflict::Conflict;

/// A trial's least work, and its multiple of the work of the hardest proof.
const LEAST_WORK: u64 = 10_000_000;
const WORK_PER_PROOF: u64 = 3;

/// What a search for a conflict finds.
#[derive(Clone, Debug)]
pub enum Why {
    /// The model has this solution, so there is no conflict.
    Solvable(Solution),
    /// The variable of this name has no values, whatever the constraints.
    NoValues(String),
    /// These constraints cannot all hold.
    Conflict(Conflict),
    /// It was stopped before it knew whether there is a solution.
    Unknown,
}

impl Model {
    /// Finds out why there is no solution. The answer is the same on any number of threads, unless
    /// `watch` says stop. The error is for a model that is too large for the solver and for the tree.
    pub fn why(&self, threads: usize, watch: &Watch<'_>) -> Result<Why, Error> {
        let definition = &self.0.definition;
        if let Some(empty) = definition.domains.iter().position(|domain| domain.len() == 0) {
            return Ok(Why::NoValues(definition.names.in_order[empty].clone()));
        }
        let trials = Trials::new(self, threads, watch);
        let kept = Vec::from_iter(0..definition.instance_count());
        let proof = match trials.run(&kept, u64::MAX)? {
            Finding::Solution(positions) => return Ok(Why::Solvable(self.verified(positions)?)),
            Finding::Undecided => return Ok(Why::Unknown),
            Finding::Conflict { work } => work,
        };
        let (is_needed, work) = (vec![false; kept.len()], LEAST_WORK.max(WORK_PER_PROOF * proof));
        let mut shrinking = Shrinking { trials, kept, is_needed, work, witness: None };
        let is_minimal = shrinking.run()?;
        Ok(Why::Conflict(Conflict { model: self.clone(), origins: shrinking.kept, is_minimal }))
    }
}

struct Shrinking<'a> {
    trials: Trials<'a>,
    /// The instances that are known to conflict, ascending.
    kept: Vec<usize>,
    /// For each instance, whether the others that are kept are known to have a solution.
    is_needed: Vec<bool>,
    /// What a trial may spend.
    work: u64,
    /// The latest instance that a trial showed to be needed, and an assignment that breaks no other.
    witness: Option<(usize, Box<[u64]>)>,
}

impl Shrinking<'_> {
    /// Says whether it got to the end.
    fn run(&mut self) -> Result<bool, Error> {
        let rules = self.rules();
        self.drop_among(rules.iter().filter(|rule| rule.len() > 1).map(|it| &it[..]).collect())?;
        while self.kept.iter().any(|&origin| !self.is_needed[origin]) {
            if self.trials.watch.should_stop() {
                return Ok(false);
            }
            self.drop_among(rules.iter().flat_map(|rule| rule.chunks(1)).collect())?;
            self.work = self.work.saturating_mul(2);
        }
        Ok(true)
    }

    /// The instances of each rule, with the rules that have most first. Constraints that were written
    /// out one by one count as a rule if they have the same operators and as many variables.
    fn rules(&self) -> Vec<Vec<usize>> {
        let (mut numbers, mut rules) = (HashMap::default(), Vec::<Vec<usize>>::new());
        for &origin in &self.kept {
            let instance = self.trials.model.instance(origin);
            let signs = || instance.text.matches(['=', '!', '<', '>', '+', '-', '*']).collect();
            let rule = match instance.loop_values.is_empty() {
                true => (signs(), self.trials.variables(origin).len()),
                false => (instance.name, 0),
            };
            let number = *numbers.entry(rule).or_insert(rules.len());
            rules.resize(rules.len().max(number + 1), Vec::new());
            rules[number].push(origin);
        }
        rules.sort_by_key(|rule| Reverse(rule.len()));
        rules
    }

    /// Drops the groups that can be spared, many at a time. A trial takes twice as many after a
    /// success, and half as many after a failure.
    fn drop_among(&mut self, mut groups: Vec<&[usize]>) -> Result<(), Error> {
        let mut count = groups.len() / 2;
        loop {
            let is_open = |origin: &usize| {
                !self.is_needed[*origin] && self.kept.binary_search(origin).is_ok()
            };
            groups.retain(|group| group.iter().all(is_open));
            if groups.is_empty() || self.trials.watch.should_stop() {
                return Ok(());
            }
            count = count.clamp(1, groups.len());
            let is_dropped = self.try_without(groups[..count].concat())?;
            if is_dropped || count == 1 {
                groups.drain(..count);
            }
            count = if is_dropped { 2 * count } else { count / 2 };
        }
    }

    /// Drops these instances if the rest conflict, and says whether they do.
    fn try_without(&mut self, mut dropped: Vec<usize>) -> Result<bool, Error> {
        dropped.sort_unstable();
        let mut rest = self.kept.clone();
        rest.retain(|origin| dropped.binary_search(origin).is_err());
        let finding = match self.near_witness(&rest, &dropped) {
            Some(positions) => Finding::Solution(positions),
            None => self.trials.run(&rest, self.work)?,
        };
        match finding {
            Finding::Conflict { work } => {
                (self.kept, self.work) = (rest, self.work.max(WORK_PER_PROOF * work));
                return Ok(true);
            }
            Finding::Solution(positions) => {
                if let Some(only) = self.trials.only_broken(&dropped, &positions) {
                    self.is_needed[only] = true;
                    self.witness = Some((only, positions.clone()));
                    self.trials.rotate(&self.kept, only, positions, &mut self.is_needed);
                }
            }
            Finding::Undecided if dropped.len() == 1 => {
                self.work = self.work.saturating_add(self.work / 4)
            }
            Finding::Undecided => {}
        }
        Ok(false)
    }

    /// Tries to mend what the witness breaks at the expense of the one `dropped` instance, by changing
    /// only the variables of those two. That is a far smaller search than a whole trial.
    fn near_witness(&self, rest: &[usize], dropped: &[usize]) -> Option<Box<[u64]>> {
        let (&[dropped], Some((broken, positions))) = (dropped, &self.witness) else { return None };
        let mut free = [self.trials.variables(dropped), self.trials.variables(*broken)].concat();
        free.sort_unstable();
        free.dedup();
        (2 * free.len() <= positions.len()).then_some(())?;
        self.trials.run_near(rest, positions, &free, LEAST_WORK)
    }
}
