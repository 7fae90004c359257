//! Graphs in pictures and traces, and for Graphviz.

mod dot;

use backtrail::{Label, Picture, Tone};
use backtrail_view::{MAX_EDGES, MAX_VERTICES};

use super::Graph;
use crate::Error;

/// What is marked on a graph: a solution, or as much of one as a search has chosen.
#[derive(Clone, Copy, Debug)]
pub enum Marks<'a> {
    /// The vertices of a path, in order.
    Path(&'a [u32]),
    /// The same for a cycle, whose last vertex is joined to its first.
    Cycle(&'a [u32]),
    /// Vertices that are all joined to each other.
    Clique(&'a [u32]),
    /// The colour of each vertex, or `u32::MAX` where it has none yet.
    Colours(&'a [u32]),
}

impl Marks<'_> {
    /// The vertices along the marked edges, which end where they began in a cycle.
    fn walk(self) -> Vec<u32> {
        match self {
            Self::Path(path) => path.to_vec(),
            Self::Cycle(cycle) => cycle.iter().chain(cycle.first()).copied().collect(),
            Self::Clique(_) | Self::Colours(_) => Vec::new(),
        }
    }
}

impl Graph {
    /// Says why it has no [`picture`](Self::picture), if it has none.
    pub fn check_drawable(&self) -> Result<(), Error> {
        let (vertices, edges) = (self.len(), self.edge_count() + self.loops().len());
        if vertices == 0 {
            return Err(Error::new("the graph has no vertex to draw"));
        }
        if vertices > MAX_VERTICES || edges > MAX_EDGES {
            return Err(Error::new(format!(
                "a picture holds {MAX_VERTICES} vertices and {MAX_EDGES} edges, and the graph has \
                 {vertices} and {edges}; --format dot writes any graph for Graphviz"
            )));
        }
        Ok(())
    }

    /// The graph with these marks, unless it is empty or too large. It is laid out only once.
    pub fn picture(&self, marks: Marks<'_>) -> Option<Picture> {
        let mut picture = self.backdrop.get_or_init(|| self.lay_out()).clone()?;
        match marks {
            Marks::Path(vertices) | Marks::Cycle(vertices) | Marks::Clique(vertices) => {
                vertices.iter().for_each(|&vertex| picture.write(cell(vertex), "", Tone::Chosen));
            }
            Marks::Colours(colours) => {
                for (colour, vertex) in colours.iter().zip(0..).filter(|it| *it.0 != u32::MAX) {
                    picture.write(cell(vertex), colour.to_string(), Tone::Faint);
                }
            }
        }
        if let Marks::Path(&[start, ..]) = marks {
            picture.write(cell(start), "", Tone::Given);
        }
        picture.set_path(marks.walk().into_iter().map(cell), false);
        Some(picture)
    }

    /// What a trace calls the choice of a vertex.
    pub fn label(&self, vertex: u32) -> Label {
        Label::at(cell(vertex), self.name(vertex))
    }

    /// What a trace calls a step to a vertex, which fails if the path has visited it.
    pub(super) fn step_label(&self, vertex: u32, is_visited: bool) -> Label {
        let label = self.label(vertex);
        if is_visited { label.because("it is on the path already") } else { label }
    }

    /// What a trace calls the choice of a colour for a vertex.
    pub fn colour_label(&self, vertex: u32, colour: u32) -> Label {
        Label::at(cell(vertex), format!("{} = {colour}", self.name(vertex)))
    }

    fn lay_out(&self) -> Option<Picture> {
        self.check_drawable().ok()?;
        let names: Vec<_> = (0..self.len() as u32).map(|vertex| self.name(vertex)).collect();
        let edges = self.edges_and_loops().map(|(from, to)| (from as usize, to as usize));
        Picture::of_network(backtrail_view::network(&names, edges.collect(), self.is_directed())?)
    }

    fn edges_and_loops(&self) -> impl Iterator<Item = (u32, u32)> {
        self.edges().chain(self.loops().map(|vertex| (vertex, vertex)))
    }
}

fn cell(vertex: u32) -> (usize, usize) {
    (0, vertex as usize)
}
