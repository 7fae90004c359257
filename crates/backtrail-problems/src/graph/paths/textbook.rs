//! Paths as a course teaches them: step to each neighbour in turn, unless it is on the path already.

use std::sync::Arc;

use backtrail::{Label, Picture, Problem};

use crate::graph::{Graph, Marks};

/// The paths between two vertices that visit no vertex twice.
#[derive(Clone, Debug)]
pub struct Paths {
    graph: Arc<Graph>,
    to: u32,
    max_length: usize,
    path: Vec<u32>,
    is_visited: Vec<bool>,
}

impl Paths {
    /// The search for paths of up to `max_length` edges, standing on `from`.
    pub fn new(graph: Arc<Graph>, from: u32, to: u32, max_length: Option<usize>) -> Self {
        let mut is_visited = vec![false; graph.len()];
        is_visited[from as usize] = true;
        let max_length = max_length.unwrap_or(usize::MAX);
        Self { graph, to, max_length, path: vec![from], is_visited }
    }

    fn here(&self) -> u32 {
        self.path[self.path.len() - 1]
    }
}

impl Problem for Paths {
    type Choice = u32;
    type Choices = Vec<u32>;
    type Solution = Vec<u32>;

    fn choices(&self) -> Vec<u32> {
        if self.is_solution() || self.path.len() > self.max_length {
            return Vec::new();
        }
        self.graph.neighbours(self.here()).to_vec()
    }

    fn is_valid(&self, next: u32) -> bool {
        !self.is_visited[next as usize]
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
        self.here() == self.to
    }

    fn solution(&self) -> Vec<u32> {
        self.path.clone()
    }

    fn label(&self, next: u32) -> Option<Label> {
        Some(self.graph.step_label(next, self.is_visited[next as usize]))
    }

    fn picture(&self) -> Option<Picture> {
        self.graph.picture(Marks::Path(&self.path))
    }
}

impl AsRef<[u32]> for Paths {
    fn as_ref(&self) -> &[u32] {
        &self.path
    }
}
