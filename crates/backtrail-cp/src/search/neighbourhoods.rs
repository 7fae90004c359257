//! Improving the best solution by searching near it: large neighbourhood search.
//!
//! Most variables are assumed to keep their values, and a short search rearranges the rest. As these
//! are only assumptions, what it learns holds everywhere. Each way of choosing the rest frees more
//! variables after a search that ran out of options, and fewer after one that ran out of work.

use std::collections::VecDeque;

use backtrail::Watch;
use fastrand::Rng;

use super::strategy::Improver;
use crate::engine::Step;
use crate::{Lit, Model, Var};

/// Constraints on more variables than this tie them too loosely to be followed far.
const MOST_FOLLOWED: usize = 30;

#[derive(Clone, Copy)]
enum Shape {
    Random,
    /// Variables that were made one after another, such as a row of an array.
    Stretch,
    /// Variables that constraints tie together.
    Connected,
    /// Variables with values close together, such as the tasks of a time window.
    Window,
}

pub(super) struct Neighbourhoods {
    random: Rng,
    /// The variables whose values settle the others.
    decisions: Vec<Var>,
    /// Whether each variable has many values, as a start time does.
    is_wide: Vec<bool>,
    /// The variables of each constraint, and the constraints of each variable.
    scopes: Vec<Vec<usize>>,
    constraints: Vec<Vec<usize>>,
    /// Literals that put two wide variables in order, and those two.
    orders: Vec<(Lit, [usize; 2])>,
    /// Each shape, and the share of the variables that it frees.
    shapes: [(Shape, f64); 4],
    turn: usize,
}

impl Neighbourhoods {
    pub fn new(model: &Model, seed: u64) -> Self {
        let is_wide: Vec<_> =
            model.domains.iter().map(|domain| domain.high - domain.low > 64).collect();
        let (scopes, mut constraints) = (model.scopes(), vec![Vec::new(); model.domains.len()]);
        for (number, scope) in scopes.iter().enumerate() {
            scope.iter().for_each(|&variable| constraints[variable].push(number));
        }
        let mut orders = Vec::new();
        for linear in model.linears.iter().filter(|linear| model.truth(linear.condition).is_none())
        {
            if let [(1, one), (1, other)] = *linear.terms {
                orders.push((linear.condition, [one.number(), other.number()]));
            }
        }
        orders.retain(|(_, pair)| pair.iter().all(|&variable| is_wide[variable]));
        let shapes = [Shape::Connected, Shape::Random, Shape::Window, Shape::Stretch]
            .map(|shape| (shape, 0.2));
        let (random, decisions) = (Rng::with_seed(seed), model.decisions());
        Self { random, decisions, is_wide, scopes, constraints, orders, shapes, turn: 0 }
    }

    pub fn run(&mut self, state: &mut Improver<'_>, until: u64, watch: &Watch<'_>) {
        while !state.is_finished && state.solver.domains.work < until && !watch.should_stop() {
            let Some(best) = state.best.clone().filter(|_| !self.decisions.is_empty()) else {
                return;
            };
            self.turn = (self.turn + 1) % self.shapes.len();
            let (shape, share) = self.shapes[self.turn];
            let is_free = self.choose(
                shape,
                (share * self.decisions.len() as f64).ceil() as usize,
                &best.values,
            );
            state.solver.backtrack(0);
            let mut assumptions = self.keep_others(&is_free, &best.values);
            assumptions.retain(|&literal| !state.solver.domains.is_false(literal));
            state.solver.domains.work += 10 * is_free.len() as u64;
            let patience = state.solver.domains.work + 3 * state.work_per_attempt();
            let factor = match state.search(&assumptions, patience, watch) {
                Step::Solution => 1.0,
                Step::Core(_) => 1.1,
                Step::Paused => 0.85,
            };
            self.shapes[self.turn].1 = (share * factor).clamp(0.001, 0.95);
        }
    }

    /// The assumptions that keep the variables which are not free as they are in `values`. Tasks keep
    /// only their order, since fixed times would leave the others no room.
    fn keep_others(&self, is_free: &[bool], values: &[i64]) -> Vec<Lit> {
        let mut assumptions = Vec::new();
        for &var in &self.decisions {
            let is_a_task = self.is_wide[var.number()] && !self.orders.is_empty();
            if !is_free[var.number()] && !is_a_task {
                assumptions.extend([
                    var.at_least(var.value_in(values)),
                    var.at_most(var.value_in(values)),
                ]);
            }
        }
        let is_kept = |(order, pair): &&(Lit, [usize; 2])| {
            order.holds_in(values) && !is_free[pair[0]] && !is_free[pair[1]]
        };
        assumptions.extend(self.orders.iter().filter(is_kept).map(|&(order, _)| order));
        assumptions
    }

    /// Marks about `size` of the decisions as free.
    fn choose(&mut self, shape: Shape, size: usize, values: &[i64]) -> Vec<bool> {
        let mut in_order = self.decisions.clone();
        match shape {
            Shape::Connected => return self.connected(size),
            Shape::Random => self.random.shuffle(&mut in_order),
            Shape::Stretch => {}
            Shape::Window => {
                self.random.shuffle(&mut in_order);
                in_order.sort_by_key(|var| var.value_in(values));
            }
        }
        let (mut is_free, start) =
            (vec![false; self.constraints.len()], self.random.usize(..in_order.len()));
        for var in in_order.iter().cycle().skip(start).take(size) {
            is_free[var.number()] = true;
        }
        is_free
    }

    fn connected(&mut self, size: usize) -> Vec<bool> {
        let (mut is_free, mut is_followed) =
            (vec![false; self.constraints.len()], vec![false; self.scopes.len()]);
        let (mut queue, mut freed) = (VecDeque::new(), 0);
        while freed < size.min(self.decisions.len()) {
            let anywhere = self.decisions[self.random.usize(..self.decisions.len())].number();
            let variable = queue.pop_front().unwrap_or(anywhere);
            if std::mem::replace(&mut is_free[variable], true) {
                continue;
            }
            freed += usize::from(self.decisions.binary_search(&Var::numbered(variable)).is_ok());
            let constraints = &self.constraints[variable];
            for _ in 0..constraints.len().min(4) {
                let constraint = constraints[self.random.usize(..constraints.len())];
                let scope = &self.scopes[constraint];
                if !std::mem::replace(&mut is_followed[constraint], true) {
                    let start = self.random.usize(..scope.len());
                    queue.extend(
                        scope.iter().cycle().skip(start).take(scope.len().min(MOST_FOLLOWED)),
                    );
                }
            }
        }
        is_free
    }
}
