//! The simple cycles of a graph.

use std::io::{self, Write};
use std::sync::Arc;

use backtrail::Watch;
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::cycles::textbook;
use backtrail_problems::{Error, Format};
use backtrail_view::Trace;

use super::Options;
use crate::tree::{Name, Tree};
use crate::{Budget, Entry, Question};

/// The simple cycles of a graph, each once.
pub struct Cycles {
    graph: Arc<Graph>,
    options: Options,
}

impl Cycles {
    /// The cycles that `options` allow.
    pub fn new(graph: Arc<Graph>, options: Options) -> Self {
        Self { graph, options }
    }

    fn textbook(&self) -> textbook::Cycles {
        textbook::Cycles::new(self.graph.clone(), self.options.max_length)
    }
}

impl Entry for Cycles {
    type Solution = Vec<u32>;

    const FORMATS: &[(Format, &str)] = &[(Format::Text, "One a line")];

    fn default_question(&self) -> Question {
        Question::All
    }

    fn tree(&self, _: Question, _: &Budget<'_>) -> Result<Tree<Vec<u32>>, Error> {
        let (graph, options) = (self.graph.clone(), self.options);
        let name =
            Name::new("graph cycles", 0, move || format!("{} {options:?}", graph.identity()));
        let printer = |_| {
            |it: &textbook::Cycles, out: &mut Vec<u8>| {
                out.extend(format!("{:?}\n", it.path()).bytes())
            }
        };
        Ok(Tree::for_listing(self.textbook(), name, printer))
    }

    fn page(&self, trace: &Trace, _: Question, watch: &Watch<'_>) -> Result<String, Error> {
        Ok(trace.page(&mut self.textbook(), watch))
    }

    fn write(&self, _: Format, vertices: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{vertices:?}")
    }
}
