//! A constraint that is known only by a function that checks it.

use std::sync::Arc;

use foldhash::HashMap;

use crate::engine::{Conflict, Cost, Domains, Propagator};
use crate::{Lit, Model, Var};

/// The last variable that is not fixed has its values tried, if it has no more than these.
const MOST_VALUES: u64 = 128;

/// Answers are forgotten once their questions hold so many values in all.
const MOST_REMEMBERED: usize = 1 << 16;

/// What a call of the function is taken to cost.
const WORK_PER_CALL: u64 = 100;

impl Model {
    /// Makes `holds` true of the values of `vars`. It must always give the same answer for the same
    /// values, and is asked only about values that the variables have.
    ///
    /// The solver learns little from such a constraint, so prefer any other that says the same.
    pub fn predicate(
        &mut self,
        vars: &[Var],
        holds: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    ) {
        let mut distinct: Vec<_> = vars.iter().map(|var| Var::numbered(var.number())).collect();
        distinct.sort_unstable();
        distinct.dedup();
        let mut scope = Vec::new();
        for var in distinct {
            let is_small = self.size(var) <= MOST_VALUES;
            scope.push((var, if is_small { self.equalities(var) } else { Vec::new() }));
        }
        self.add_propagator(Predicate {
            arguments: vars.into(),
            scope: scope.into(),
            holds: Arc::new(holds),
            answers: HashMap::default(),
        });
    }
}

type Function = dyn Fn(&[i64]) -> bool + Send + Sync;

/// A variable, and the literals of its values if it has few.
type Encoded = (Var, Vec<(i64, Lit)>);

#[derive(Clone)]
struct Predicate {
    arguments: Arc<[Var]>,
    scope: Arc<[Encoded]>,
    holds: Arc<Function>,
    answers: HashMap<Box<[i64]>, bool>,
}

impl Predicate {
    /// The answer if `open` takes `value`, and the others keep theirs.
    fn ask(&mut self, domains: &mut Domains, open: Var, value: i64) -> bool {
        let value_of = |&var: &Var| match var {
            _ if var == open => value,
            _ if var == -open => -value,
            _ => domains.lower(var),
        };
        let values: Box<[_]> = self.arguments.iter().map(value_of).collect();
        domains.work += 16 + values.len() as u64;
        if let Some(&answer) = self.answers.get(&values) {
            return answer;
        } else if self.answers.len() * values.len() >= MOST_REMEMBERED {
            self.answers.clear();
        }
        domains.work += WORK_PER_CALL;
        let answer = (self.holds)(&values);
        self.answers.insert(values, answer);
        answer
    }

    /// The literals that fix every variable but `open`.
    fn reason(&self, domains: &Domains, open: Var) -> Vec<Lit> {
        let mut reason = Vec::new();
        for &(var, ref values) in self.scope.iter().filter(|it| it.0 != open) {
            match values.binary_search_by_key(&domains.lower(var), |it| it.0) {
                Ok(at) => reason.push(values[at].1),
                Err(_) => reason.extend([var, -var].map(|var| domains.bound_literal(var))),
            }
        }
        reason
    }
}

impl Propagator for Predicate {
    fn watched(&self) -> Vec<Var> {
        self.scope.iter().flat_map(|&(var, _)| [var, -var]).collect()
    }

    fn cost(&self) -> Cost {
        Cost::Costly
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        let scope = Arc::clone(&self.scope);
        domains.work += scope.len() as u64;
        let mut open = scope.iter().filter(|it| !domains.is_fixed(it.0));
        match (open.next(), open.next()) {
            (None, _) if !self.ask(domains, Var::ZERO, 0) => {
                domains.fail(&self.reason(domains, Var::ZERO))
            }
            (Some(&(var, ref values)), None) if !values.is_empty() => {
                let reason = self.reason(domains, var);
                for &(value, is_taken) in values {
                    if !domains.is_false(is_taken) && !self.ask(domains, var, value) {
                        domains.set(!is_taken, &reason)?;
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher;

    use crate::testing::check;

    #[test]
    fn any_function_is_obeyed_and_sees_only_values_of_the_variables() {
        check(150, |case| {
            let reach = if case.random.u8(..8) == 0 { 90 } else { 2 };
            case.int(-reach, reach);
            case.ints(2, -1, 1);
            let (vars, read) = case.arguments(0..=4);
            let domains: Vec<_> = vars.iter().map(|&var| case.model.values(var)).collect();
            let hasher = foldhash::quality::FixedState::with_seed(case.random.u64(..));
            let holds = move |values: &[i64]| {
                assert!(domains.iter().zip(values).all(|(domain, value)| domain.contains(value)));
                !hasher.hash_one(values).is_multiple_of(3)
            };
            case.model.predicate(&vars, holds.clone());
            Box::new(move |values| holds(&read(values)))
        });
    }
}
