//! How soon a set of tasks can be done, kept up to date in logarithmic time: Vilím's Θ-Λ-tree.
//!
//! The leaves are tasks by earliest start. Each has an *energy*, and an *origin* before which none of
//! that can be spent. The *envelope* of a set is the most that any task's origin and the energy from
//! that task on add up to. On one machine these are a length, a start and a bound on the last end.

use super::task::{Bounds, sort};

/// Each origin, and the energy of all tasks together, must be within this.
pub(super) const LARGEST: i64 = 1 << 61;

/// The envelope of no tasks. It stays below every real one, whatever energy is added.
const NOTHING: i64 = i64::MIN;

#[derive(Clone, Copy)]
struct Node {
    energy: i64,
    envelope: i64,
    /// The most that each can be with one optional task.
    optional_energy: i64,
    optional_envelope: i64,
}

const EMPTY: Node =
    Node { energy: 0, envelope: NOTHING, optional_energy: 0, optional_envelope: NOTHING };

#[derive(Clone)]
pub(super) struct ThetaTree {
    /// The root is at 1, and the leaves are the second half.
    nodes: Vec<Node>,
    /// The task at each leaf, and the node of each task.
    tasks: Vec<usize>,
    leaves: Vec<usize>,
}

impl ThetaTree {
    pub fn new(count: usize) -> Self {
        let nodes = vec![EMPTY; 2 * count.next_power_of_two()];
        Self { nodes, tasks: (0..count).collect(), leaves: vec![0; count] }
    }

    /// The work of one change for each task.
    pub fn work(&self) -> u64 {
        self.tasks.len() as u64 * u64::from(self.nodes.len().ilog2())
    }

    /// Empties the set, and orders the leaves for these bounds.
    pub fn reset(&mut self, bounds: &[Bounds]) {
        sort(&mut self.tasks, bounds, |task| task.earliest);
        for (leaf, &task) in (self.nodes.len() / 2..).zip(&self.tasks) {
            self.leaves[task] = leaf;
        }
        self.nodes.fill(EMPTY);
    }

    /// Makes the set all the tasks, of one machine.
    pub fn fill(&mut self, bounds: &[Bounds]) {
        self.reset(bounds);
        for (task, &leaf) in bounds.iter().zip(&self.leaves) {
            self.nodes[leaf] = Node::of(task.earliest, task.length);
        }
        (1..self.nodes.len() / 2).rev().for_each(|node| self.combine(node));
    }

    pub fn insert(&mut self, task: usize, origin: i64, energy: i64) {
        self.change(task, Node::of(origin, energy));
    }

    pub fn make_optional(&mut self, task: usize) {
        self.change(task, Node { energy: 0, envelope: NOTHING, ..self.nodes[self.leaves[task]] });
    }

    pub fn remove(&mut self, task: usize) {
        self.change(task, EMPTY);
    }

    pub fn envelope(&self) -> i64 {
        self.nodes[1].envelope
    }

    /// An optional task with which the envelope passes `limit`. It must not do so without one.
    pub fn optional_past(&self, limit: i64) -> Option<usize> {
        if self.nodes[1].optional_envelope <= limit {
            return None;
        }
        let (mut node, mut is_for_energy) = (1, false);
        while let Some(&[left, right]) = self.nodes.get(2 * node..2 * node + 2) {
            let Node { optional_energy, optional_envelope, .. } = self.nodes[node];
            let is_right = if is_for_energy {
                optional_energy == left.energy + right.optional_energy
            } else if optional_envelope == right.optional_envelope {
                true
            } else {
                is_for_energy = optional_envelope == left.envelope + right.optional_energy;
                is_for_energy
            };
            node = 2 * node + usize::from(is_right);
        }
        Some(self.tasks[node - self.nodes.len() / 2])
    }

    /// Makes `set` the fewest of the last tasks whose envelope passes `limit`, and returns that
    /// envelope. The task that starts first is last.
    pub fn critical(&self, limit: i64, set: &mut Vec<usize>) -> i64 {
        set.clear();
        self.gather(1, limit, &mut 0, set).expect("the envelope passes the limit")
    }

    fn gather(
        &self,
        node: usize,
        limit: i64,
        later: &mut i64,
        set: &mut Vec<usize>,
    ) -> Option<i64> {
        let Node { energy, envelope, .. } = self.nodes[node];
        if envelope == NOTHING {
            return None;
        }
        let Some(leaf) = node.checked_sub(self.nodes.len() / 2) else {
            let right = self.gather(2 * node + 1, limit, later, set);
            return right.or_else(|| self.gather(2 * node, limit, later, set));
        };
        set.push(self.tasks[leaf]);
        let envelope = envelope + *later;
        *later += energy;
        (envelope > limit).then_some(envelope)
    }

    #[inline]
    fn change(&mut self, task: usize, leaf: Node) {
        let mut node = self.leaves[task];
        self.nodes[node] = leaf;
        while node > 1 {
            node /= 2;
            self.combine(node);
        }
    }

    #[inline]
    fn combine(&mut self, node: usize) {
        let (left, right) = (self.nodes[2 * node], self.nodes[2 * node + 1]);
        self.nodes[node] = Node {
            energy: left.energy + right.energy,
            envelope: right.envelope.max(left.envelope + right.energy),
            optional_energy: (left.optional_energy + right.energy)
                .max(left.energy + right.optional_energy),
            optional_envelope: (left.optional_envelope + right.energy)
                .max(left.envelope + right.optional_energy)
                .max(right.optional_envelope),
        };
    }
}

impl Node {
    fn of(origin: i64, energy: i64) -> Self {
        let envelope = origin + energy;
        Self { energy, envelope, optional_energy: energy, optional_envelope: envelope }
    }
}
