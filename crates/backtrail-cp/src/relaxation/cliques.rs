//! Growing pairs of literals that exclude each other into cliques, of which at most one holds.
//!
//! A relaxation can give each of three such literals a half, but not once it has their clique.

use std::cmp::Reverse;

use foldhash::HashSet;

use crate::Lit;

/// After so many steps, the pairs that remain are left as they are.
const MOST_WORK: usize = 5_000_000;

/// Cliques that cover all of `pairs`. They may lean on `other_pairs`, which need no cover.
pub(super) fn cover(pairs: &[[Lit; 2]], other_pairs: &[[Lit; 2]]) -> Vec<Vec<Lit>> {
    let mut literals: Vec<_> = pairs.iter().chain(other_pairs).flatten().copied().collect();
    literals.sort_unstable();
    literals.dedup();
    let nodes = |pair: &[Lit; 2]| pair.map(|literal| literals.partition_point(|&it| it < literal));
    let mut neighbours = vec![Vec::new(); literals.len()];
    for [one, other] in pairs.iter().chain(other_pairs).map(nodes).filter(|it| it[0] != it[1]) {
        neighbours[one].push(other);
        neighbours[other].push(one);
    }
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }

    let mut graph = Graph { marks: vec![false; literals.len()], neighbours, work: 0 };
    let (mut cliques, mut covered) = (Vec::new(), HashSet::default());
    for [one, other] in pairs.iter().map(nodes) {
        if covered.contains(&(one.min(other), one.max(other))) {
            continue;
        }
        let clique = graph.grow(one, other);
        for (at, &node) in clique.iter().enumerate() {
            covered.extend(clique[..at].iter().map(|&earlier| (earlier, node)));
        }
        graph.work += 4 * clique.len() * clique.len();
        cliques.push(clique.iter().map(|&node| literals[node]).collect());
    }
    cliques
}

struct Graph {
    neighbours: Vec<Vec<usize>>,
    marks: Vec<bool>,
    work: usize,
}

impl Graph {
    /// A clique with these two nodes, ascending. Each further node is the one that leaves most choice.
    fn grow(&mut self, one: usize, other: usize) -> Vec<usize> {
        let mut clique = vec![one, other];
        let mut candidates =
            if self.work < MOST_WORK { self.neighbours[one].clone() } else { Vec::new() };
        let mut last = other;
        loop {
            self.work += 4 * candidates.len();
            candidates.retain(|node| self.neighbours[last].binary_search(node).is_ok());
            let Some(next) = self.best_connected(&candidates) else { break };
            clique.push(next);
            last = next;
        }
        clique.sort_unstable();
        clique
    }

    fn best_connected(&mut self, candidates: &[usize]) -> Option<usize> {
        let Self { neighbours, marks, work } = self;
        let looks: usize = candidates.iter().map(|&node| neighbours[node].len()).sum();
        if *work + looks > MOST_WORK {
            return candidates.first().copied();
        }
        *work += looks;
        candidates.iter().for_each(|&node| marks[node] = true);
        let degree = |node: usize| neighbours[node].iter().filter(|&&it| marks[it]).count();
        let best = candidates.iter().copied().min_by_key(|&node| Reverse(degree(node)));
        candidates.iter().for_each(|&node| marks[node] = false);
        best
    }
}
