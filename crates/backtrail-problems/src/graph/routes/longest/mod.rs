//! The heaviest route, by branch and bound. Without weights, every edge weighs 1.
//!
//! The tree has the nodes of [`Large`], with the most promising step first. Every node is a solution:
//! its own route if that is whole and beats the one found in planning, and otherwise that one. So each
//! thread and shard has a good route to prune against from its first node on.

mod ahead;
mod degrees;
mod improve;
mod plan;
mod pruner;
mod region;
mod through_all;
mod weights;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::sync::Arc;

use backtrail::{Objective, Problem, Watch};

use self::plan::Plan;
use self::pruner::Pruner;
use self::weights::Weight;
use super::trail::Trail;
use super::{Large, Network};
use crate::graph::Graph;
use crate::graph::hamilton::Ends;

/// The search for the heaviest route.
///
/// Its bound also rules out the nodes whose routes lose to one that this thread has seen. The best
/// of the whole tree is never among those, but the best of one shard may be.
#[derive(Clone, Debug)]
pub struct Longest {
    plan: Arc<Plan>,
    large: Large,
    levels: Vec<Level>,
    pruner: RefCell<Pruner>,
    /// Any higher vertex stands for an open end.
    vertex_count: u32,
}

/// A node of the tree.
#[derive(Clone, Copy, Debug)]
struct Level {
    weight: Weight,
    /// Its subtree has `width` numbers from `place`, so a node with a lower place comes earlier.
    place: u128,
    width: u128,
}

/// A choice of [`Large`], and its rank among so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    choice: usize,
    rank: u32,
    among: u32,
}

impl Longest {
    /// The version of the tree. A saved path means something only in the version that made it.
    pub const VERSION: u32 = 1;

    /// The search of a network of `graph`. Each thread takes up to `memory` bytes to save time.
    ///
    /// It gives `None` if told to stop before it has found a route. If told later, it gives a search
    /// that serves only for its [solution](Problem::solution) and its [bound](Self::upper_bound).
    pub fn new(
        graph: &Graph,
        network: Arc<Network>,
        memory: usize,
        watch: &Watch<'_>,
    ) -> Option<Self> {
        Some(Self::of(Plan::new(graph, network, None, watch)?, graph, memory))
    }

    /// The same for the Hamiltonian routes with these ends, given one of them.
    pub fn hamiltonian(
        graph: &Graph,
        ends: Ends,
        route: &[u32],
        memory: usize,
        watch: &Watch<'_>,
    ) -> Option<Self> {
        let plan = if let Ends::Path { from, to } = ends {
            let (wider, first, root) = through_all::with_ends(graph, from, to);
            let network = Network::of_paths(&wider, first, root, None);
            let others = route.iter().copied().filter(|&it| it != root && it != first);
            let vertices = [root].into_iter().chain((first != root).then_some(first)).chain(others);
            let route = through_all::in_network(&network, vertices);
            Plan::new(&wider, network.into(), Some(route), watch)
        } else {
            let network = Network::of_cycles(graph, None);
            let route = through_all::in_network(&network, route.iter().copied());
            Plan::new(graph, network.into(), Some(route), watch)
        };
        Some(Self::of(plan?, graph, memory))
    }

    fn of(plan: Plan, graph: &Graph, memory: usize) -> Self {
        Self {
            large: Large::new(plan.weighted.network.clone()),
            levels: vec![Level { weight: 0, place: 0, width: u128::MAX }],
            pruner: RefCell::new(Pruner::new(&plan.weighted, memory)),
            vertex_count: graph.len() as u32,
            plan: Arc::new(plan),
        }
    }

    /// What no route weighs more than, unless there is no route.
    pub fn upper_bound(&self) -> Option<f64> {
        self.is_solution().then(|| self.plan.weighted.to_f64(self.plan.bound()))
    }

    /// What turns the [rank](backtrail::Cost::rank) of a cost into the graph's own weight.
    pub fn weigher(&self) -> impl Fn(i128) -> f64 + use<> {
        let plan = Arc::clone(&self.plan);
        move |rank| plan.weighted.to_f64(!rank)
    }

    fn level(&self) -> &Level {
        &self.levels[self.levels.len() - 1]
    }

    /// The weight of the route so far, if it is whole and beats the plan's.
    fn improvement(&self) -> Option<Weight> {
        let (plan, route) = (&self.plan, self.large.route());
        if !self.large.is_solution() || (plan.needs_all && route.len() < plan.start.len()) {
            return None;
        }
        let weight = self.level().weight + plan.weighted.step(route[route.len() - 1], route[0]);
        (weight > plan.start_weight).then_some(weight)
    }

    /// Lower is better: the worth of the edge at the plan's prices, and then few ways on.
    fn promise(&self, head: u32, choice: usize) -> (Reverse<Weight>, usize) {
        let (weighted, next) = (&self.plan.weighted, self.large.vertex(choice));
        let price =
            self.plan.prices[2 * next as usize + usize::from(weighted.network.is_directed())];
        let ways_on = weighted.from(next).take(16).filter(|it| self.large.is_free(it.0)).count();
        (Reverse(weighted.step(head, next) - price), ways_on)
    }
}

impl Problem for Longest {
    type Choice = Step;
    type Choices = Vec<Step>;
    type Solution = Vec<u32>;

    fn choices(&self) -> Vec<Step> {
        if self.levels.len() == 1 && self.plan.bound() == self.plan.start_weight {
            return Vec::new();
        }
        let mut choices = Vec::from_iter(self.large.choices());
        if let Some(&head) = self.large.route().last() {
            choices.retain(|&choice| self.large.is_new(choice));
            choices.sort_by_cached_key(|&choice| self.promise(head, choice));
        }
        let among = choices.len() as u32;
        choices.into_iter().zip(0..).map(|(choice, rank)| Step { choice, rank, among }).collect()
    }

    fn is_valid(&self, step: Step) -> bool {
        self.large.is_valid(step.choice)
    }

    fn make(&mut self, step: Step) {
        self.large.make(step.choice);
        let Level { mut weight, place, width } = *self.level();
        if let [.., tail, head] = *self.large.route() {
            weight += self.plan.weighted.step(tail, head);
        }
        let width = width / u128::from(step.among);
        self.levels.push(Level { weight, place: place + u128::from(step.rank) * width, width });
    }

    fn undo(&mut self, step: Step) {
        self.large.undo(step.choice);
        self.levels.pop();
    }

    fn is_solution(&self) -> bool {
        !self.plan.start.is_empty()
    }

    fn solution(&self) -> Vec<u32> {
        let route =
            if self.improvement().is_some() { self.large.route() } else { &self.plan.start };
        let mut vertices = Trail::of(&self.plan.weighted.network, route).vertices;
        vertices.retain(|&vertex| vertex < self.vertex_count);
        vertices
    }
}

impl Objective for Longest {
    type Cost = Reverse<i128>;

    fn cost(&self) -> Reverse<i128> {
        Reverse(self.improvement().unwrap_or(self.plan.start_weight))
    }

    fn bound(&self) -> Option<Reverse<i128>> {
        if self.levels.len() == 1 {
            return Some(Reverse(self.plan.bound()));
        }
        let (mut pruner, Reverse(own)) = (self.pruner.borrow_mut(), self.cost());
        pruner.note(own, self.level());
        Some(Reverse(own.max(pruner.bound(&self.plan, &self.large, self.level()))))
    }
}
