//! Cliques as a course teaches them: add a vertex that is joined to all those chosen so far.
//!
//! [`super::Maximal`] and [`super::Largest`] answer the same questions on bitsets.

use std::cmp::Reverse;
use std::sync::Arc;

use backtrail::{Label, Objective, Picture, Problem};

use crate::graph::{Graph, Marks};

/// The maximal cliques of a graph, each with its vertices ascending. The best is a largest.
#[derive(Clone, Debug)]
pub struct Cliques {
    graph: Arc<Graph>,
    clique: Vec<u32>,
}

impl Cliques {
    /// The search, which starts with no vertex.
    pub fn new(graph: Arc<Graph>) -> Self {
        Self { graph, clique: Vec::new() }
    }

    /// The vertices that are joined to all of the clique.
    fn extensions(&self) -> impl Iterator<Item = u32> {
        let are_joined = |a, b| self.graph.has_edge(a, b) || self.graph.has_edge(b, a);
        let extends = move |&vertex: &u32| self.clique.iter().all(|&it| are_joined(it, vertex));
        (0..self.graph.len() as u32).filter(extends)
    }
}

impl Problem for Cliques {
    type Choice = u32;
    type Choices = Vec<u32>;
    type Solution = Vec<u32>;

    /// Vertices are added in ascending order, so that each clique is built once.
    fn choices(&self) -> Vec<u32> {
        self.extensions().filter(|vertex| self.clique.last() < Some(vertex)).collect()
    }

    fn make(&mut self, vertex: u32) {
        self.clique.push(vertex);
    }

    fn undo(&mut self, _: u32) {
        self.clique.pop();
    }

    fn is_solution(&self) -> bool {
        !self.clique.is_empty() && self.extensions().next().is_none()
    }

    fn solution(&self) -> Vec<u32> {
        self.clique.clone()
    }

    fn label(&self, vertex: u32) -> Option<Label> {
        Some(self.graph.label(vertex))
    }

    fn picture(&self) -> Option<Picture> {
        self.graph.picture(Marks::Clique(&self.clique))
    }
}

impl Objective for Cliques {
    type Cost = Reverse<usize>;

    fn cost(&self) -> Reverse<usize> {
        Reverse(self.clique.len())
    }

    fn bound(&self) -> Option<Reverse<usize>> {
        Some(Reverse(self.clique.len() + self.choices().len()))
    }
}
