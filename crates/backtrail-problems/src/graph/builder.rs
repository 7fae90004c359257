//! Making a graph from its vertices and edges.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{Adjacency, Graph};

type Edge = (u32, u32, f64);

/// Takes vertices and edges in any order. A repeated edge counts once, with its last weight.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    names: Vec<Box<str>>,
    /// The vertex of each name that is a small number. In a large graph, a look-up costs what its
    /// cache misses cost, and this has the fewest.
    by_number: Vec<Option<u32>>,
    /// The vertex of each other name. A short key is held inline, for the same reason.
    by_name: HashMap<SmallVec<[u8; 16]>, u32>,
    edges: Vec<Edge>,
    is_weighted: bool,
}

impl Builder {
    /// The number of the vertex with this name, which is added if it is new.
    pub fn vertex(&mut self, name: &str) -> u32 {
        let next = self.names.len() as u32;
        let vertex = if let Some(number) = small_number(name) {
            self.by_number.resize(self.by_number.len().max(number + 1), None);
            *self.by_number[number].get_or_insert(next)
        } else if let Some(&vertex) = self.by_name.get(name.as_bytes()) {
            vertex
        } else {
            self.by_name.insert(name.as_bytes().into(), next);
            next
        };
        if vertex == next {
            self.names.push(name.into());
        }
        vertex
    }

    /// Adds an edge between two vertices that [`vertex`](Self::vertex) has given. One with no
    /// weight weighs 1.
    pub fn edge(&mut self, from: u32, to: u32, weight: Option<f64>) {
        self.is_weighted |= weight.is_some();
        self.edges.push((from, to, weight.unwrap_or(1.0)));
    }

    /// The graph, whose edges lead one way or both.
    pub fn build(self, is_directed: bool) -> Graph {
        self.build_named(None, is_directed).0
    }

    /// The graph, perhaps with other names, and the edges whose weight a different one replaced.
    pub(super) fn build_named(
        self,
        other_names: Option<Vec<Box<str>>>,
        is_directed: bool,
    ) -> (Graph, Vec<Edge>) {
        let Self { names, mut edges, is_weighted, .. } = self;
        let names = other_names.unwrap_or(names);
        if !is_directed {
            edges.iter_mut().for_each(|it| (it.0, it.1) = (it.0.min(it.1), it.0.max(it.1)));
        }
        edges.reverse();
        edges.sort_by_key(|&(from, to, _)| u64::from(from) << 32 | u64::from(to));
        let mut replaced = Vec::new();
        edges.dedup_by(|earlier, last| {
            let is_repeat = (earlier.0, earlier.1) == (last.0, last.1);
            if is_repeat && earlier.2 != last.2 {
                replaced.push(*earlier);
            }
            is_repeat
        });
        let loops = edges.extract_if(.., |it| it.0 == it.1).map(|it| (it.0, it.2)).collect();

        let forward = || edges.iter().copied();
        let backward = || forward().map(|(from, to, weight)| (to, from, weight));
        let count = names.len();
        let (out, into) = if is_directed {
            let into = Adjacency::new(count, backward(), false);
            (Adjacency::new(count, forward(), is_weighted), Some(into))
        } else {
            (Adjacency::new(count, backward().chain(forward()), is_weighted), None)
        };
        (Graph { names, out, into, loops, is_weighted, backdrop: Default::default() }, replaced)
    }
}

/// The number below a million that a name is. `07` and `+7` are other names than `7`.
fn small_number(name: &str) -> Option<usize> {
    let is_plain = name.len() <= 6 && matches!(name.as_bytes(), [b'0'] | [b'1'..=b'9', ..]);
    if is_plain { name.parse().ok() } else { None }
}

impl Graph {
    /// A graph whose vertices are named by their numbers, from 0 to `len - 1`.
    pub fn numbered(
        len: u32,
        edges: impl IntoIterator<Item = (u32, u32)>,
        is_directed: bool,
    ) -> Self {
        let mut builder = Builder::default();
        for vertex in 0..len {
            builder.vertex(&vertex.to_string());
        }
        for (from, to) in edges {
            builder.edge(from, to, None);
        }
        builder.build(is_directed)
    }
}

impl Adjacency {
    /// The edges from each vertex must come ascending.
    fn new(count: usize, edges: impl Iterator<Item = Edge> + Clone, keeps_weights: bool) -> Self {
        let mut starts = vec![0; count + 1];
        for (from, ..) in edges.clone() {
            starts[from as usize + 1] += 1;
        }
        for vertex in 0..count {
            starts[vertex + 1] += starts[vertex];
        }
        let (mut next, mut neighbours) = (starts.clone(), vec![0; starts[count]]);
        let mut weights = vec![0.0; if keeps_weights { starts[count] } else { 0 }];
        for (from, to, weight) in edges {
            let at = next[from as usize];
            next[from as usize] += 1;
            neighbours[at] = to;
            if keeps_weights {
                weights[at] = weight;
            }
        }
        Self { starts, neighbours, weights }
    }
}
