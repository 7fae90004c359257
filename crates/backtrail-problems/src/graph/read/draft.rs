//! A graph while it is read, and the checks that all formats share.

use foldhash::HashSet;

use super::Options;
use crate::Error;
use crate::graph::{Builder, Graph};
use crate::table::Note;
use crate::text::excerpt;

/// A few bytes can declare any number of vertices, and each takes memory.
const MOST_VERTICES: usize = 10_000_000;

/// graph6 and DOT can give far more edges than they have bytes.
const MOST_EDGES: usize = 50_000_000;

const MOST_NOTES: usize = 10;

pub(super) struct Draft<'a> {
    pub options: &'a Options,
    /// Whether the file says that it, or one of its edges, is directed.
    pub is_directed: bool,
    /// The number of edges that the file declares, and the line where it does.
    pub declared_edges: Option<(usize, usize)>,
    builder: Builder,
    /// The names of all vertices, where they are not those that the edges use.
    names: Option<Vec<Box<str>>>,
    /// The way back of each undirected edge, in case others are directed.
    reverses: Vec<(u32, u32, Option<f64>)>,
    vertices: usize,
    edges: usize,
    weights: usize,
    notes: Vec<Note>,
}

impl<'a> Draft<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            is_directed: false,
            declared_edges: None,
            builder: Builder::default(),
            names: None,
            reverses: Vec::new(),
            vertices: 0,
            edges: 0,
            weights: 0,
            notes: Vec::new(),
        }
    }

    pub fn vertex(&mut self, name: &str) -> u32 {
        let vertex = self.builder.vertex(name);
        self.vertices = self.vertices.max(vertex as usize + 1);
        vertex
    }

    pub fn vertex_count(&self) -> usize {
        self.vertices
    }

    pub fn edge_count(&self) -> usize {
        self.edges
    }

    /// Names the vertices by counting from `first`, for a format whose edges use numbers.
    pub fn number_vertices(&mut self, count: usize, first: usize) {
        self.names = Some((first..first + count).map(|name| name.to_string().into()).collect());
    }

    /// igraph numbers the vertices of its files, and keeps their names in an attribute.
    pub fn restore_igraph_names(&mut self, text: &str, mut names: Vec<(u32, Box<str>)>) {
        let is_igraph =
            text.lines().take(10).any(|line| line.contains("Created") && line.contains("igraph"));
        if !is_igraph || names.is_empty() {
            return;
        }
        names.sort_by_key(|&(vertex, _)| vertex);
        let distinct = names.iter().map(|(_, name)| name).collect::<HashSet<_>>().len();
        let is_each_named = names.iter().map(|&(vertex, _)| vertex as usize).eq(0..self.vertices);
        if is_each_named && distinct == names.len() {
            self.names = Some(names.into_iter().map(|(_, name)| name).collect());
        } else {
            self.note(Note::new("the vertices go by their ids, as not each has a name of its own"));
        }
    }

    /// Adds an edge that is directed if the graph is.
    pub fn edge(&mut self, from: u32, to: u32, weight: Option<f64>) {
        self.edges += 1;
        self.weights += usize::from(weight.is_some());
        self.builder.edge(from, to, weight);
    }

    /// Adds an edge of a format that can mix directed edges with undirected ones.
    pub fn mixed_edge(&mut self, from: u32, to: u32, weight: Option<f64>, is_directed: bool) {
        self.edge(from, to, weight);
        self.is_directed |= is_directed;
        if !is_directed {
            self.reverses.push((to, from, weight));
        }
    }

    pub fn check_room(&self, more_edges: usize) -> Result<(), Error> {
        if self.edges.saturating_add(more_edges) > MOST_EDGES {
            return Err(Error::new(format!("the graph has more than {MOST_EDGES} edges")));
        }
        Ok(())
    }

    /// Whether the column or attribute of this name holds the weights.
    pub fn is_weight(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case(self.options.weight.as_deref().unwrap_or("weight"))
    }

    pub fn note(&mut self, note: Note) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push(note);
        } else if self.notes.len() == MOST_NOTES {
            self.notes.push(Note::new("more warnings like these were left out"));
        }
    }

    pub fn finish(self) -> Result<(Graph, Vec<Note>), Error> {
        let Self { options, mut builder, edges, weights, mut notes, .. } = self;
        if let Some(name) = options.weight.as_ref().filter(|_| weights == 0 && edges > 0) {
            return Err(Error::new(format!("no edge has a weight called {}", excerpt(name))));
        }
        if weights > 0 && weights < edges {
            let lacking = edges - weights;
            notes.push(Note::new(format!("edges with no weight weigh 1: {lacking} of {edges}")));
        }
        let is_directed = options.is_directed.unwrap_or(self.is_directed);
        if is_directed && self.is_directed {
            for (from, to, weight) in self.reverses {
                builder.edge(from, to, weight);
            }
        }
        let (graph, replaced) = builder.build_named(self.names, is_directed);
        if let Some((declared, line)) = self.declared_edges {
            // Some files list each edge both ways, and count it once.
            let distinct = graph.edge_count() + graph.loops().len();
            if edges != declared && distinct != declared {
                return Err(wrong_count("edges", declared, edges).at(line));
            }
        }
        notes.extend(conflict(&graph, &replaced));
        if graph.is_empty() {
            notes.push(Note::new("the graph has no vertices"));
        }
        Ok((graph, notes))
    }
}

fn conflict(graph: &Graph, replaced: &[(u32, u32, f64)]) -> Option<Note> {
    let &(from, to, earlier) = replaced.first()?;
    let last = graph.weight(from, to)?;
    let (from, to) = (excerpt(graph.name(from)), excerpt(graph.name(to)));
    let others = if replaced.len() > 1 { ", here and for other repeated edges" } else { "" };
    Some(Note::new(format!(
        "the edge from {from} to {to} has the weights {earlier} and {last}; \
         the last one counts{others}"
    )))
}

pub(super) fn wrong_count(what: &str, declared: usize, found: usize) -> Error {
    let error =
        Error::new(format!("this line declares {declared} {what}, but the file has {found}"));
    if found < declared { error.with_advice("it may have been cut short") } else { error }
}

pub(super) fn check_vertex_count(count: usize) -> Result<usize, Error> {
    if count > MOST_VERTICES {
        let message = format!("the file declares {count} vertices; the most is {MOST_VERTICES}");
        return Err(Error::new(message));
    }
    Ok(count)
}

pub(super) fn parse_count(text: &str) -> Result<usize, Error> {
    text.parse().map_err(|_| Error::new(format!("expected a count, found {}", excerpt(text))))
}

/// The vertex that a number from 1 to `count` stands for.
pub(super) fn parse_vertex(text: &str, count: usize) -> Result<u32, Error> {
    match text.parse::<u32>() {
        Ok(number @ 1..) if number as usize <= count => Ok(number - 1),
        _ => {
            Err(Error::new(format!("expected a vertex from 1 to {count}, found {}", excerpt(text))))
        }
    }
}

pub(super) fn parse_weight(text: &str) -> Result<f64, Error> {
    let weight = text.trim().parse().ok().filter(|weight: &f64| weight.is_finite());
    weight.ok_or_else(|| Error::new(format!("the weight {} is not a finite number", excerpt(text))))
}
