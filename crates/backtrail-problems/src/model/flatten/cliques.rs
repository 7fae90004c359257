//! Pairs that differ or do not overlap, gathered into one constraint wherever all pairs of a set do.

use std::cmp::Reverse;
use std::hash::Hash;

use backtrail_cp::{Relation, Sum, Var};
use foldhash::{HashMap, HashSet};

use super::flattener::Flattener;
use super::formula::Formula;

/// The search for cliques may look at so many pairs for each one that it is given.
const LOOKS_PER_EDGE: usize = 200;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Task {
    start: Var,
    length: Sum,
}

impl Flattener<'_> {
    /// Keeps two alternatives for later, if they read `a + d <= b or b + e <= a`.
    pub fn note_tasks_apart(&mut self, alternatives: &[Formula]) -> bool {
        let [Formula::Linear(one, Relation::AtMost), Formula::Linear(other, Relation::AtMost)] =
            alternatives
        else {
            return false;
        };
        let subtracted = |sum: &Sum| {
            let mut negative = sum.terms().iter().filter(|term| term.0 < 0);
            negative.next().filter(|term| term.0 == -1 && negative.next().is_none()).map(|it| it.1)
        };
        let (Some(b), Some(a)) = (subtracted(one), subtracted(other)) else { return false };
        let task = |start: Var, next: Var, sum: &Sum| {
            let length = (sum.clone() - start + next).merged();
            let (low, high) = self.solver.sum_bounds(&length);
            let is_length = low >= 0 && high < 1 << 32 && length.terms().len() <= 1;
            (is_length && sum.terms().contains(&(1, start))).then_some(Task { start, length })
        };
        let (Some(first), Some(second)) = (task(a, b, one), task(b, a, other)) else {
            return false;
        };
        self.patterns.apart.push([first, second]);
        true
    }

    pub fn state_cliques(&mut self) {
        for vars in cover(&std::mem::take(&mut self.patterns.unequal)) {
            if let [one, other] = vars[..] {
                self.solver.linear(one, Relation::Unequal, other);
            } else if !self.should_stop(vars.len()) {
                self.solver.all_different(&vars);
                self.patterns.different.push(vars);
            }
        }
        for tasks in cover(&std::mem::take(&mut self.patterns.apart)) {
            if let [one, other] = &tasks[..] {
                let is_first = self.solver.bool();
                for (condition, early, late) in [(is_first, one, other), (!is_first, other, one)] {
                    let end = early.start + early.length.clone();
                    self.solver.linear_if(condition, end, Relation::AtMost, late.start);
                }
            } else if !self.should_stop(tasks.len()) {
                let starts: Vec<_> = tasks.iter().map(|task| task.start).collect();
                let lengths = tasks.into_iter().map(|task| self.solver.variable_for(task.length));
                let lengths: Vec<_> = lengths.collect();
                self.solver.no_overlap(&starts, &lengths);
            }
        }
    }
}

/// Cliques that have all the edges between them, found greedily. Some are single edges.
fn cover<T: Clone + Eq + Hash>(edges: &[[T; 2]]) -> Vec<Vec<T>> {
    let (mut numbers, mut nodes) = (HashMap::default(), Vec::new());
    let mut neighbours: Vec<Vec<usize>> = Vec::new();
    let (mut all, mut pairs) = (HashSet::default(), Vec::new());
    let edge = |a: usize, b: usize| (a.min(b), a.max(b));
    for ends in edges {
        let [a, b] = ends.each_ref().map(|node| {
            *numbers.entry(node).or_insert_with(|| {
                nodes.push(node);
                neighbours.push(Vec::new());
                nodes.len() - 1
            })
        });
        if all.insert(edge(a, b)) {
            pairs.push((a, b));
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    let (mut uncovered, mut cliques) = (all.clone(), Vec::new());
    let mut looks_left = LOOKS_PER_EDGE * pairs.len();
    for (a, b) in pairs {
        if !uncovered.contains(&edge(a, b)) {
            continue;
        }
        let mut clique = vec![a, b];
        let (fewer, more) = if neighbours[a].len() < neighbours[b].len() { (a, b) } else { (b, a) };
        let mut candidates = if looks_left > 0 { neighbours[fewer].clone() } else { Vec::new() };
        let mut latest = more;
        loop {
            looks_left = looks_left.saturating_sub(candidates.len());
            candidates.retain(|&node| all.contains(&edge(node, latest)));
            // With looks to spare, take the one that keeps the most candidates.
            let is_thorough = candidates.len() <= 32;
            looks_left =
                looks_left.saturating_sub(if is_thorough { candidates.len().pow(2) } else { 0 });
            let merit = |&node: &usize| {
                let others = candidates.iter().filter(|&&it| all.contains(&edge(node, it)));
                let kept = if is_thorough { others.count() } else { 0 };
                (kept, uncovered.contains(&edge(node, a)), Reverse(node))
            };
            let Some(next) = candidates.iter().copied().max_by_key(merit) else { break };
            clique.push(next);
            latest = next;
        }
        for (at, &node) in clique.iter().enumerate() {
            for &earlier in &clique[..at] {
                uncovered.remove(&edge(node, earlier));
            }
        }
        clique.sort_unstable();
        cliques.push(clique.into_iter().map(|node| nodes[node].clone()).collect());
    }
    cliques
}
