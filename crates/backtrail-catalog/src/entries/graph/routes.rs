//! The simple paths and the simple cycles of a graph.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use backtrail::{Objective, Picture, Problem, Watch};
use backtrail_problems::graph::count::What;
use backtrail_problems::graph::hamilton::{self, Ends};
use backtrail_problems::graph::print::Shape;
use backtrail_problems::graph::routes::{
    Counter, Large, Longest, Network, Rival, Small, SmallPrinter,
};
use backtrail_problems::graph::{Graph, cycles, paths};
use backtrail_problems::model::Value;
use backtrail_problems::{Error, Format};
use backtrail_view::{Page, Trace};

use super::decimals::Decimals;
use super::{Hamiltonian, Presenter};
use crate::entries::sweep;
use crate::tree::{Name, Tree};
use crate::{Answer, Bounds, Budget, Entry, Frame, Method, Question, Reply, Request, Route};

/// Which paths or cycles are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The most edges that one may have.
    pub max_length: Option<usize>,
    /// Whether each must visit every vertex.
    pub is_hamiltonian: bool,
}

/// The simple paths of a graph.
pub type Paths = Routes<true>;

/// The simple cycles of a graph, each once.
pub type Cycles = Routes<false>;

/// [`Paths`] or [`Cycles`]. The best is the longest, or the heaviest if there are weights.
pub struct Routes<const IS_PATH: bool> {
    graph: Arc<Graph>,
    ends: Ends,
    options: Options,
    /// It answers for Hamiltonian ones, unless they would be too long or weights matter.
    hamiltonian: Option<Hamiltonian>,
    network: OnceLock<Arc<Network>>,
    presenter: Presenter,
}

impl Paths {
    /// Both ends are needed, unless the paths are Hamiltonian.
    pub fn new(
        graph: Arc<Graph>,
        from: Option<u32>,
        to: Option<u32>,
        options: Options,
    ) -> Result<Self, Error> {
        if !options.is_hamiltonian && from.zip(to).is_none() {
            return Err(Error::new("a path needs both of its ends, unless it visits every vertex"));
        }
        Ok(Self::with_ends(graph, Ends::Path { from, to }, options))
    }
}

impl Cycles {
    /// The cycles that `options` allow.
    pub fn new(graph: Arc<Graph>, options: Options) -> Self {
        Self::with_ends(graph, Ends::Cycle, options)
    }
}

impl<const IS_PATH: bool> Routes<IS_PATH> {
    const SHAPE: Shape = if IS_PATH { Shape::Path } else { Shape::Cycle };

    fn with_ends(graph: Arc<Graph>, ends: Ends, options: Options) -> Self {
        let fits = options.max_length.is_none_or(|most| ends.length(&graph) <= most);
        let hamiltonian =
            (options.is_hamiltonian && fits).then(|| Hamiltonian::new(graph.clone(), ends));
        let presenter = Presenter::new(&graph, Self::SHAPE);
        Self { graph, ends, options, hamiltonian, network: OnceLock::new(), presenter }
    }

    fn hamiltonian_for(&self, question: Question) -> Option<&Hamiltonian> {
        self.hamiltonian
            .as_ref()
            .filter(|_| !(question.is_optimizing() && self.graph.is_weighted()))
    }

    /// The routes that are left to the network, which are none of the Hamiltonian ones.
    fn wanted(&self) -> (What, Option<usize>) {
        match self.ends {
            _ if self.options.is_hamiltonian => (What::Cycles, Some(0)),
            Ends::Path { from: Some(from), to: Some(to) } => {
                (What::Paths(from, to), self.options.max_length)
            }
            _ => (What::Cycles, self.options.max_length),
        }
    }

    fn network(&self) -> &Arc<Network> {
        self.network.get_or_init(|| match self.wanted() {
            (What::Paths(from, to), most) => Network::of_paths(&self.graph, from, to, most).into(),
            (_, most) => Network::of_cycles(&self.graph, most).into(),
        })
    }

