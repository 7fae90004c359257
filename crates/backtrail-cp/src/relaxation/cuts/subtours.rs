//! Cuts against subtours: a circuit uses fewer arcs within a set of nodes than the set has nodes.
//!
//! Each node has one arc in and one out, so a set breaks that just if the arcs across its border, in
//! both directions, add up to less than 2. Such sets are found as minimum cuts. (Stoer and Wagner,
//! "A simple min-cut algorithm", 1997.)

use crate::Lit;
use crate::engine::Domains;
use crate::relaxation::program::Program;
use crate::relaxation::row::{Expression, Row};

/// A border that is lighter than 2 by less is not worth a row.
const LEAST_SHORTFALL: f64 = 0.02;

#[derive(Clone)]
pub(super) struct Circuit {
    nodes: usize,
    arcs: Vec<(usize, usize, Lit)>,
}

impl Circuit {
    pub fn new(arcs: &[(usize, usize, Lit)]) -> Self {
        let nodes = arcs.iter().map(|&(from, to, _)| from.max(to) + 1).max().unwrap_or(0);
        Self { nodes, arcs: arcs.to_vec() }
    }

    /// Rows for sets of nodes that the solution leaves too little.
    pub fn cuts(&mut self, program: &Program, domains: &mut Domains) -> Vec<Row> {
        self.arcs.retain(|arc| !domains.is_true_at_root(!arc.2));
        let mut edges = Vec::new();
        for &(from, to, literal) in self.arcs.iter().filter(|arc| !domains.is_false(arc.2)) {
            let share = if domains.is_true(literal) { 1.0 } else { share_of(literal, program) };
            edges.extend((share > 1e-6).then_some((from.min(to), from.max(to), share)));
        }
        let mut graph = Graph::shrunk(self.nodes, edges);
        domains.work += (2 * self.arcs.len() + 30 * self.nodes) as u64;
        let sets = graph.light_sets(&mut domains.work);
        domains.work += (4 * self.arcs.len() * sets.len()) as u64;
        sets.iter().filter_map(|set| self.cut(set, program, domains)).collect()
    }

    /// The row for `set` or for the other nodes, whichever is shorter.
    fn cut(&self, set: &[usize], program: &Program, domains: &Domains) -> Option<Row> {
        let is_small = 2 * set.len() <= self.nodes;
        let mut is_inside = vec![!is_small; self.nodes];
        set.iter().for_each(|&node| is_inside[node] = is_small);
        let size = set.len().min(self.nodes - set.len());
        let mut sum = Expression::constant(1 - size as i64);
        for &(_, _, literal) in self.arcs.iter().filter(|arc| is_inside[arc.0] && is_inside[arc.1])
        {
            if domains.is_true_at_root(literal) {
                sum.constant += 1;
            } else if program.simplex.live.binary_search(&literal.var().number()).is_ok() {
                // Leaving out an arc only makes the row weaker.
                sum.add_literal(1, literal, &program.columns);
            }
        }
        Row::not_positive(sum, &program.columns)
    }
}

/// How far the solution makes true an open literal on a variable with two values.
fn share_of(literal: Lit, program: &Program) -> f64 {
    let (var, value) = (literal.var(), program.values[literal.var().number()]);
    if var.is_negated() { 1.0 - value } else { value }
}

/// Groups of nodes, and the weight between each two.
struct Graph {
    groups: Vec<Vec<usize>>,
    weights: Vec<Vec<f64>>,
}

impl Graph {
    /// Nodes that are joined by a whole edge form a group, since a lightest border need not part them.
    fn shrunk(nodes: usize, mut edges: Vec<(usize, usize, f64)>) -> Self {
        edges.sort_by_key(|&(one, other, _)| (one, other));
        edges.dedup_by(|next, kept| {
            let is_same = (next.0, next.1) == (kept.0, kept.1);
            kept.2 += if is_same { next.2 } else { 0.0 };
            is_same
        });
        let mut groups: Vec<_> = (0..nodes).map(|node| vec![node]).collect();
        let mut group_of: Vec<_> = (0..nodes).collect();
        for &(one, other, _) in edges.iter().filter(|edge| edge.2 > 1.0 - 1e-6) {
            let (moved, target) = (std::mem::take(&mut groups[group_of[other]]), group_of[one]);
            moved.iter().for_each(|&node| group_of[node] = target);
            groups[target].extend(moved);
        }
        groups.retain(|group| !group.is_empty());
        for (place, group) in groups.iter().enumerate() {
            group.iter().for_each(|&node| group_of[node] = place);
        }
        let mut weights = vec![vec![0.0; groups.len()]; groups.len()];
        for (one, other, weight) in edges {
            if group_of[one] != group_of[other] {
                weights[group_of[one]][group_of[other]] += weight;
                weights[group_of[other]][group_of[one]] += weight;
            }
        }
        Self { groups, weights }
    }

    /// The groups with light borders, among the first ones and those that merging makes.
    fn light_sets(&mut self, work: &mut u64) -> Vec<Vec<usize>> {
        let mut left: Vec<_> = (0..self.groups.len()).collect();
        let (mut sets, mut new) = (Vec::new(), left.clone());
        while left.len() > 1 {
            for &group in new.iter().take(if left.len() == 2 { 1 } else { usize::MAX }) {
                let border =
                    left.iter().filter(|&&it| it != group).map(|&it| self.weights[group][it]);
                if border.sum::<f64>() < 2.0 - LEAST_SHORTFALL {
                    sets.push(self.groups[group].clone());
                }
            }
            let (kept, last) = self.last_two(&left);
            *work += (left.len() * left.len()) as u64 / 2;
            left.retain(|&group| group != last);
            for &other in &left {
                self.weights[kept][other] += self.weights[last][other];
                self.weights[other][kept] = self.weights[kept][other];
            }
            let moved = std::mem::take(&mut self.groups[last]);
            self.groups[kept].extend(moved);
            new = vec![kept];
        }
        sets
    }

    /// Takes the groups one by one, each time that most tightly joined to those taken, and returns
    /// the last two. No border between them is lighter than that of the last alone.
    fn last_two(&self, groups: &[usize]) -> (usize, usize) {
        let mut waiting: Vec<_> = groups[1..].iter().map(|&group| (group, 0.0)).collect();
        let (mut before, mut last) = (groups[0], groups[0]);
        while !waiting.is_empty() {
            let mut best = 0;
            for at in 0..waiting.len() {
                waiting[at].1 += self.weights[last][waiting[at].0];
                best = if waiting[at].1 > waiting[best].1 { at } else { best };
            }
            (before, last) = (last, waiting.swap_remove(best).0);
        }
        (before, last)
    }
}
