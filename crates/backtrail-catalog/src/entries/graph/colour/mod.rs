//! The colourings of a graph.

mod solver;

use std::io::{self, Write};
use std::sync::Arc;

use backtrail::{Picture, StateFile, Watch};
use backtrail_problems::graph::colour::{self, Dsatur, Solver, textbook};
use backtrail_problems::graph::print::Shape;
use backtrail_problems::graph::{Graph, Marks};
use backtrail_problems::model::Value;
use backtrail_problems::{Error, Format};
use backtrail_view::{Page, Trace};

use super::Presenter;
use crate::tree::{Name, Tree};
use crate::{
    Answer, Bounds, Budget, Delivery, Entry, Frame, Method, Question, Reply, Request, Route,
};

/// The colourings of a graph with a set number of colours, or one with the fewest.
pub struct Colourings {
    graph: Arc<Graph>,
    k: Option<usize>,
    presenter: Presenter,
}

impl Colourings {
    /// With the colours from 0 to `k - 1`. Without `k`, a question for one solution gets a best one.
    pub fn new(graph: Arc<Graph>, k: Option<usize>) -> Self {
        Self { presenter: Presenter::new(&graph, Shape::Colouring), graph, k }
    }

    /// The number of colours, unless the fewest are wanted. It fails if that does not suit `question`.
    fn k_for(&self, question: Question) -> Result<Option<u32>, Error> {
        let Some(k) = self.k else {
            return match question {
                Question::All | Question::Count | Question::Sample { .. } => {
                    Err(Error::new("listing or counting colourings needs the number of colours, k"))
                }
                _ => Ok(None),
            };
        };
        if question.is_optimizing() {
            return Err(Error::new("the best colouring has the fewest colours, so it takes no k"));
        }
        let too_many =
            |_| Error::new(format!("there can be at most {} colours, not {k}", u32::MAX));
        u32::try_from(k).map(Some).map_err(too_many)
    }

    fn name(&self, tree: &'static str, version: u32) -> Name {
        let (graph, k) =
            (self.graph.clone(), self.k.map(|k| format!(" k={k}")).unwrap_or_default());
        Name::new(tree, version, move || graph.identity() + &k)
    }
}

impl Entry for Colourings {
    type Solution = Vec<u32>;

    const FORMATS: &[(Format, &str)] = super::FORMATS;

    fn default_question(&self) -> Question {
        if self.k.is_some() { Question::One } else { Question::Best }
    }

    fn method(&self, question: Question, limit: Option<u64>) -> Method {
        match question {
            Question::Count if limit.is_none() => Method::Shortcut,
            _ => Method::Tree,
        }
    }

    fn direct(&self, question: Question, budget: &Budget<'_>) -> Option<Answer<Vec<u32>>> {
        let (k, report) = (self.k_for(question).ok()??, |share| budget.report(share));
        colour::count(&self.graph, k, budget.memory(), budget.watch, report).map(Answer::Count)
    }

    fn route(&self, request: &Request<'_>, budget: &Budget<'_>) -> Result<Route<Vec<u32>>, Error> {
        let (question, k) = (request.question, self.k_for(request.question)?);
        if let (
            Question::All | Question::First | Question::Count | Question::Sample { .. },
            Some(k),
        ) = (question, k)
        {
            // The tree would refute each renaming of the colours in turn.
            let is_refuted = || Solver::at_most(&self.graph, k).solve(budget.watch).lower_bound > k;
            if request.tree_setting().is_none() && is_refuted() {
                let nothing = match question {
                    Question::All | Question::Sample { .. } => Answer::Several(Vec::new()),
                    Question::Count => Answer::Count(0.into()),
                    _ => Answer::One(None),
                };
                return Ok(Route::Answered(Box::new(Reply::new(nothing, None))));
            }
        } else if suits_solver(request) {
            return Ok(Route::Answered(Box::new(solver::solve(self, question, k, budget))));
        }
        self.tree(question, budget).map(Route::Search)
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Vec<u32>>, Error> {
        let (graph, name) = (&self.graph, |tree| self.name(tree, Dsatur::VERSION));
        let listing = |tree, name| Tree::for_listing(tree, name, self.presenter.printer());
        Ok(match (question, self.k_for(question)?) {
            (_, None) => {
                let tree = Dsatur::fewest(graph);
                let bound = Some(number(tree.lower_bound()));
                budget.report_bounds(Bounds { best: None, bound: bound.clone() });
                Tree::for_optimizing(
                    tree,
                    name("graph colour, fewest").with_bounds(bound, Value::Int),
                )
            }
            (Question::Count, Some(k)) => {
                Tree::for_counting(Dsatur::counting(graph, k), name("graph colour, counted"))
            }
            (Question::One | Question::Any, Some(k)) => {
                listing(Dsatur::unlabelled(graph, k), name("graph colour, unlabelled"))
            }
            (_, Some(k)) => listing(Dsatur::listing(graph, k), name("graph colour")),
        })
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let trace = super::noted(trace, question).taking_invalid().cost_name("colour count");
        let tree = |k| textbook::Colourings::new(self.graph.clone(), k);
        Ok(match self.k_for(question)? {
            Some(k) => trace.page(&mut tree(k), watch),
            None => trace
                .limit(u64::MAX)
                .page_of_best(&mut tree(Dsatur::fewest(&self.graph).colours()), watch),
        })
    }

    fn write(&self, format: Format, colours: &Vec<u32>, out: &mut dyn Write) -> io::Result<()> {
        self.presenter.write(format, colours, out)
    }

    fn frame(&self, format: Format) -> Frame {
        self.presenter.frame(format)
    }

    fn picture(&self, colours: Vec<u32>) -> Option<Picture> {
        self.graph.picture(Marks::Colours(&colours))
    }

    fn writes_svg(&self, _: Question) -> Result<bool, Error> {
        self.graph.check_drawable().map(|()| false)
    }

    fn objective(&self, question: Question, colours: &Vec<u32>) -> Option<(&'static str, Value)> {
        self.presenter.objective(question, colours)
    }
}

/// Whether the solver may answer a question for one solution. A checkpoint of a tree stays with that.
fn suits_solver(Request { settings, delivery, .. }: &Request<'_>) -> bool {
    let saved = settings.checkpoint.as_ref().and_then(|saving| StateFile::problem_of(&saving.file));
    saved.is_none_or(|problem| problem == solver::NAME)
        && settings.shard.is_none()
        && settings.max_nodes.is_none()
        && settings.cluster.is_none()
        && !matches!(delivery, Delivery::Estimate(_))
}

fn number(colours: u32) -> Value {
    Value::Int(colours.into())
}
