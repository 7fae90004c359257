//! A user's problem as an entry of the catalog.

use std::fmt::Debug;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use backtrail::{Cost, Objective, Picture, Problem, Search, Strategy, TallyKey, Watch};
use backtrail_catalog::tree::{Name, Portable, Tree};
use backtrail_catalog::{Budget, Entry, Frame, Question};
use backtrail_problems::model::Value;
use backtrail_problems::{Error, Format};
use backtrail_view::{Figure, Page, Trace};

use super::presented::{Found, Presented};
use super::{Costs, Datum};
use crate::watchdog;

/// A user's problem, with all that a run needs to know of it.
pub struct Own<P: Problem> {
    /// What checkpoints call its tree.
    pub name: &'static str,
    /// The problem.
    pub problem: P,
    /// What a trace walks.
    pub traced: P,
    /// Text that differs whenever the tree does. The arguments are added to it.
    pub identity: String,
    /// What to tell a user whose checkpoint has another identity.
    pub advice: &'static str,
    /// How its solutions are written.
    pub style: Style<P::Solution>,
    /// Its [`Costs`], if it has an objective.
    pub costs: Option<Box<dyn Optimizing<P>>>,
    /// What `--tally` counts by.
    pub tally: Option<TallyBy<P>>,
}

/// The key of a tally, whatever its type.
pub struct TallyBy<P: Problem>(Box<MakeTree<P, P::Solution>>);

type MakeTree<P, S> = dyn Fn(Presented<P>, Name) -> Tree<Found<S>> + Send + Sync;

impl<P: Portable> TallyBy<P> {
    /// `key` is shown the state at each solution, and has this `heading` in tables and checkpoints.
    pub fn new<K: TallyKey + Send + 'static>(
        heading: &'static str,
        key: impl Fn(&P) -> K + Clone + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(move |problem, name| {
            let key = key.clone();
            Tree::for_tallying(problem, name, heading, move |state| key(&state.problem))
        }))
    }
}

/// How solutions of type `S` are written.
pub struct Style<S> {
    /// As text, without the end of the line.
    pub text: fn(&S) -> String,
    /// As data, for JSON and CSV.
    pub datum: fn(&S) -> Datum,
}

impl<S> Clone for Style<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Style<S> {}

impl<S> Style<S> {
    fn written(self, format: Format, solution: &S) -> String {
        match format {
            Format::Json => (self.datum)(solution).json(),
            Format::JsonLines => (self.datum)(solution).json() + "\n",
            Format::Csv => (self.datum)(solution).csv() + "\n",
            _ => (self.text)(solution) + "\n",
        }
    }
}

/// What the command line says beyond the shared flags.
pub struct Options {
    pub identity: String,
    pub is_drawn: bool,
    pub is_tally: bool,
    pub better_than: Option<String>,
    pub strategy: Option<Strategy>,
    pub restart_seed: Option<u64>,
    pub note: Arc<dyn Fn(String) + Send + Sync>,
}

/// The searches that only a problem with an objective has.
pub trait Optimizing<P: Problem>: Send + Sync {
    fn is_cost(&self, text: &str) -> bool;

    fn tree(&self, asked: &Asked<P>, name: Name) -> Tree<Found<P::Solution>>;

    fn page(&self, asked: &Asked<P>, trace: Trace, watch: &Watch<'_>) -> Page;
}

impl<P: Portable<Choice: Debug> + Objective> Optimizing<P> for Costs<P::Cost> {
    fn is_cost(&self, text: &str) -> bool {
        (self.parse)(text).is_some()
    }

    fn tree(&self, asked: &Asked<P>, name: Name) -> Tree<Found<P::Solution>> {
        let (value, text, note) = (self.value, asked.style.text, Arc::clone(&asked.options.note));
        let better_than = asked.options.better_than.as_deref().and_then(self.parse);
        let cost = Arc::new(move |problem: &P| value(problem.cost()));
        let of_rank = move |rank: i128| Cost::from_rank(rank.into()).map(value);
        let name = name.with_bounds(None, move |rank| of_rank(rank).unwrap_or(Value::Int(rank)));
        let announce = move |Presented { problem, .. }: &Presented<P>| {
            let (cost, seconds) =
                (value(problem.cost()), watchdog::STARTED.elapsed().as_secs_f64());
            note(format!("cost {cost} after {seconds:.2} s: {}", text(&problem.solution())));
        };
        let problem = Presented { cost: Some(cost), ..asked.presented() };
        Tree::for_strategies(problem, name, asked.options.strategy, move |search| {
            better_than.into_iter().fold(search, Search::better_than).on_improvement(announce)
        })
    }

