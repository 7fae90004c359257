//! The cliques of a graph.

use std::io::{self, Write};
use std::sync::Arc;

use backtrail::{Objective, Picture, Problem, Watch};
use backtrail_problems::graph::cliques::{Largest, Maximal, MaximalPrinter, textbook};
use backtrail_problems::graph::print::Shape;
use backtrail_problems::graph::{Graph, Marks};
use backtrail_problems::model::Value;
use backtrail_problems::{Error, Format, Simd};
use backtrail_view::{Page, Trace};

use super::Presenter;
use crate::tree::{Name, Tree};
use crate::{Answer, Bounds, Budget, Entry, Frame, Question, Reply, Request, Route};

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

    /// The tree of a search for a largest clique, with its bound reported.
    fn tree_of(&self, largest: Largest, budget: &Budget<'_>) -> Tree<Vec<u32>> {
        let bound = largest.bound().map(|size| Value::Int(size.0 as i128));
        budget.report_bounds(Bounds { best: None, bound: bound.clone() });
        // The rank of a reversed cost is the complement of the cost.
        let name = self.name("largest clique", Largest::VERSION);
        Tree::for_optimizing(largest, name.with_bounds(bound, |rank| Value::Int(!rank)))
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
                Ok(self.tree_of(Largest::new(&self.graph), budget))
            }
            Question::All
            | Question::Count
            | Question::First
            | Question::Any
            | Question::One
            | Question::Sample { .. } => {
                let (name, writer) =
                    (self.name("maximal cliques", Maximal::VERSION), self.presenter.printer());
                let printer = move |format| MaximalPrinter::new(writer(format));
                Ok(Tree::for_listing(Maximal::new(&self.graph), name, printer))
            }
            _ => Err(Error::new("cliques can be listed or counted, or a largest one found")),
        }
    }

    /// A stop while planning still has the local search's clique. A checkpoint may have a larger one.
    fn route(&self, request: &Request<'_>, budget: &Budget<'_>) -> Result<Route<Vec<u32>>, Error> {
        if !request.question.is_optimizing() || request.tree_setting().is_some() {
            return self.tree(request.question, budget).map(Route::Search);
        }
        let largest = Largest::new(&self.graph);
        let best = Answer::One(largest.is_solution().then(|| largest.solution()));
        let tree = self.tree_of(largest, budget);
        Ok(match request.settings.stop() {
            None => Route::Search(tree),
            stop => Route::Answered(Box::new(Reply::new(best, stop))),
        })
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let trace = super::noted(trace, question).cost_name("size");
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
