//! Hamiltonian cycles and paths as a course teaches them: extend a path by each neighbour that is not
//! on it, until it holds every vertex.
//!
//! [`Listing`](super::Listing) gives the same solutions in another order, and sees dead ends early.

use std::sync::Arc;

use backtrail::{Label, Picture, Problem};

use super::Ends;
use crate::graph::{Graph, Marks};

/// The cycles or paths through every vertex.
#[derive(Clone, Debug)]
pub struct Hamiltonian {
    graph: Arc<Graph>,
    ends: Ends,
    path: Vec<u32>,
    visited: Vec<bool>,
}

impl Hamiltonian {
    /// The search, before it has picked a first vertex.
    pub fn new(graph: Arc<Graph>, ends: Ends) -> Self {
        Self { visited: vec![false; graph.len()], graph, ends, path: Vec::new() }
    }

    /// Of two directions that are the same solution, only one counts.
    fn is_backwards(&self) -> bool {
        let first = match self.ends {
            _ if self.graph.is_directed() => return false,
            Ends::Cycle => self.path.get(1),
            Ends::Path { from: None, to: None } => self.path.first(),
            Ends::Path { .. } => return false,
        };
        first > self.path.last()
    }
}

impl Problem for Hamiltonian {
    type Choice = u32;
    type Choices = Vec<u32>;
    type Solution = Vec<u32>;

    fn choices(&self) -> Vec<u32> {
        let vertices = 0..self.graph.len() as u32;
        match (self.path.last(), self.ends) {
            (Some(&here), _) => self.graph.neighbours(here).to_vec(),
            (None, Ends::Cycle) => vertices.take(1).collect(),
            (None, Ends::Path { from: Some(from), .. }) => vec![from],
            (None, Ends::Path { from: None, .. }) => vertices.collect(),
        }
    }

    fn is_valid(&self, next: u32) -> bool {
        !self.visited[next as usize]
    }

    fn make(&mut self, next: u32) {
        self.path.push(next);
        self.visited[next as usize] = true;
    }

    fn undo(&mut self, next: u32) {
        self.path.pop();
        self.visited[next as usize] = false;
    }

    fn is_solution(&self) -> bool {
        self.path.len() == self.graph.len()
            && self.ends.is_met_by(&self.graph, &self.path)
            && !self.is_backwards()
    }

    fn solution(&self) -> Vec<u32> {
        self.path.clone()
    }

    fn label(&self, next: u32) -> Option<Label> {
        let label = self.graph.step_label(next, self.visited[next as usize]);
        let is_last = self.is_valid(next) && self.path.len() + 1 == self.graph.len();
        let reason = "the path ends in the wrong place, or counts only in its other direction";
        Some(if is_last { label.because(reason) } else { label })
    }

    fn picture(&self) -> Option<Picture> {
        let path = &self.path;
        self.graph.picture(if self.is_solution() {
            self.ends.marks(path)
        } else {
            Marks::Path(path)
        })
    }
}
