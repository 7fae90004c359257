//! Cycles as a course teaches them: from each vertex, follow every path through higher vertices, and
//! see whether an edge leads back.

use std::sync::Arc;

use backtrail::{Label, Picture, Problem};

use crate::graph::{Graph, Marks};

/// The cycles that visit no vertex twice. Each starts at its lowest vertex.
#[derive(Clone, Debug)]
pub struct Cycles {
    graph: Arc<Graph>,
    max_length: usize,
    path: Vec<u32>,
    is_visited: Vec<bool>,
}

impl Cycles {
    /// The search for cycles of up to `max_length` edges, before its first vertex.
    pub fn new(graph: Arc<Graph>, max_length: Option<usize>) -> Self {
        let (max_length, is_visited) = (max_length.unwrap_or(usize::MAX), vec![false; graph.len()]);
        Self { graph, max_length, path: Vec::new(), is_visited }
    }
}

impl Problem for Cycles {
    type Choice = u32;
    type Choices = Vec<u32>;
    type Solution = Vec<u32>;

    fn choices(&self) -> Vec<u32> {
        match self.path.last() {
            _ if self.path.len() == self.max_length => Vec::new(),
            None => (0..self.graph.len() as u32).collect(),
            Some(&here) => self.graph.neighbours(here).to_vec(),
        }
    }

    fn is_valid(&self, next: u32) -> bool {
        !self.is_visited[next as usize] && self.path.first().is_none_or(|&first| first < next)
    }

    fn make(&mut self, next: u32) {
        self.path.push(next);
        self.is_visited[next as usize] = true;
    }

    fn undo(&mut self, next: u32) {
        self.path.pop();
        self.is_visited[next as usize] = false;
    }

    fn is_solution(&self) -> bool {
        match self.path[..] {
            [] => false,
            [only] => self.graph.weight(only, only).is_some(),
            [first, .., last] if self.graph.is_directed() => self.graph.has_edge(last, first),
            // Of a cycle's two directions, one is kept. An edge there and back is neither.
            [first, .., last] => self.path[1] < last && self.graph.has_edge(last, first),
        }
    }

    fn solution(&self) -> Vec<u32> {
        self.path.clone()
    }

    fn label(&self, next: u32) -> Option<Label> {
        let label = self.graph.step_label(next, self.is_visited[next as usize]);
        Some(match self.path.first() {
            Some(&first) if next < first => {
                label.because("it comes before the start, so its cycles are listed already")
            }
            _ => label,
        })
    }

    fn picture(&self) -> Option<Picture> {
        let marks = if self.is_solution() { Marks::Cycle } else { Marks::Path };
        self.graph.picture(marks(&self.path))
    }
}

impl AsRef<[u32]> for Cycles {
    fn as_ref(&self) -> &[u32] {
        &self.path
    }
}
