//! One cycle through all nodes.

use crate::{Model, Relation, Var};

impl Model {
    /// Following `next` from any node visits all the nodes, which are numbered from 0, and returns.
    pub fn circuit(&mut self, next: &[Var]) {
        let nodes = next.len();
        let mut arcs = Vec::new();
        for (from, &var) in next.iter().enumerate() {
            self.require(var.at_least(0));
            self.require(var.at_most(nodes as i64 - 1));
            if nodes > 1 {
                self.exclude(var, from as i64, from as i64);
            }
        }
        if self.is_infeasible {
            return;
        }
        for (from, &var) in next.iter().enumerate() {
            arcs.extend(self.equalities(var).into_iter().map(|(to, lit)| (from, to as usize, lit)));
        }
        let places: Vec<_> = (0..nodes).map(|_| self.int(0, nodes as i64 - 1)).collect();
        for node in 0..nodes {
            self.exactly_one(arcs.iter().filter(|arc| arc.0 == node).map(|arc| arc.2));
            self.exactly_one(arcs.iter().filter(|arc| arc.1 == node).map(|arc| arc.2));
        }
        for &(from, to, literal) in arcs.iter().filter(|arc| arc.1 != 0) {
            self.linear_if(literal, places[from] + 1, Relation::AtMost, places[to]);
        }
        self.circuits.push(arcs);
    }
}
