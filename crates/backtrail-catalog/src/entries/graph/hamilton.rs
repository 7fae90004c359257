//! The cycles or paths through every vertex of a graph.

use std::io::{self, Write};
use std::sync::Arc;

use backtrail::{Picture, Problem, Watch};
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::count::What;
use backtrail_problems::graph::hamilton::{self, Ends, Listing, textbook};
use backtrail_problems::graph::print::Shape;
use backtrail_problems::graph::routes::Rival;
use backtrail_problems::model::Value;
use backtrail_problems::{Error, Format};
use backtrail_view::{Page, Trace};

use super::{Presenter, routes};
use crate::entries::sweep;
use crate::tree::{Name, Tree};
use crate::{Answer, Budget, Entry, Frame, Method, Question, Request, Route};

/// The Hamiltonian cycles or paths of a graph, whatever their weights. All are equally long, so the
/// best is the first.
pub struct Hamiltonian {
    graph: Arc<Graph>,
    ends: Ends,
    presenter: Presenter,
}

impl Hamiltonian {
    /// The cycles, or the paths with these ends.
    pub fn new(graph: Arc<Graph>, ends: Ends) -> Self {
        let shape = if ends == Ends::Cycle { Shape::Cycle } else { Shape::Path };
        Self { presenter: Presenter::new(&graph, shape), graph, ends }
    }

    fn wanted(&self) -> (What, Option<usize>) {
        match self.ends {
            Ends::Cycle => (What::HamiltonianCycles, None),
            Ends::Path { from, to } => (What::HamiltonianPaths(from, to), None),
        }
    }

    /// What checkpoints know the question by.
    fn input(&self) -> impl Fn() -> String + Send + 'static {
        let (graph, ends) = (self.graph.clone(), self.ends);
        move || format!("{ends} hamiltonian {}", graph.identity())
    }
}

impl Entry for Hamiltonian {
    type Solution = Vec<u32>;

    const FORMATS: &[(Format, &str)] = super::FORMATS;

    fn default_question(&self) -> Question {
        Question::One
    }

    fn method(&self, question: Question, limit: Option<u64>) -> Method {
        match question {
            Question::One | Question::Any => Method::Shortcut,
            Question::Count | Question::CountByLength if limit.is_none() => Method::Shortcut,
            _ => Method::Tree,
        }
    }

    fn direct(&self, question: Question, budget: &Budget<'_>) -> Option<Answer<Vec<u32>>> {
        if !question.is_counting() {
            return hamilton::find(&self.graph, self.ends, budget.watch).map(Answer::One);
        }
        let rival =
            Rival::of_tree(Listing::new(&self.graph, self.ends, budget.watch)?, Listing::length);
        routes::count(&self.graph, self.wanted(), rival, question, budget)
    }

    fn route(&self, request: &Request<'_>, budget: &Budget<'_>) -> Result<Route<Vec<u32>>, Error> {
        match sweep::answer_for_graph(&self.graph, self.wanted(), self.input(), request, budget) {
            Some(reply) => Ok(Route::Answered(reply)),
            None => self.tree(request.question, budget).map(Route::Search),
        }
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Vec<u32>>, Error> {
        let listing = budget.planned(Listing::new(&self.graph, self.ends, budget.watch))?;
        let name = Name::new("graph hamiltonian", Listing::VERSION, self.input());
        if question == Question::CountByLength {
            return Ok(Tree::for_counting_by_length(listing, name, Listing::length));
        }
        let writer = self.presenter.printer();
        let printer = move |format| {
            let mut writer = writer(format);
            move |listing: &Listing, out: &mut Vec<u8>| writer.write(&listing.solution(), out)
        };
        Ok(Tree::for_listing(listing, name, printer))
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let trace = super::noted(trace, question);
        Ok(trace.page(&mut textbook::Hamiltonian::new(self.graph.clone(), self.ends), watch))
    }

    fn write(&self, format: Format, route: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        self.presenter.write(format, route, out)
    }

    fn frame(&self, format: Format) -> Frame {
        self.presenter.frame(format)
    }

    fn objective(&self, question: Question, route: &Vec<u32>) -> Option<(&'static str, Value)> {
        self.presenter.objective(question, route)
    }

    fn picture(&self, route: Vec<u32>) -> Option<Picture> {
        self.graph.picture(self.ends.marks(&route))
    }

    fn writes_svg(&self, _: Question) -> Result<bool, Error> {
        self.graph.check_drawable().map(|()| false)
    }

    fn obstacle(&self) -> Option<String> {
        hamilton::obstacle(&self.graph, self.ends)
    }
}
