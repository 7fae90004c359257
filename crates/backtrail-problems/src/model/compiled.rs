//! A model that is checked. It is plain data, and holds no plan for a search.

use std::fmt;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::domain::{Domain, Stored};
use super::expand::Object;
use super::expression::Expression;
use super::plan::{Condition, Test};
use super::{Declaration, Instance, Over, Values};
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
    /// The constants and the arrays' dimensions, as they were given.
    pub data: Vec<Source>,
    pub constraints: Vec<Constraint>,
    /// How many instances they have in all.
    pub instances: usize,
    /// The constraints, split up.
    pub conditions: Vec<Condition>,
    /// The most important first.
    pub goals: Vec<Goal>,
    pub has_compensated_sum: bool,
}

/// The variables of a model.
#[derive(Clone, Default)]
pub(super) struct Names {
    pub in_order: Vec<String>,
    /// Those that are not in an array.
    pub numbers: HashMap<String, usize>,
    /// The others. Few callers ask for one by name, so this is filled only then.
    pub cells: OnceLock<HashMap<String, usize>>,
}

#[derive(Clone)]
pub(super) struct Source {
    pub name: String,
    pub given: Over,
}

/// A constraint as it was written. A generator has an instance for each item that is not plainly true.
#[derive(Clone)]
pub(super) struct Constraint {
    pub name: Option<Box<str>>,
    pub text: String,
    /// The number of its first instance.
    pub first: usize,
    pub loops: Option<Arc<Loops>>,
}

/// A generator's loop variables, and their values in one instance after another.
#[derive(Default)]
pub(super) struct Loops {
    pub names: Vec<String>,
    pub values: Vec<Object>,
}

#[derive(Clone)]
pub(super) struct Goal {
    pub text: String,
    pub expression: Expression,
    pub is_maximum: bool,
}

impl Definition {
    /// The number of a variable, such as `x` or `shift['Ana', 3]`.
    pub fn number(&self, name: &str) -> Option<usize> {
        let Names { in_order, numbers, cells } = &self.names;
        let index = || {
            let arrays = self.declarations.iter().filter(|it| !it.dimensions.is_empty());
            let variables = arrays.flat_map(|array| array.variables.clone());
            variables.map(|variable| (in_order[variable].clone(), variable)).collect()
        };
        let cell = || name.ends_with(']').then(|| cells.get_or_init(index).get(name))?;
        numbers.get(name).or_else(cell).copied()
    }

    /// How many instances its constraints have. A condition's `origin` is less.
    pub fn instance_count(&self) -> usize {
        self.instances
    }

    pub fn instance(&self, origin: usize) -> Instance {
        let number = self.constraints.partition_point(|constraint| constraint.first <= origin) - 1;
        let Constraint { name, text, first, loops } = &self.constraints[number];
        let mut loop_values = Vec::new();
        if let Some(Loops { names, values }) = loops.as_deref() {
            let values = values[(origin - first) * names.len()..].iter();
            let pairs = names.iter().zip(values).filter(|(name, _)| *name != "_");
            loop_values
                .extend(pairs.map(|(name, it)| (name.clone(), it.to_data(&self.names.in_order))));
        }
        Instance {
            name: name.as_deref().unwrap_or(text).to_owned(),
            text: text.clone(),
            loop_values,
        }
    }
}

impl Model {
    /// The single variables and the arrays, as they were declared.
    pub fn declarations(&self) -> &[Declaration] {
        &self.0.definition.declarations
    }

    /// The constraints, with one for each item of a generator, unless the data alone makes it true.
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

    /// Whether any of its constraints is a function.
    pub fn has_functions(&self) -> bool {
        self.0.definition.conditions.iter().any(|it| matches!(it.test, Test::Predicate(_)))
    }

    /// The same model, with only the constraints that are expressions.
    #[must_use]
    pub fn without_functions(&self) -> Self {
        let is_function = |condition: &Condition| matches!(condition.test, Test::Predicate(_));
        if !self.has_functions() {
            return self.clone();
        }
        let mut definition = self.0.definition.clone();
        definition.conditions.retain(|condition| !is_function(condition));
        Self(Arc::new(Compiled { definition, simd: self.0.simd }))
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Definition { names, constraints, .. } = &self.0.definition;
        f.debug_struct("Model")
            .field("variables", &names.in_order)
            .field("constraints", &Vec::from_iter(constraints.iter().map(|it| &it.text)))
            .finish_non_exhaustive()
    }
}
