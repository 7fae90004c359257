//! Paths, cycles, colourings and cliques of any graph.

pub mod cliques;
pub mod colour;
pub mod count;
pub mod cycles;
pub mod hamilton;
pub mod paths;
pub mod print;
pub mod read;
pub mod routes;

mod builder;
mod decompose;
mod view;

pub use builder::Builder;
pub use view::Marks;

use std::sync::OnceLock;

use backtrail::Picture;
use sha2::{Digest, Sha256};

use crate::Error;
use crate::text::{composed, excerpt};

/// A graph whose vertices are numbered from 0, in the order in which they were first named.
///
/// It has no repeated edges. Its self-loops are kept apart, since only cycles have a use for them.
#[derive(Clone, Debug)]
pub struct Graph {
    names: Vec<Box<str>>,
    out: Adjacency,
    /// The same edges by where they end, if they have a direction.
    into: Option<Adjacency>,
    /// Ascending by vertex, each with its weight.
    loops: Vec<(u32, f64)>,
    is_weighted: bool,
    /// Its picture with nothing marked, laid out when first needed.
    backdrop: OnceLock<Option<Picture>>,
}

/// The neighbours of each vertex, ascending, end to end.
#[derive(Clone, Debug)]
struct Adjacency {
    starts: Vec<usize>,
    neighbours: Vec<u32>,
    /// One for each neighbour, or none at all.
    weights: Vec<f64>,
}

impl Graph {
    /// The number of its vertices.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether it has no vertex.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The number of its edges, without the self-loops.
    pub fn edge_count(&self) -> usize {
        self.out.neighbours.len() / if self.is_directed() { 1 } else { 2 }
    }

    /// Whether its edges lead one way.
    pub fn is_directed(&self) -> bool {
        self.into.is_some()
    }

    /// Whether its edges were given weights.
    pub fn is_weighted(&self) -> bool {
        self.is_weighted
    }

    /// What the input calls a vertex.
    pub fn name(&self, vertex: u32) -> &str {
        &self.names[vertex as usize]
    }

    /// The vertex that has this name. The error offers the nearest name.
    pub fn vertex(&self, name: &str) -> Result<u32, Error> {
        let names = || self.names.iter().zip(0..);
        let normal = |name: &str| composed(name).unwrap_or_else(|| name.to_owned());
        let wanted = normal(name);
        let exact = names().find(|(known, _)| ***known == *name);
        if let Some((_, vertex)) = exact.or_else(|| names().find(|it| normal(it.0) == wanted)) {
            return Ok(vertex);
        }
        let short = |name: &str| name.chars().take(40).collect::<String>().to_lowercase();
        let wanted = short(name);
        let distance = |known: &&str| strsim::osa_distance(&wanted, &short(known));
        let error = Error::new(format!("the graph has no vertex {}", excerpt(name)));
        Err(match self.names.iter().map(|known| &**known).min_by_key(distance) {
            Some(nearest) => error.with_advice(&format!("the nearest is {}", excerpt(nearest))),
            None => error,
        })
    }

    /// The vertices that an edge leads to from this one, ascending.
    #[inline]
    pub fn neighbours(&self, vertex: u32) -> &[u32] {
        self.out.of(vertex)
    }

    /// The vertices from which an edge leads to this one, ascending.
    #[inline]
    pub fn predecessors(&self, vertex: u32) -> &[u32] {
        self.into.as_ref().unwrap_or(&self.out).of(vertex)
    }

    /// Whether an edge leads from one vertex to another.
    #[inline]
    pub fn has_edge(&self, from: u32, to: u32) -> bool {
        self.neighbours(from).binary_search(&to).is_ok()
    }

    /// The weight of an edge or a self-loop, if it is there. Without weights, it is 1.
    pub fn weight(&self, from: u32, to: u32) -> Option<f64> {
        if from == to {
            let at = self.loops.binary_search_by_key(&from, |&(vertex, _)| vertex).ok()?;
            return Some(self.loops[at].1);
        }
        let at = self.out.starts[from as usize] + self.neighbours(from).binary_search(&to).ok()?;
        Some(self.out.weights.get(at).copied().unwrap_or(1.0))
    }

    /// The vertices that have an edge to themselves, ascending.
    pub fn loops(&self) -> impl ExactSizeIterator<Item = u32> {
        self.loops.iter().map(|&(vertex, _)| vertex)
    }

    /// The warning for a question that ignores self-loops, if there are any.
    pub fn loop_note(&self) -> Option<Error> {
        let name = self.name(self.loops().next()?);
        Some(Error::new(match self.loops.len() {
            1 => format!("the self-loop at {name:?} is ignored"),
            loops => format!("{loops} self-loops are ignored, such as that at {name:?}"),
        }))
    }

    /// Each edge once, without the self-loops. One with no direction starts at its lower vertex.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        let from = |from| self.neighbours(from).iter().map(move |&to| (from, to));
        (0..self.len() as u32).flat_map(from).filter(|(from, to)| self.is_directed() || from < to)
    }

    /// A short text that differs between graphs, for a [`Checkpoint`](backtrail::Checkpoint).
    pub fn identity(&self) -> String {
        let mut hash = Sha256::new();
        hash.update([u8::from(self.is_directed()), u8::from(self.is_weighted)]);
        for (name, vertex) in self.names.iter().zip(0..) {
            let neighbours = self.neighbours(vertex);
            hash.update((name.len() as u64).to_le_bytes());
            hash.update(name.as_bytes());
            hash.update((neighbours.len() as u64).to_le_bytes());
            neighbours.iter().for_each(|neighbour| hash.update(neighbour.to_le_bytes()));
        }
        self.out.weights.iter().for_each(|weight| hash.update(weight.to_le_bytes()));
        for (vertex, weight) in &self.loops {
            hash.update(vertex.to_le_bytes());
            hash.update(weight.to_le_bytes());
        }
        let hash: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        format!("vertices={} edges={} sha256={hash}", self.len(), self.edge_count())
    }
}

impl Adjacency {
    #[inline]
    fn of(&self, vertex: u32) -> &[u32] {
        &self.neighbours[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }
}