    /// What checkpoints know the question by.
    fn input(&self) -> impl Fn() -> String + Send + 'static {
        let (graph, ends, options) = (self.graph.clone(), self.ends, self.options);
        let most = options.max_length.map(|most| format!("max-length={most} ")).unwrap_or_default();
        let hamiltonian = if options.is_hamiltonian { "hamiltonian " } else { "" };
        move || format!("{ends} {most}{hamiltonian}{}", graph.identity())
    }

    fn name(&self, tree: &'static str, version: u32) -> Name {
        Name::new(tree, version, self.input())
    }

    /// The page of a textbook `search`, which for the best weighs each route that it meets.
    fn page_of<P: Problem<Choice = u32, Solution = Vec<u32>>>(
        &self,
        mut search: P,
        trace: Trace,
        question: Question,
        watch: &Watch<'_>,
    ) -> Page {
        let Some((name, nothing)) = self.objective(question, &Vec::new()) else {
            return trace.page(&mut search, watch);
        };
        let value = |state: &P| {
            Reverse(self.objective(question, &state.solution()).map_or(nothing.clone(), |it| it.1))
        };
        trace.cost_name(name).page_by_cost(&mut search, value, watch)
    }

    /// The search for the best and its name, with its bounds reported. It gives `None` if it is
    /// stopped early.
    fn longest(&self, budget: &Budget<'_>) -> Option<(Longest, Name)> {
        let (graph, watch) = (&*self.graph, budget.watch);
        let memory = budget.memory() / budget.settings.thread_count();
        let longest = if self.hamiltonian.is_some()
            && let Some(route) = hamilton::find(graph, self.ends, watch)?
        {
            Longest::hamiltonian(graph, self.ends, &route, memory, watch)?
        } else {
            Longest::new(graph, self.network().clone(), memory, watch)?
        };
        let name = self.name("longest route", Longest::VERSION);
        let Some(bound) = longest.upper_bound() else { return Some((longest, name)) };
        let best = self.objective(Question::Best, &longest.solution()).map(|(_, value)| value);
        let (decimals, weigh) = (Decimals::of_graph(graph), longest.weigher());
        // A proven best is shown as it is summed, so that the two agree to the last digit.
        let is_proven = longest.bound() == Some(longest.cost());
        let bound = if is_proven { best.clone() } else { Some(decimals.round(bound)) };
        budget.report_bounds(Bounds { best, bound: bound.clone() });
        Some((longest, name.with_bounds(bound, move |rank| decimals.round(weigh(rank)))))
    }
}

impl<const IS_PATH: bool> Entry for Routes<IS_PATH> {
    type Solution = Vec<u32>;

    const FORMATS: &[(Format, &str)] = super::FORMATS;

    fn default_question(&self) -> Question {
        if self.options.is_hamiltonian { Question::One } else { Question::All }
    }

    fn method(&self, question: Question, limit: Option<u64>) -> Method {
        match self.hamiltonian_for(question) {
            Some(hamiltonian) => hamiltonian.method(question, limit),
            None if question.is_counting() && limit.is_none() => Method::Shortcut,
            None => Method::Tree,
        }
    }

