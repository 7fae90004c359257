//! Conditions that can fail before all their variables are assigned: the global constraints, and
//! those that choose among variables by an index.

use std::sync::Arc;

use super::Condition;
use crate::model::domain::Domain;
use crate::model::expression::{Comparison, Evaluator, Expression, Kind, Scope};

/// A `no_overlap` of so few tasks is its pairs, which prune sooner.
const MOST_PAIRED: usize = 64;

/// A condition is tested at up to so many depths.
const MOST_TESTS: usize = 1024;

/// A test of the variables down to some depth.
pub struct Partial {
    pub expression: Arc<Expression>,
    /// The depth of each variable.
    pub depths: Arc<[usize]>,
    pub last_depth: usize,
}

impl Partial {
    pub fn suits(expression: &Expression) -> bool {
        expression.kind.is_global() || chooses_a_variable(expression)
    }

    /// How many of a condition's variables each test knows. The last knows them all.
    pub fn lengths(variables: usize) -> impl Iterator<Item = usize> {
        (1..variables).step_by(variables.div_ceil(MOST_TESTS)).chain([variables])
    }

    pub fn holds(&self, domains: &[Domain], positions: &[u64]) -> bool {
        let position = &|variable: usize| {
            (self.depths[variable] <= self.last_depth).then(|| positions[variable] as usize)
        };
        Evaluator { domains, position }.may_satisfy(&self.expression)
    }
}

/// Conditions that together say the same as a global constraint, and that filter later variables
/// than the next. The constraint itself may be among them.
pub fn strengthened(constraint: Expression, origin: usize, domains: &[Domain]) -> Vec<Condition> {
    let mut conditions = Vec::new();
    match (&constraint.kind, constraint.kind.tasks()) {
        (Kind::NoOverlap { starts, .. }, Some(tasks)) if starts.len() <= MOST_PAIRED => {
            return tasks.conditions(domains).map(|it| Condition::of(it, origin)).collect();
        }
        (Kind::Circuit(next), _) if next.len() > 1 => {
            for (node, successor) in next.iter().enumerate() {
                let node = Expression::integer(node);
                let moves = Expression::comparing(successor.clone(), Comparison::Unequal, node);
                conditions.push(Condition::of(moves, origin));
            }
            let differ = Expression::new(Kind::AllDifferent(next.clone()), 0..0);
            Condition::split(differ, origin, &mut conditions);
        }
        _ => {}
    }
    conditions.push(Condition::of(constraint, origin));
    conditions
}

fn chooses_a_variable(expression: &Expression) -> bool {
    let varies = |item: &Expression| item.scope != Scope::Constant;
    let mut found = matches!(&expression.kind, Kind::Element(_, items) if items.iter().any(varies));
    expression.kind.visit_operands(&mut |operand| found = found || chooses_a_variable(operand));
    found
}
