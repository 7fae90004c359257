//! A model that is checked. It is plain data, and holds no plan for a search.

use std::fmt;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::domain::{Domain, Stored};
use super::expression::{Expression, Names};
use super::plan::{Condition, Test};
use super::{Data, Declaration, Instance, Values};
use crate::Simd;

/// Variables, constraints and perhaps an objective. Its clones share everything.
#[derive(Clone)]
pub struct Model(pub(super) Arc<Compiled>);

pub(super) struct Compiled {
    pub definition: Definition,
    pub simd: Simd,
}

#[derive(Clone, Default)]
pub(super) struct Definition {
    pub names: Names,
    pub domains: Vec<Domain>,
    pub declarations: Vec<Declaration>,
    pub data: Vec<(String, Data)>,
    pub constraints: Vec<String>,
    /// The constraints, split up.
    pub conditions: Vec<Condition>,
    /// The most important first.
    pub goals: Vec<Goal>,
    pub has_compensated_sum: bool,
}

#[derive(Clone)]
pub(super) struct Goal {
    pub text: String,
    pub expression: Expression,
    pub is_maximum: bool,
}

impl Definition {
    /// How many instances its constraints have. A condition's `origin` is less.
    pub fn instance_count(&self) -> usize {
        self.constraints.len()
    }

    pub fn instance(&self, origin: usize) -> Instance {
        Instance { name: self.constraints[origin].clone(), loop_values: Vec::new() }
    }
}

impl Model {
    /// The single variables and the arrays, as they were declared.
    pub fn declarations(&self) -> &[Declaration] {
        &self.0.definition.declarations
    }

    /// The constraints, with one for each item of those that are generators.
    pub fn instances(&self) -> impl ExactSizeIterator<Item = Instance> {
        (0..self.0.definition.instance_count()).map(|origin| self.instance(origin))
    }

    /// One of the [`instances`](Self::instances), by its number.
    pub fn instance(&self, origin: usize) -> Instance {
        self.0.definition.instance(origin)
    }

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
        !self.0.definition.goals.is_empty()
    }

    /// Whether it has something to maximise.
    pub fn maximizes(&self) -> bool {
        self.0.definition.goals.first().is_some_and(|goal| goal.is_maximum)
    }

    /// The same model, with only the constraints that are expressions.
    #[must_use]
    pub fn without_functions(&self) -> Self {
        let is_function = |condition: &Condition| matches!(condition.test, Test::Predicate(_));
        if !self.0.definition.conditions.iter().any(is_function) {
            return self.clone();
        }
        let mut definition = self.0.definition.clone();
        definition.conditions.retain(|condition| !is_function(condition));
        Self(Arc::new(Compiled { definition, simd: self.0.simd }))
    }

    /// A short text that differs between models, for a [`Checkpoint`](backtrail::Checkpoint).
    pub fn identity(&self) -> String {
        let Definition { names, domains, constraints, goals, has_compensated_sum, .. } =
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
        for goal in goals {
            add(if goal.is_maximum { "maximize" } else { "minimize" }, &goal.text);
        }
        // Checkpoints without this mark were made by adding from left to right.
        if *has_compensated_sum {
            add("sum", "compensated");
        }
        hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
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
