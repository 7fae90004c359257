//! The cliques of a graph.

use std::io::{self, Write};
use std::sync::Arc;

use backtrail::{Objective, Picture, Watch};
use backtrail_problems::graph::cliques::{Largest, Maximal, MaximalPrinter, textbook};
use backtrail_problems::graph::print::Shape;
use backtrail_problems::graph::{Graph, Marks};
use backtrail_problems::model::Value;
use backtrail_problems::{Error, Format, Simd};
use backtrail_view::Trace;

use super::Presenter;
use crate::tree::{Name, Tree};
use crate::{Bounds, Budget, Entry, Frame, Question};

/// The maximal cliques of a graph. [`Question::Best`] gives a largest one.
pub struct Cliques {
    graph: Arc<Graph>,
    presenter: Presenter,
}

impl Cliques {
    /// The directions of the graph's edges are ignored.
    pub fn new(graph: Arc<Graph>) -> Self {
        Self { presenter: Presenter::new(&graph, Shape::Clique), graph }
    }

    fn name(&self, tree: &'static str, version: u32) -> Name {
        let graph = Arc::clone(&self.graph);
        Name::new(tree, version, move || graph.identity()).with_kernel(Simd::default().name())
    }
}

impl Entry for Cliques {
    type Solution = Vec<u32>;

    const FORMATS: &[(Format, &str)] = super::FORMATS;

    fn default_question(&self) -> Question {
        Question::All
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Vec<u32>>, Error> {
        match question {
            Question::Best | Question::FirstBest => {
                let problem = Largest::new(&self.graph);
                let bound = problem.bound().map(|size| Value::Int(size.0 as i128));
                budget.report_bounds(Bounds { best: None, bound });
                Ok(Tree::for_optimizing(problem, self.name("largest clique", Largest::VERSION)))
            }
            Question::All | Question::Count | Question::First | Question::Any | Question::One => {
                let (name, writer) =
                    (self.name("maximal cliques", Maximal::VERSION), self.presenter.printer());
                let printer = move |format| MaximalPrinter::new(writer(format));
                Ok(Tree::for_listing(Maximal::new(&self.graph), name, printer))
            }
            _ => Err(Error::new("cliques can be listed or counted, or a largest one found")),
        }
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<String, Error> {
        let problem = &mut textbook::Cliques::new(Arc::clone(&self.graph));
        Ok(match question.is_optimizing() {
            true => trace.page_of_best(problem, watch),
            false => trace.page(problem, watch),
        })
    }

    fn write(&self, format: Format, clique: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        self.presenter.write(format, clique, out)
    }

    fn frame(&self, format: Format) -> Frame {
        self.presenter.frame(format)
    }

    fn objective(&self, question: Question, clique: &Vec<u32>) -> Option<(&'static str, Value)> {
        self.presenter.objective(question, clique)
    }

    fn picture(&self, clique: Vec<u32>) -> Option<Picture> {
        self.graph.picture(Marks::Clique(&clique))
    }

    fn writes_svg(&self, _: Question) -> Result<bool, Error> {
        self.graph.check_drawable().map(|()| false)
    }
}
