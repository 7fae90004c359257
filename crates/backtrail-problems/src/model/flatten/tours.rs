//! Tours that are written with a successor and a position for each stop, as Miller, Tucker and
//! Zemlin did.
//!
//! Successors that all differ, and have as many values as they are many, form cycles. If the
//! position rises on every step that neither leaves nor enters one stop, the depot, then every
//! cycle passes through the depot. So there is only one, and `circuit` loses no solution.

use backtrail_cp::{Lit, Relation, Sum, Var};
use foldhash::HashMap;

use super::cases::Shape;
use super::flattener::Flattener;

/// That the position `to` is greater than the position `from`.
#[derive(Clone, Copy)]
pub struct Step {
    from: Var,
    to: Var,
}

impl Flattener<'_> {
    /// Notes a linear constraint that holds if `condition` does, if it is a step of a tour.
    pub fn note_step(&mut self, condition: Lit, sum: &Sum, relation: Relation) {
        let (terms, constant) = (sum.terms(), sum.constant());
        match (terms, relation) {
            (&[one, other], Relation::AtMost) => self.add_step(condition, [one, other], constant),
            (&[(a, x), (b, y)], Relation::Equal) => {
                let sign = constant.signum();
                self.add_step(condition, [(a * sign, x), (b * sign, y)], constant * sign);
            }
            // The condition is a term with a large coefficient.
            (&[a, b, c], Relation::AtMost) if condition == Lit::TRUE => {
                for (positions, (large, flag)) in [([a, b], c), ([a, c], b), ([b, c], a)] {
                    let high = self.solver.bounds(flag).1;
                    if large > 1 {
                        self.add_step(
                            flag.at_least(high),
                            positions,
                            constant + large * i128::from(high),
                        );
                    }
                }
            }
            _ => {}
        }
    }

    pub fn add_circuits(&mut self) {
        if self.patterns.steps.is_empty() {
            return;
        }
        for vars in self.patterns.different.clone() {
            let Some(stops) = self.stops(&vars) else { continue };
            let mut next = Vec::new();
            for &(_, var) in &stops {
                let number = |key| stops.partition_point(|stop| stop.0 < key) as i64;
                let pairs =
                    self.solver.values(var).into_iter().map(|it| (it, number(it))).collect();
                next.extend(
                    self.function(var, pairs, Shape::Variable).and_then(|it| self.variable_for(it)),
                );
            }
            if next.len() == stops.len() {
                self.solver.circuit(&next);
            }
        }
    }

    /// If `condition` holds, the terms and the constant add up to at most 0.
    fn add_step(&mut self, condition: Lit, terms: [(i128, Var); 2], constant: i128) {
        let ([(1, from), (-1, to)] | [(-1, to), (1, from)]) = terms else { return };
        if let Some(&choice) = self.equalities.get(&condition).filter(|_| constant > 0) {
            self.patterns.steps.entry(choice).or_insert(Step { from, to });
        }
    }

    /// The key that names each stop, ascending, and its successor, if `vars` must form one cycle.
    fn stops(&self, vars: &[Var]) -> Option<Vec<(i64, Var)>> {
        vars.iter().all(|&var| self.solver.size(var) <= vars.len() as u64).then_some(())?;
        let step = |var: Var, key: i64| self.patterns.steps.get(&(var, key));
        let (mut keys, mut position_of, mut leaving) =
            (Vec::new(), HashMap::default(), HashMap::default());
        for &var in vars {
            for key in self.solver.values(var) {
                keys.push(key);
                if let Some(step) = step(var, key) {
                    position_of.entry(key).or_insert(step.to);
                    leaving.entry(step.from).or_insert(var);
                }
            }
        }
        keys.sort_unstable();
        keys.dedup();
        let successor = |key: &i64| leaving.get(position_of.get(key)?).copied();
        let mut stops: Vec<_> =
            keys.iter().filter_map(|key| Some((*key, successor(key)?))).collect();
        let depot = *keys.iter().find(|key| successor(key).is_none())?;
        let mut rest = vars.iter().filter(|&&var| stops.iter().all(|stop| stop.1 != var));
        let (&first, None) = (rest.next()?, rest.next()) else { return None };
        let rises = |&(here, var): &(i64, Var)| {
            self.solver.values(var).into_iter().filter(|&key| key != depot).all(|key| {
                step(var, key).is_some_and(|step| {
                    [here, key].map(|it| position_of.get(&it)) == [Some(&step.from), Some(&step.to)]
                })
            })
        };
        let is_tour =
            keys.len() == vars.len() && stops.len() + 1 == vars.len() && stops.iter().all(rises);
        stops.push((depot, first));
        stops.sort_unstable();
        is_tour.then_some(stops)
    }
}
