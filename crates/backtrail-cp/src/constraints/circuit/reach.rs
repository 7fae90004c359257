//! A node on the cycle can reach every other, and be reached, by arcs that are not ruled out.

use std::sync::Arc;

use super::{Graph, Neighbours};
use crate::Var;
use crate::constraints::backoff::Backoff;
use crate::engine::{Conflict, Cost, Domains, Propagator};

#[derive(Clone)]
pub(super) struct Reach {
    graph: Arc<Graph>,
    backoff: Backoff,
}

impl Reach {
    pub fn new(graph: Arc<Graph>) -> Self {
        Self { graph, backoff: Backoff::default() }
    }

    /// Leaves out the nodes that these arcs cannot join to `root`, and says whether there were any.
    fn search(
        &self,
        root: usize,
        arcs: &Neighbours,
        domains: &mut Domains,
    ) -> Result<bool, Conflict> {
        let visits = &self.graph.visits;
        let (mut is_reached, mut reached) = (vec![false; arcs.len()], vec![root]);
        is_reached[root] = true;
        let mut at = 0;
        while at < reached.len() && reached.len() < arcs.len() {
            domains.work += 4 + arcs[reached[at]].len() as u64;
            for &(node, literal) in &arcs[reached[at]] {
                if !is_reached[node] && !domains.is_false(literal) {
                    is_reached[node] = true;
                    reached.push(node);
                }
            }
            at += 1;
        }
        let is_cut_off = |&node: &usize| !is_reached[node] && !domains.is_false(visits[node]);
        let cut_off: Vec<_> = (0..arcs.len()).filter(is_cut_off).collect();
        if cut_off.is_empty() {
            return Ok(false);
        }
        let leaving = reached.iter().flat_map(|&node| &arcs[node]).filter(|arc| !is_reached[arc.0]);
        let reason: Vec<_> = leaving.map(|arc| !arc.1).chain([visits[root]]).collect();
        cut_off.into_iter().try_for_each(|node| domains.set(!visits[node], &reason))?;
        Ok(true)
    }
}

impl Propagator for Reach {
    fn watched(&self) -> Vec<Var> {
        let lost = self.graph.arcs.iter().map(|arc| -arc.2.var());
        lost.chain(self.graph.visits.iter().map(|visit| visit.var())).collect()
    }

    fn cost(&self) -> Cost {
        Cost::Costly
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        let Graph { outgoing, incoming, visits, .. } = &*self.graph;
        if self.backoff.is_due(domains)
            && let Some(root) = visits.iter().position(|&visit| domains.is_true(visit))
        {
            let forwards = self.search(root, outgoing, domains);
            let result = forwards.and_then(|any| Ok(any | self.search(root, incoming, domains)?));
            self.backoff.after(result)?;
        }
        Ok(())
    }
}
