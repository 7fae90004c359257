//! The settings of a trace, and the ways to make its page.

use std::fmt::Debug;
use std::path::Path;
use std::{fs, io};

use backtrail::{Cost, ExactRank, Objective, Problem, Watch};

use crate::walk::{Costs, walk};

/// The settings of a page that plays a search. The page is one file, and needs no network.
#[derive(Clone, Debug)]
#[must_use]
pub struct Trace {
    pub(crate) title: String,
    pub(crate) notes: Vec<String>,
    pub(crate) cost_name: &'static str,
    pub(crate) forced: Vec<String>,
    pub(crate) max_nodes: u64,
    pub(crate) max_measured: u64,
    pub(crate) limit: u64,
    pub(crate) starting_bound: Option<(ExactRank, String)>,
    pub(crate) is_plain: bool,
    pub(crate) takes_invalid: bool,
}

/// A page, and what its search came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page {
    /// The whole file.
    pub html: String,
    /// The nodes that were entered, with those only [measured](Trace::measure). A rejected choice is none.
    pub nodes: u64,
    /// The nodes and rejected choices that the page shows.
    pub recorded: u64,
    /// The solutions that the page shows.
    pub solutions: u64,
    /// Whether the walk reached its end, so that `nodes` is all of them.
    pub is_whole: bool,
    /// Whether the page ends early, for lack of room.
    pub is_cut: bool,
    /// Whether [`Trace::plain`] found anything to turn off.
    pub is_plain: bool,
}

/// One of the two numbers that an [`Objective`] has for a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// That of [`Objective::cost`].
    Cost,
    /// That of [`Objective::bound`].
    Bound,
}

impl Trace {
    /// The nodes that are recorded unless [`nodes`](Self::nodes) says otherwise.
    pub const DEFAULT_NODES: u64 = 100_000;

    /// The most that it can say.
    pub const MAX_NODES: u64 = 5_000_000;

    /// A trace of the search for every solution.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            notes: Vec::new(),
            cost_name: "cost",
            forced: Vec::new(),
            max_nodes: Self::DEFAULT_NODES,
            max_measured: 0,
            limit: u64::MAX,
            starting_bound: None,
            is_plain: false,
            takes_invalid: false,
        }
    }

    /// Cuts the trace after so many nodes, rejected choices included. The page then says so.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { max_nodes: nodes.min(Self::MAX_NODES), ..self }
    }

    /// After a cut, walks on without recording until so many nodes are entered, to [count](Page::nodes) them.
    pub fn measure(self, nodes: u64) -> Self {
        Self { max_measured: nodes, ..self }
    }

    /// Ends the trace at so many solutions. In a search for the best, only improvements count.
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: solutions, ..self }
    }

    /// Gives a trace of the best solution a [starting bound](backtrail::Search::better_than).
    pub fn better_than(self, cost: impl Cost) -> Self {
        self.better_than_written(cost.clone(), cost.text())
    }

    /// The same, with the `text` by which the user knows that cost.
    pub fn better_than_written(self, cost: impl Cost, text: impl Into<String>) -> Self {
        Self { starting_bound: Some((cost.exact_rank(), text.into())), ..self }
    }

    /// Adds a sentence below the page's title.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// What the page calls a cost, such as `length`.
    pub fn cost_name(self, cost_name: &'static str) -> Self {
        Self { cost_name, ..self }
    }

    /// Names the moves that were [forced](backtrail::Label::forcing) before the first choice.
    pub fn forced(self, forced: Vec<String>) -> Self {
        Self { forced, ..self }
    }

    /// Turns pruning off: no bound is used, and a problem that [takes invalid
    /// choices](Self::taking_invalid) has them all made, and is tested only at full depth.
    pub fn plain(self) -> Self {
        Self { is_plain: true, ..self }
    }

    /// Whether [`plain`](Self::plain) was asked for.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Promises that the problem can make and undo an invalid choice, and that its tree still ends.
    pub fn taking_invalid(self) -> Self {
        Self { takes_invalid: true, ..self }
    }

    /// Walks `problem` on this thread, with none of its kernels, and writes the page. The problem is
    /// left as it was found.
    pub fn write<P: Problem<Choice: Debug>>(
        &self,
        problem: &mut P,
        file: impl AsRef<Path>,
    ) -> io::Result<()> {
        fs::write(file, self.page(problem, &Watch::never()).html)
    }

    /// The same for [`Search::best`](backtrail::Search::best). Each solution is shown with its cost,
    /// and a node is pruned if its bound cannot beat the best so far.
    pub fn write_best<P: Objective<Choice: Debug>>(
        &self,
        problem: &mut P,
        file: impl AsRef<Path>,
    ) -> io::Result<()> {
        fs::write(file, self.page_of_best(problem, &Watch::never()).html)
    }

    /// The page that [`write`](Self::write) saves. If `watch` says stop, it has what was walked so far.
    pub fn page<P: Problem<Choice: Debug>>(&self, problem: &mut P, watch: &Watch<'_>) -> Page {
        walk(self, problem, None, watch)
    }

    /// The page that [`write_best`](Self::write_best) saves, as far as `watch` allows.
    pub fn page_of_best<P: Objective<Choice: Debug>>(
        &self,
        problem: &mut P,
        watch: &Watch<'_>,
    ) -> Page {
        let text = |state: &P, figure| match figure {
            Figure::Cost => state.cost().text(),
            Figure::Bound => state.bound().map(Cost::text).unwrap_or_default(),
        };
        self.page_of_ranked(problem, text, watch)
    }

    /// The same, where costs only rank the solutions, and `text` gives the figures that users know.
    pub fn page_of_ranked<P: Objective<Choice: Debug>>(
        &self,
        problem: &mut P,
        text: impl Fn(&P, Figure) -> String,
        watch: &Watch<'_>,
    ) -> Page {
        let costs = Costs {
            cost: &|state: &P| state.cost().exact_rank(),
            bound: &|state| state.bound().map(Cost::exact_rank),
            cuts_off: &|state, choice, best| {
                Cost::from_rank(best).is_some_and(|best| state.cuts_off(choice, best))
            },
            text: &text,
        };
        walk(self, problem, Some(costs), watch)
    }

    /// The page of a search for the solution with the best `cost`, which has no bound to prune by.
    pub fn page_by_cost<P: Problem<Choice: Debug>, C: Cost>(
        &self,
        problem: &mut P,
        cost: impl Fn(&P) -> C,
        watch: &Watch<'_>,
    ) -> Page {
        let costs = Costs {
            cost: &|state: &P| cost(state).exact_rank(),
            bound: &|_| None,
            cuts_off: &|_, _, _| false,
            text: &|state, _| cost(state).text(),
        };
        walk(&Self { is_plain: false, ..self.clone() }, problem, Some(costs), watch)
    }
}
