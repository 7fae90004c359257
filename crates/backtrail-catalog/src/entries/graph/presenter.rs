//! How the entries for graphs show their solutions.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use backtrail_problems::Format;
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::print::{Shape, Writer, csv_heading};
use backtrail_problems::model::Value;

use super::decimals::Decimals;
use crate::{Frame, Question};

/// Does the part of an [`Entry`](crate::Entry) that depends only on the shape of its solutions.
pub struct Presenter {
    graph: Arc<Graph>,
    shape: Shape,
    /// The last writer is kept, since making one takes as long as the graph is large.
    writer: Mutex<Option<(Format, Writer)>>,
}

impl Presenter {
    /// For solutions of this shape.
    pub fn new(graph: &Arc<Graph>, shape: Shape) -> Self {
        Self { graph: Arc::clone(graph), shape, writer: Mutex::default() }
    }

    /// What makes the printers of [`Tree::for_listing`](crate::tree::Tree::for_listing).
    pub fn printer(&self) -> impl Fn(Format) -> Writer + 'static {
        let (graph, shape) = (Arc::clone(&self.graph), self.shape);
        move |format| Writer::new(&graph, shape, format)
    }

    /// See [`Entry::write`](crate::Entry::write).
    pub fn write(&self, format: Format, solution: &[u32], out: &mut dyn Write) -> io::Result<()> {
        let mut kept = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(known, _)| *known != format);
        let (_, writer) =
            kept.get_or_insert_with(|| (format, Writer::new(&self.graph, self.shape, format)));
        let mut text = Vec::new();
        writer.write(solution, &mut text);
        out.write_all(&text)
    }

    /// See [`Entry::frame`](crate::Entry::frame).
    pub fn frame(&self, format: Format) -> Frame {
        match (self.shape, format) {
            (Shape::Colouring, Format::Csv) => {
                Frame { open: csv_heading(&self.graph), ..Frame::default() }
            }
            _ => Frame::of_lines(format),
        }
    }

    /// See [`Entry::objective`](crate::Entry::objective). A colouring has one for any question.
    pub fn objective(&self, question: Question, solution: &[u32]) -> Option<(&'static str, Value)> {
        let number = |number: usize| Value::Int(number as i128);
        let edges = solution.windows(2).map(|edge| (edge[0], edge[1]));
        let ends = solution.last().copied().zip(solution.first().copied());
        let edges = edges.chain(ends.filter(|_| self.shape == Shape::Cycle));
        match self.shape {
            Shape::Colouring => {
                let mut colours = solution.to_vec();
                colours.sort_unstable();
                colours.dedup();
                Some(("colours", number(colours.len())))
            }
            _ if !question.is_optimizing() => None,
            Shape::Clique => Some(("size", number(solution.len()))),
            _ if !self.graph.is_weighted() => Some(("length", number(edges.count()))),
            _ => {
                let weights = edges.filter_map(|(from, to)| self.graph.weight(from, to));
                Some(("weight", Decimals::of(weights.clone()).round(weights.sum())))
            }
        }
    }
}
