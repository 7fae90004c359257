//! Sees, from degrees alone, that frontiers cannot lead to a path through every vertex.
//!
//! A vertex with no edge to spare must use all that it has. That may fill its neighbours, which then
//! lose their other edges, and so on. Most frontiers end that way. This looks at the frontier and the
//! vertices near it, for a whole batch at once.

use std::ops::Range;

use super::key::{FULL, Key};
use super::lanes::{AtLeast, Lanes};
use super::step::Step;
use crate::frontier::network::{FINISHES, STARTS};

/// Where there are more, few edges are forced and looking is dear.
const MOST_EDGES: usize = 400;

/// The frontiers in which an edge can still be used, and those in which it has to be.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Use {
    pub can: Lanes,
    pub must: Lanes,
}

#[derive(Debug, Default)]
struct Vertex {
    /// Its part of [`Forcing::incident`].
    edges: Range<usize>,
    /// The edges that it has already.
    degree: AtLeast,
    may_end: Lanes,
    must_end: Lanes,
}

#[derive(Debug)]
pub(super) struct Forcing {
    /// The vertices in view, starting with the frontier.
    near: Vec<u32>,
    vertices: Vec<Vertex>,
    incident: Vec<usize>,
    /// Starts with the step's own edges, in their order.
    pub edges: Vec<Use>,
}

impl Forcing {
    /// `None` if the step is not worth checking.
    pub fn new<K: Key>(step: &Step<'_, K>) -> Option<Self> {
        let own = step.frontier[0];
        let undecided = |vertex| step.network.links(vertex).iter().filter(|link| link.to >= own);
        let (mut near, mut vertices, mut incident) =
            (step.frontier.clone(), Vec::new(), Vec::new());
        let mut edges = Vec::new();
        while let Some(&vertex) = near.get(vertices.len()) {
            let start = incident.len();
            for link in undecided(vertex) {
                let seen = edges.iter().position(|&edge| edge == (link.to, vertex));
                incident.push(seen.unwrap_or(edges.len()));
                edges.extend(seen.is_none().then_some((vertex, link.to)));
                if edges.len() > MOST_EDGES {
                    return None;
                }
                if vertices.len() < step.frontier.len() && !near.contains(&link.to) {
                    near.push(link.to);
                }
            }
            vertices.push(Vertex { edges: start..incident.len(), ..Vertex::default() });
        }
        Some(Self { near, vertices, incident, edges: vec![Use::default(); edges.len()] })
    }

    /// The frontiers that survive, given those in which each end is `free`.
    #[inline(always)]
    pub fn run<K: Key>(&mut self, step: &Step<'_, K>, keys: &[K], free: [Lanes; 2]) -> Lanes {
        let mut alive = Lanes::first(keys.len());
        self.start(step, keys, free);
        loop {
            let (mut lost, mut ends) = (Lanes::NONE, AtLeast::default());
            for vertex in &mut self.vertices {
                let incident = &self.incident[vertex.edges.clone()];
                let mut most = vertex.degree;
                for &edge in incident {
                    most.add(self.edges[edge].can);
                }
                vertex.must_end = !most.two;
                ends.add(vertex.must_end);
                let is_tight = !most.three & !vertex.may_end | vertex.must_end;

                let mut least = vertex.degree;
                for &edge in incident {
                    let edge = &mut self.edges[edge];
                    edge.must = edge.must | edge.can & is_tight;
                    least.add(edge.must);
                }
                for &edge in incident {
                    let edge = &mut self.edges[edge];
                    let is_lost = edge.can & least.two & !edge.must;
                    (edge.can, lost) = (edge.can & !is_lost, lost | is_lost);
                }
                alive = alive & (most.two | most.one & vertex.may_end) & !least.three;
            }
            if step.free_ends != 0 {
                let both = free[0] & free[1];
                alive = alive & !(ends.three | ends.two & !both);
                let none_to_spare = ends.two | ends.one & !both;
                for vertex in &mut self.vertices {
                    let is_lost = vertex.may_end & none_to_spare & !vertex.must_end;
                    (vertex.may_end, lost) = (vertex.may_end & !is_lost, lost | is_lost);
                }
            }
            if (lost & alive).is_empty() {
                return alive;
            }
        }
    }

    #[inline(always)]
    fn start<K: Key>(&mut self, step: &Step<'_, K>, keys: &[K], free: [Lanes; 2]) {
        let (all, layout) = (Lanes::first(keys.len()), step.layout);
        self.edges.fill(Use { can: all, must: Lanes::NONE });
        for (index, (vertex, &number)) in self.vertices.iter_mut().zip(&self.near).enumerate() {
            let (role, code) = (step.network.roles[number as usize], step.code(number));
            vertex.may_end = free[0].when(role & 1 != 0) | free[1].when(role & 2 != 0);
            vertex.degree = AtLeast::default();
            if index >= step.frontier.len() {
                vertex.degree.one = all.when(role & (STARTS | FINISHES) != 0);
                continue;
            }
            vertex.degree.one = Lanes::of(keys, |key| layout.get(key, code) != code);
            vertex.degree.two = Lanes::of(keys, |key| layout.get(key, code) == FULL);
            for &edge in &self.incident[vertex.edges.clone()] {
                self.edges[edge].can = self.edges[edge].can & !vertex.degree.two;
            }
        }
    }
}