    fn direct(&self, question: Question, budget: &Budget<'_>) -> Option<Answer<Vec<u32>>> {
        if let Some(hamiltonian) = self.hamiltonian_for(question) {
            return hamiltonian.direct(question, budget);
        }
        let rival = Rival::of_network(self.network(), budget.memory());
        count(&self.graph, self.wanted(), rival, question, budget)
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Vec<u32>>, Error> {
        if let Some(hamiltonian) = self.hamiltonian_for(question) {
            return hamiltonian.tree(question, budget);
        }
        if question.is_optimizing() {
            let longest = self.longest(budget).filter(|_| !budget.watch.should_stop());
            let (longest, name) = budget.planned(longest)?;
            return Ok(Tree::for_optimizing(longest, name));
        }
        Ok(listing(self.network(), question, &self.presenter, &|tree, version| {
            self.name(tree, version)
        }))
    }

    /// A stop while planning still has a best route so far.
    fn route(&self, request: &Request<'_>, budget: &Budget<'_>) -> Result<Route<Vec<u32>>, Error> {
        if let Some(hamiltonian) = self.hamiltonian_for(request.question) {
            return hamiltonian.route(request, budget);
        }
        let (graph, wanted) = (&self.graph, self.wanted());
        if let Some(reply) = sweep::answer_for_graph(graph, wanted, self.input(), request, budget) {
            return Ok(Route::Answered(reply));
        }
        if !request.question.is_optimizing() {
            return self.tree(request.question, budget).map(Route::Search);
        }
        let (longest, name) = budget.planned(self.longest(budget))?;
        let Some(stop) = request.settings.stop() else {
            return Ok(Route::Search(Tree::for_optimizing(longest, name)));
        };
        let best = longest.is_solution().then(|| longest.solution());
        Ok(Route::Answered(Box::new(Reply::new(Answer::One(best), Some(stop)))))
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let (graph, trace) = (self.graph.clone(), super::noted(trace, question));
        Ok(match self.wanted() {
            _ if self.hamiltonian.is_some() => self.page_of(
                hamilton::textbook::Hamiltonian::new(graph, self.ends),
                trace,
                question,
                watch,
            ),
            (What::Paths(from, to), most) => self.page_of(
                paths::textbook::Paths::new(graph, from, to, most),
                trace,
                question,
                watch,
            ),
            (_, most) => {
                self.page_of(cycles::textbook::Cycles::new(graph, most), trace, question, watch)
            }
        })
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
        self.graph.picture(Self::SHAPE.marks(&route))
    }

    fn writes_svg(&self, _: Question) -> Result<bool, Error> {
        self.graph.check_drawable().map(|()| false)
    }

    fn obstacle(&self) -> Option<String> {
        match &self.hamiltonian {
            Some(hamiltonian) => hamiltonian.obstacle(),
            None if self.options.is_hamiltonian => {
                Some(format!("visiting every vertex takes {} edges", self.ends.length(&self.graph)))
            }
            None => None,
        }
    }
}

/// Answers a question for a count, with `rival` as the search that takes turns with the sweep.
pub(super) fn count(
    graph: &Graph,
    (what, max_length): (What, Option<usize>),
    rival: Rival,
    question: Question,
    budget: &Budget<'_>,
) -> Option<Answer<Vec<u32>>> {
    let (memory, watch) = (budget.memory(), budget.watch);
    let threads = budget.settings.thread_count();
    let counter = Counter { graph, what, max_length, rival, memory, threads, watch };
    let report = |share| budget.report(share);
    match question {
        Question::Count => counter.total(report).map(Answer::Count),
        _ => counter.by_length(report).map(Answer::CountByLength),
    }
}

/// The tree for every question but the best.
fn listing(
    network: &Arc<Network>,
    question: Question,
    presenter: &Presenter,
    name: &dyn Fn(&'static str, u32) -> Name,
) -> Tree<Vec<u32>> {
    let (writer, is_by_length) = (presenter.printer(), question == Question::CountByLength);
    if let Some(small) = Small::new(network.clone()) {
        let name = name("routes in small blocks", Small::VERSION);
        return match is_by_length {
            true => Tree::for_counting_by_length(small, name, Small::length),
            false => {
                Tree::for_listing(small, name, move |format| SmallPrinter::new(writer(format)))
            }
        };
    }
    let (large, name) = (Large::new(network.clone()), name("routes", Large::VERSION));
    match is_by_length {
        true => Tree::for_counting_by_length(large, name, Large::length),
        false => Tree::for_listing(large, name, writer),
    }
}
