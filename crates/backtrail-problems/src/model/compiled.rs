//! A model that is checked and ready to search.

use std::fmt;
use std::sync::{Arc, OnceLock};

use backtrail::{Count, Watch};
use sha2::{Digest, Sha256};

use super::domain::{Domain, Stored};
use super::error::quoted;
use super::expression::{Expression, Names};
use super::plan::{self, Condition, Failure, Impossible, Plan, State};
use super::{Error, Values, probe};
use crate::Simd;

/// A message names so many variables.
const MOST_NAMED: usize = 6;

/// Variables, constraints and perhaps an objective. Its clones share everything.
#[derive(Clone)]
pub struct Model(pub(super) Arc<Compiled>);

pub(super) struct Compiled {
    pub definition: Definition,
    pub plan: Plan,
    pub root: State,
    pub obstacle: Option<String>,
    /// The combinations of the variables that follow the last part.
    pub unlinked: OnceLock<Count>,
}

#[derive(Clone, Default)]
pub(super) struct Definition {
    pub names: Names,
    pub domains: Vec<Domain>,
    pub constraints: Vec<String>,
    pub goal: Option<Goal>,
    pub has_compensated_sum: bool,
}

#[derive(Clone)]
pub(super) struct Goal {
    pub text: String,
    pub expression: Expression,
    pub is_maximum: bool,
}

impl Model {
    /// The variables, as they were declared.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.definition.names.in_order.iter().map(String::as_str)
    }

    /// The values of each variable, in the same order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Values<'_>> {
        self.0.definition.domains.iter().map(|domain| match domain.values {
            Stored::Range { first, step, len } => Values::Range { first, step, len },
            Stored::List { ref values, .. } => Values::List(values),
        })
    }

    /// Whether it has something to minimise or maximise.
    pub fn has_objective(&self) -> bool {
        self.0.definition.goal.is_some()
    }

    /// Why there is no solution, where that shows without a search.
    pub fn obstacle(&self) -> Option<&str> {
        self.0.obstacle.as_deref()
    }

    /// A short text that differs between models, for a [`Checkpoint`](backtrail::Checkpoint).
    pub fn identity(&self) -> String {
        let Definition { names, domains, constraints, goal, has_compensated_sum } =
            &self.0.definition;
        let mut hash = Sha256::new();
        let mut add =
            |kind: &str, text: &str| hash.update(format!("{kind} {} {text}\n", text.len()));
        for (name, domain) in names.in_order.iter().zip(domains) {
            add("variable", name);
            match &domain.values {
                Stored::Range { first, step, len } => {
                    add("range", &format!("{first} {step} {len}"))
                }
                Stored::List { values, .. } => {
                    values.iter().for_each(|value| add("value", &value.to_string()))
                }
            }
        }
        constraints.iter().for_each(|text| add("constraint", text));
        if let Some(goal) = goal {
            add(if goal.is_maximum { "maximize" } else { "minimize" }, &goal.text);
        }
        // Checkpoints without this mark were made by adding from left to right.
        if *has_compensated_sum {
            add("sum", "compensated");
        }
        hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub(super) fn compile(
        definition: Definition,
        conditions: Vec<Condition>,
        simd: Simd,
        watch: &Watch<'_>,
    ) -> Option<Result<Self, Error>> {
        let Definition { names, domains, constraints, .. } = &definition;
        let name = |variable: usize| quoted(&names.in_order[variable]);
        let planned = match domains.iter().position(|domain| domain.len() == 0) {
            Some(empty) => Err(format!("the variable {} has no values", name(empty))),
            None => match plan::plan(domains, conditions, simd, watch) {
                Ok(planned) => Ok(planned),
                Err(Failure::Refused(error)) => return Some(Err(error)),
                Err(Failure::Stopped) => return None,
                Err(Failure::Impossible(Impossible { origin, variable })) => {
                    let constraint = quoted(&constraints[origin]);
                    Err(variable.map_or(format!("{constraint} cannot hold"), |variable| {
                        format!("{constraint} leaves {} with no value", name(variable))
                    }))
                }
            },
        };
        let probed = planned.and_then(|(plan, mut root)| {
            let Some(part) = probe::impossible_part(&plan, domains, &mut root, watch) else {
                return Ok((plan, root));
            };
            let named: Vec<_> =
                part.iter().take(MOST_NAMED).map(|level| name(level.variable)).collect();
            let more = if part.len() > MOST_NAMED { " and more" } else { "" };
            Err(format!("the constraints on {}{more} cannot all hold", named.join(", ")))
        });
        if watch.should_stop() {
            return None;
        }
        let obstacle = probed.as_ref().err().cloned();
        let (plan, root) =
            probed.unwrap_or_else(|_| (Plan::default(), State::new(domains.len(), simd)));
        let compiled = Compiled { definition, plan, root, obstacle, unlinked: OnceLock::new() };
        Some(Ok(Self(Arc::new(compiled))))
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Definition { names, constraints, .. } = &self.0.definition;
        f.debug_struct("Model")
            .field("variables", &names.in_order)
            .field("constraints", constraints)
            .finish_non_exhaustive()
    }
}
