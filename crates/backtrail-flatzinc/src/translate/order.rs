//! The order of translation, in which a variable's definition comes before its uses.

use crate::Instance;
use crate::instance::{Condition, Kind, Term};

/// For each variable, a constraint that gives it as a function of others, if there is one.
pub fn definitions(instance: &Instance) -> Vec<Option<usize>> {
    let mut definitions = vec![None; instance.variables.len()];
    for (at, constraint) in instance.constraints.iter().enumerate() {
        let candidates: &[Term] = match &constraint.kind {
            Kind::Reified(_, result)
            | Kind::Function(_, _, result)
            | Kind::Element { result, .. } => &[*result],
            Kind::Equal(one, other) => &[*one, *other],
            Kind::Holds(Condition::Odd(pair)) if pair.len() == 2 => pair,
            _ => &[],
        };
        let mut variables = candidates.iter().rev().filter_map(|term| term.variable());
        if let Some(variable) = variables.find(|&it| definitions[it].is_none()) {
            definitions[variable] = Some(at);
        }
    }
    definitions
}

/// The constraints, each after the definitions of its variables unless those form a cycle.
pub fn definitions_first(instance: &Instance, definitions: &[Option<usize>]) -> Vec<usize> {
    let count = instance.constraints.len();
    let (mut order, mut is_seen) = (Vec::with_capacity(count), vec![false; count]);
    // A depth-first search. The flag says that the constraint's definitions are done.
    let mut stack: Vec<_> = (0..count).rev().map(|at| (at, false)).collect();
    while let Some((at, is_ready)) = stack.pop() {
        if is_ready {
            order.push(at);
        } else if !std::mem::replace(&mut is_seen[at], true) {
            stack.push((at, true));
            let variables = instance.constraints[at].kind.variables();
            let needed = variables.into_iter().rev().filter_map(|variable| definitions[variable]);
            stack.extend(needed.filter(|&at| !is_seen[at]).map(|at| (at, false)));
        }
    }
    order
}
