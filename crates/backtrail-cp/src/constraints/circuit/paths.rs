//! A path of chosen arcs may not close while a node outside it must be visited.

use std::sync::Arc;

use super::Graph;
use crate::engine::{Conflict, Domains, Propagator};
use crate::{Lit, Var};

#[derive(Clone)]
pub(super) struct Paths {
    graph: Arc<Graph>,
    /// For each node, the last arc out of it that was chosen. It counts while its literal is true.
    chosen: Vec<(usize, Lit)>,
    is_entered: Vec<bool>,
    /// For each node, the first of its path.
    firsts: Vec<Option<usize>>,
    /// The nodes that must be visited.
    required: Vec<usize>,
    reason: Vec<Lit>,
}

impl Paths {
    pub fn new(graph: Arc<Graph>) -> Self {
        let nodes = graph.visits.len();
        Self {
            graph,
            chosen: vec![(0, Lit::FALSE); nodes],
            is_entered: vec![false; nodes],
            firsts: vec![None; nodes],
            required: Vec::new(),
            reason: Vec::new(),
        }
    }

    /// Follows the chosen arcs from `first`, until they end or come back.
    fn follow(&mut self, first: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let (graph, mut last) = (&self.graph, first);
        self.reason.clear();
        while self.firsts[last].is_none() {
            self.firsts[last] = Some(first);
            let (next, literal) = self.chosen[last];
            if !domains.is_true(literal) {
                break;
            }
            self.reason.push(literal);
            last = next;
        }
        let is_outside = |node: &usize| self.firsts[*node] != Some(first);
        if self.reason.is_empty() {
            return Ok(());
        } else if last == first {
            for node in (0..graph.visits.len()).filter(is_outside) {
                domains.set(!graph.visits[node], &self.reason)?;
            }
        } else if let Some(outside) = self.required.iter().copied().find(is_outside)
            && let Ok(at) = graph.outgoing[last].binary_search_by_key(&first, |arc| arc.0)
        {
            self.reason.push(graph.visits[outside]);
            domains.set(!graph.outgoing[last][at].1, &self.reason)?;
        }
        Ok(())
    }
}

impl Propagator for Paths {
    fn watched(&self) -> Vec<Var> {
        let arcs = self.graph.arcs.iter().map(|arc| &arc.2);
        arcs.chain(&self.graph.visits).map(|literal| literal.var()).collect()
    }

    fn propagate(&mut self, domains: &mut Domains, changed: &[u32]) -> Result<(), Conflict> {
        for &(from, to, literal) in
            changed.iter().filter_map(|&at| self.graph.arcs.get(at as usize))
        {
            if domains.is_true(literal) {
                self.chosen[from] = (to, literal);
            }
        }
        let nodes = self.chosen.len();
        domains.work += 4 * nodes as u64;
        self.firsts.fill(None);
        self.is_entered.fill(false);
        for &(to, literal) in &self.chosen {
            self.is_entered[to] |= domains.is_true(literal);
        }
        self.required.clear();
        self.required.extend((0..nodes).filter(|&node| domains.is_true(self.graph.visits[node])));
        // Once the open paths are followed from their starts, what is left is on cycles.
        for is_entered in [false, true] {
            for node in 0..nodes {
                if self.is_entered[node] == is_entered && self.firsts[node].is_none() {
                    self.follow(node, domains)?;
                }
            }
        }
        Ok(())
    }
}