    fn page(&self, asked: &Asked<P>, trace: Trace, watch: &Watch<'_>) -> Page {
        let typed = asked.options.better_than.as_deref();
        let trace = match typed.and_then(self.parse).zip(typed) {
            Some((cost, typed)) => trace.better_than_written(cost, typed),
            None => trace,
        };
        let text = |state: &P, figure| {
            let cost = if figure == Figure::Cost { Some(state.cost()) } else { state.bound() };
            cost.map(|cost| (self.value)(cost).to_string()).unwrap_or_default()
        };
        trace.page_of_ranked(&mut copy(&asked.traced), text, watch)
    }
}

/// A problem with its options. The locks only spare the problem from being `Sync`.
pub struct Asked<P: Problem> {
    name: &'static str,
    problem: Mutex<P>,
    traced: Mutex<P>,
    style: Style<P::Solution>,
    costs: Option<Box<dyn Optimizing<P>>>,
    tally: Option<TallyBy<P>>,
    options: Options,
}

impl<P: Portable> Asked<P> {
    pub(super) fn new(own: Own<P>, question: Question, options: Options) -> Result<Self, String> {
        let Own { name, problem, traced, style, costs, tally, .. } = own;
        let tally = tally.filter(|_| options.is_tally);
        match (&costs, &options.better_than) {
            (None, _) if question.is_optimizing() => {
                return Err("--best needs a problem with a cost".to_owned());
            }
            (Some(costs), Some(text)) if !costs.is_cost(text) => {
                return Err(format!("'{text}' for '--better-than' is not a cost of this problem"));
            }
            _ if options.is_drawn && problem.picture().is_none() => {
                return Err("svg needs a problem with a `picture`".to_owned());
            }
            _ => {}
        }
        Ok(Self {
            name,
            problem: problem.into(),
            traced: traced.into(),
            style,
            costs,
            tally,
            options,
        })
    }

    fn presented(&self) -> Presented<P> {
        Presented { problem: copy(&self.problem), cost: None, is_drawn: self.options.is_drawn }
    }

    fn costs(&self, question: Question) -> Option<&dyn Optimizing<P>> {
        self.costs.as_deref().filter(|_| question.is_optimizing())
    }
}

fn copy<P: Clone>(problem: &Mutex<P>) -> P {
    problem.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

impl<P: Portable<Choice: Debug>> Entry for Asked<P> {
    type Solution = Found<P::Solution>;

    const FORMATS: &[(Format, &str)] = &[
        (Format::Text, "A solution a line"),
        (Format::Json, "One array of solutions"),
        (Format::JsonLines, "One JSON solution a line"),
        (Format::Csv, "One row a solution"),
        (Format::Svg, "A picture, or a sheet of them"),
    ];

    fn default_question(&self) -> Question {
        Question::All
    }

    fn tree(&self, question: Question, _: &Budget<'_>) -> Result<Tree<Self::Solution>, Error> {
        let (identity, style) = (self.options.identity.clone(), self.style);
        let name = Name::new(self.name, 1, move || identity.clone());
        if let Some(costs) = self.costs(question) {
            return Ok(costs.tree(self, name));
        }
        if let Some(seed) = self.options.restart_seed {
            return Ok(Tree::for_restarts(self.presented(), name, seed));
        }
        if let Some(TallyBy(tree)) = &self.tally {
            return Ok(tree(self.presented(), name));
        }
        Ok(Tree::for_listing(self.presented(), name, move |format| {
            move |state: &Presented<P>, out: &mut Vec<u8>| {
                out.extend(style.written(format, &state.problem.solution()).bytes());
            }
        }))
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let note = "The answer comes from restarts or rounds, which try the choices in another order. \
            This page shows one search in the problem's own order, and may meet another solution.";
        let trace = self.options.strategy.iter().fold(trace.clone(), |trace, _| trace.note(note));
        Ok(match self.costs(question) {
            Some(costs) => costs.page(self, trace, watch),
            None => trace.page(&mut copy(&self.traced), watch),
        })
    }

    fn write(&self, format: Format, found: &Self::Solution, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.style.written(format, &found.solution).as_bytes())
    }

    fn frame(&self, format: Format) -> Frame {
        Frame::of_lines(format)
    }

    fn why_none(&self) -> Option<String> {
        self.options.better_than.as_ref().map(|cost| format!("none is better than {cost}"))
    }

    fn objective(&self, _: Question, found: &Self::Solution) -> Option<(&'static str, Value)> {
        Some(("cost", found.cost.clone()?))
    }

    fn picture(&self, found: Self::Solution) -> Option<Picture> {
        found.picture
    }
}
