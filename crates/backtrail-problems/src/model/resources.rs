//! The machines and resources that a model schedules, for a timetable.

use super::expression::{Evaluator, Expression, Tasks};
use super::plan::{Condition, Test};
use super::{Model, Solution};

/// A `no_overlap` or a `cumulative` that must hold, as one inside an `or` need not.
#[derive(Clone, Copy)]
pub struct Resource<'a> {
    /// The number of the constraint that it is part of.
    pub origin: usize,
    /// Whether its tasks have demands of their own. Otherwise those and the capacity are 1.
    pub is_cumulative: bool,
    tasks: Tasks<'a>,
}

/// What a solution puts on a [`Resource`].
#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    /// The most that the tasks may demand at one time.
    pub capacity: f64,
    /// As they were listed, without those whose length or demand is 0.
    pub tasks: Vec<Task>,
}

/// A task in a [`Schedule`].
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    /// The number of the first variable that its start depends on.
    pub variable: Option<usize>,
    /// The name of that variable, or else the likes of `task 3`, counting from 1.
    pub label: String,
    /// When it starts.
    pub start: f64,
    /// How long it runs.
    pub length: f64,
    /// How much of the resource it takes meanwhile.
    pub demand: f64,
}

impl Model {
    /// Its resources, in the order of the constraints.
    pub fn resources(&self) -> Vec<Resource<'_>> {
        self.0.definition.conditions.iter().filter_map(Resource::of).collect()
    }
}

impl<'a> Resource<'a> {
    fn of(condition: &'a Condition) -> Option<Self> {
        let Test::Expression(expression) = &condition.test else { return None };
        let tasks = expression.kind.tasks()?;
        Some(Self { origin: condition.origin, is_cumulative: tasks.capacity.is_some(), tasks })
    }

    pub(super) fn len(&self) -> usize {
        self.tasks.starts.len()
    }

    /// Its tasks in a solution of the same model.
    pub fn schedule(&self, solution: &Solution) -> Schedule {
        let definition = &solution.model.0.definition;
        let position = &|variable: usize| Some(solution.positions[variable] as usize);
        let evaluator = Evaluator { domains: &definition.domains, position };
        let amount = |operand: &Expression| {
            let value = evaluator.evaluate(operand).ok().and_then(|value| value.to_float());
            value.expect("the solution satisfies the constraint")
        };
        let Tasks { starts, lengths, demands, capacity } = self.tasks;
        let mut tasks = Vec::new();
        for (number, start) in starts.iter().enumerate() {
            let variable = start.variables().first().copied();
            let label = match variable {
                Some(variable) => definition.names.in_order[variable].to_string(),
                None => format!("task {}", number + 1),
            };
            let (start, length) = (amount(start), amount(&lengths[number]));
            let demand = demands.map_or(1.0, |demands| amount(&demands[number]));
            if length > 0.0 && demand > 0.0 {
                tasks.push(Task { variable, label, start, length, demand });
            }
        }
        Schedule { capacity: capacity.map_or(1.0, amount), tasks }
    }
}
