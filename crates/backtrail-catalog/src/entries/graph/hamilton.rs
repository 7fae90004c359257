//! The cycles or paths through every vertex of a graph.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use backtrail::{Classes, Count, Picture, Problem, Search, Watch};
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::count::{Sweep, What};
use backtrail_problems::graph::hamilton::{self, Ends, Listing, textbook};
use backtrail_problems::graph::print::Shape;
use backtrail_problems::model::Value;
use backtrail_problems::{Error, Format};
use backtrail_view::Trace;

use super::Presenter;
use crate::tree::{Name, Tree};
use crate::{Answer, Budget, Entry, Frame, Method, Question};

/// A sweep that costs less than this starts at once.
const CHEAP_SWEEP: f64 = 1e7;

/// How long the tree is tried before a dearer one. A wide graph may have few solutions.
const TREE_TRIAL: Duration = Duration::from_millis(200);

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

    /// The count, unless that is left to the engine.
    fn count(&self, budget: &Budget<'_>) -> Option<Count> {
        if self.obstacle().is_some() {
            return Some(Count::from(0u64));
        }
        let what = match self.ends {
            Ends::Cycle => What::HamiltonianCycles,
            Ends::Path { from, to } => What::HamiltonianPaths(from, to),
        };
        let sweep = Sweep::plan(&self.graph, what, None, budget.watch)?;
        if sweep.cost() > CHEAP_SWEEP {
            let listing = Listing::new(&self.graph, self.ends, budget.watch)?;
            if let Ok(count) = Search::new(listing).timeout(TREE_TRIAL).count().answer() {
                return Some(count);
            }
        }
        sweep.count(budget.memory(), budget.watch, |share| budget.report(share))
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
        match question {
            Question::Count => self.count(budget).map(Answer::Count),
            Question::CountByLength => {
                let count = Some(self.count(budget)?).filter(|count| *count != 0);
                let class = count.map(|count| (self.ends.length(&self.graph), count));
                Some(Answer::CountByLength(Classes::from_iter(class)))
            }
            _ => hamilton::find(&self.graph, self.ends, budget.watch).map(Answer::One),
        }
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Vec<u32>>, Error> {
        let listing = budget.planned(Listing::new(&self.graph, self.ends, budget.watch))?;
        let (graph, ends) = (self.graph.clone(), self.ends);
        let input = move || format!("{ends} {}", graph.identity());
        let name = Name::new("graph hamiltonian", Listing::VERSION, input);
        if question == Question::CountByLength {
            return Ok(Tree::for_counting_by_length(listing, name));
        }
        let writer = self.presenter.printer();
        let printer = move |format| {
            let mut writer = writer(format);
            move |listing: &Listing, out: &mut Vec<u8>| writer.write(&listing.solution(), out)
        };
        Ok(Tree::for_listing(listing, name, printer))
    }

    fn page(&self, trace: &Trace, _: Question, watch: &Watch<'_>) -> Result<String, Error> {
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
