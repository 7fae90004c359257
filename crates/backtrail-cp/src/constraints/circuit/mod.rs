//! One cycle through the nodes of a graph.
//!
//! Inequalities give each node one arc in and one arc out, so the arcs form cycles. Two propagators
//! see that there is just one. (Francis and Stuckey, "Explaining circuit propagation", 2014.)

mod paths;
mod reach;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::paths::Paths;
use self::reach::Reach;
use crate::{Lit, Model, Var};

/// For each node, the nodes at the other ends of its arcs, ascending, and the literals of those arcs.
type Neighbours = Vec<Vec<(usize, Lit)>>;

struct Graph {
    /// The arcs between two different nodes: from, to and the literal.
    arcs: Vec<(usize, usize, Lit)>,
    outgoing: Neighbours,
    incoming: Neighbours,
    /// For each node, the literal that says it is on the cycle.
    visits: Vec<Lit>,
}

impl Model {
    /// Following `next` from any node visits all the nodes, which are numbered from 0, and returns.
    pub fn circuit(&mut self, next: &[Var]) {
        self.circuit_from(0, next);
    }

    /// A [`circuit`](Self::circuit) whose nodes are numbered from `first`.
    pub fn circuit_from(&mut self, first: i64, next: &[Var]) {
        for (node, &var) in (0..).zip(next).filter(|_| next.len() > 1) {
            self.exclude(var, first.saturating_add(node), first.saturating_add(node));
        }
        if let Some(graph) = self.one_cycle(first, next).filter(|_| next.len() > 1) {
            self.circuits.push(graph.arcs.clone());
        }
    }

    /// A [`circuit`](Self::circuit), except that a node whose `next` is itself is left out. All may be.
    pub fn subcircuit(&mut self, next: &[Var]) {
        self.subcircuit_from(0, next);
    }

    /// A [`subcircuit`](Self::subcircuit) whose nodes are numbered from `first`.
    pub fn subcircuit_from(&mut self, first: i64, next: &[Var]) {
        self.one_cycle(first, next);
    }

    fn one_cycle(&mut self, first: i64, next: &[Var]) -> Option<Arc<Graph>> {
        let nodes = next.len();
        for &var in next {
            self.require(var.at_least(first));
            self.require(var.at_most(first.saturating_add(nodes as i64 - 1)));
        }
        if self.is_infeasible {
            return None;
        }
        let (mut outgoing, mut incoming) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
        let (mut arcs, mut visits) = (Vec::new(), vec![Lit::TRUE; nodes]);
        for (from, &var) in next.iter().enumerate() {
            for (to, literal) in self.equalities(var) {
                let to = (to - first) as usize;
                if from == to {
                    visits[from] = !literal;
                } else {
                    arcs.push((from, to, literal));
                    outgoing[from].push((to, literal));
                    incoming[to].push((from, literal));
                }
            }
        }
        for node in 0..nodes {
            for arcs in [&outgoing[node], &incoming[node]] {
                self.exactly_one(arcs.iter().map(|arc| arc.1).chain([!visits[node]]));
            }
        }
        let graph = Arc::new(Graph { arcs, outgoing, incoming, visits });
        self.add_propagator(Paths::new(Arc::clone(&graph)));
        self.add_propagator(Reach::new(Arc::clone(&graph)));
        Some(graph)
    }
}
