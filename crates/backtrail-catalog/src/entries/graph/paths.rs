//! The simple paths of a graph.

use std::io::{self, Write};
use std::sync::Arc;

use backtrail::Watch;
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::paths::textbook;
use backtrail_problems::{Error, Format};
use backtrail_view::Trace;

use crate::tree::{Name, Tree};
use crate::{Budget, Entry, Question};

/// Which paths or cycles are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The most edges that one may have.
    pub max_length: Option<usize>,
    /// Whether each must visit every vertex.
    pub is_hamiltonian: bool,
}

/// The simple paths of a graph.
pub struct Paths {
    graph: Arc<Graph>,
    ends: (u32, u32),
    options: Options,
}

impl Paths {
    /// Both ends are needed, unless the paths are Hamiltonian.
    pub fn new(
        graph: Arc<Graph>,
        from: Option<u32>,
        to: Option<u32>,
        options: Options,
    ) -> Result<Self, Error> {
        let ends = from.zip(to).ok_or_else(|| Error::new("a path needs both --from and --to"))?;
        Ok(Self { graph, ends, options })
    }

    fn textbook(&self) -> textbook::Paths {
        textbook::Paths::new(self.graph.clone(), self.ends.0, self.ends.1, self.options.max_length)
    }
}

impl Entry for Paths {
    type Solution = Vec<u32>;

    const FORMATS: &[(Format, &str)] = &[(Format::Text, "One a line")];

    fn default_question(&self) -> Question {
        Question::All
    }

    fn tree(&self, _: Question, _: &Budget<'_>) -> Result<Tree<Vec<u32>>, Error> {
        let (graph, options) = (self.graph.clone(), self.options);
        let name = Name::new("graph paths", 0, move || format!("{} {options:?}", graph.identity()));
        let printer = |_| {
            |it: &textbook::Paths, out: &mut Vec<u8>| {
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
