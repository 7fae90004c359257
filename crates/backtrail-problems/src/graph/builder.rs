//! Making a graph from its vertices and edges.

use foldhash::HashMap;

use super::{Adjacency, Graph};

type Edge = (u32, u32, f64);

/// Takes vertices and edges in any order. A repeated edge counts once, with its last weight.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    numbers: HashMap<Box<str>, u32>,
    edges: Vec<Edge>,
    is_weighted: bool,
}

impl Builder {
    /// The number of the vertex with this name, which is added if it is new.
    pub fn vertex(&mut self, name: &str) -> u32 {
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        let number = self.numbers.len() as u32;
        self.numbers.insert(name.into(), number);
        number
    }

    /// Adds an edge between two vertices that [`vertex`](Self::vertex) has given. One with no
    /// weight weighs 1.
    pub fn edge(&mut self, from: u32, to: u32, weight: Option<f64>) {
        self.is_weighted |= weight.is_some();
        self.edges.push((from, to, weight.unwrap_or(1.0)));
    }

    /// The graph, whose edges lead one way or both.
    pub fn build(mut self, is_directed: bool) -> Graph {
        let names = self.take_names();
        self.build_named(names, is_directed).0
    }

    /// The names so far, by number. The builder forgets them.
    pub(super) fn take_names(&mut self) -> Vec<Box<str>> {
        let mut names = vec![Box::default(); self.numbers.len()];
        for (name, number) in std::mem::take(&mut self.numbers) {
            names[number as usize] = name;
        }
        names
    }

    /// The graph with these names, and the edges whose weight a different one has replaced.
    pub(super) fn build_named(self, names: Vec<Box<str>>, is_directed: bool) -> (Graph, Vec<Edge>) {
        let Self { mut edges, is_weighted, .. } = self;
        if !is_directed {
            edges.iter_mut().for_each(|it| (it.0, it.1) = (it.0.min(it.1), it.0.max(it.1)));
        }
        edges.reverse();
        edges.sort_by_key(|&(from, to, _)| (from, to));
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
