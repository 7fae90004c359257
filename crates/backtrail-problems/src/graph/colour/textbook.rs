//! Colouring as a course teaches it: give each vertex in turn a colour that no neighbour has.
//!
//! [`Dsatur`](super::Dsatur) gives the same colourings, and takes the most constrained vertex first.

use std::ops::Range;
use std::sync::Arc;

use backtrail::{Label, Objective, Picture, Problem};

use super::colours_in;
use crate::graph::{Graph, Marks};

/// The colourings of a graph with the colours from 0 to `k - 1`.
#[derive(Clone, Debug)]
pub struct Colourings {
    graph: Arc<Graph>,
    k: u32,
    /// Those of the first vertices.
    colours: Vec<u32>,
}

impl Colourings {
    /// The search, with no vertex coloured.
    pub fn new(graph: Arc<Graph>, k: u32) -> Self {
        Self { graph, k, colours: Vec::new() }
    }

    /// A neighbour of the next vertex that has this colour.
    fn neighbour_with(&self, colour: u32) -> Option<u32> {
        let vertex = self.colours.len() as u32;
        let around = self.graph.neighbours(vertex).iter().chain(self.graph.predecessors(vertex));
        around.copied().find(|&neighbour| self.colours.get(neighbour as usize) == Some(&colour))
    }
}

impl Problem for Colourings {
    type Choice = u32;
    type Choices = Range<u32>;
    type Solution = Vec<u32>;

    fn choices(&self) -> Range<u32> {
        if self.is_solution() { 0..0 } else { 0..self.k }
    }

    fn is_valid(&self, colour: u32) -> bool {
        self.neighbour_with(colour).is_none()
    }

    fn make(&mut self, colour: u32) {
        self.colours.push(colour);
    }

    fn undo(&mut self, _: u32) {
        self.colours.pop();
    }

    fn is_solution(&self) -> bool {
        self.colours.len() == self.graph.len()
    }

    fn solution(&self) -> Vec<u32> {
        self.colours.clone()
    }

    fn label(&self, colour: u32) -> Option<Label> {
        let label = self.graph.colour_label(self.colours.len() as u32, colour);
        let Some(neighbour) = self.neighbour_with(colour) else { return Some(label) };
        let reason = format!("its neighbour {} has that colour", self.graph.name(neighbour));
        Some(label.because(reason).blaming((0, neighbour as usize)))
    }

    fn picture(&self) -> Option<Picture> {
        self.graph.picture(Marks::Colours(&self.colours))
    }
}

impl Objective for Colourings {
    type Cost = u32;

    fn cost(&self) -> u32 {
        colours_in(&self.colours)
    }

    fn bound(&self) -> Option<u32> {
        Some(self.cost())
    }
}
