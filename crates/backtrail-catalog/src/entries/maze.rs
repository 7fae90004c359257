//! Paths through a maze.

use std::io::{self, Write};

use backtrail::{Picture, Watch};
use backtrail_problems::maze::{self, Listing, Route, textbook};
use backtrail_problems::{Error, Format, PathCounting};
use backtrail_view::{Page, Trace};

use super::{JSON_LINES, SVG, sweep};
use crate::tree::{Name, Tree};
use crate::{Answer, Budget, Entry, Method, Question, Request};

/// The paths from a maze's start to its goal. [`Question::One`] gives a shortest one.
pub struct Maze(pub maze::Maze);

impl Entry for Maze {
    type Solution = Route;

    const FORMATS: &[(Format, &str)] = &[
        (Format::Text, "The maze with the path drawn in, and a blank line between two"),
        (Format::Json, "One array of paths, each an array of [ROW,COL]"),
        JSON_LINES,
        (Format::Csv, "One row a path, with a field for each square"),
        (Format::Png, "A picture of one path"),
        SVG,
    ];

    fn default_question(&self) -> Question {
        Question::One
    }

    fn method(&self, question: Question, _: Option<u64>) -> Method {
        match question {
            Question::One | Question::Any => Method::Direct("a shortest path"),
            Question::First => Method::Shortcut,
            _ => Method::Tree,
        }
    }

    fn direct(&self, question: Question, budget: &Budget<'_>) -> Option<Answer<Route>> {
        match question {
            Question::First => maze::first(&self.0, budget.watch).map(Answer::One),
            _ => maze::shortest(&self.0, budget.watch).map(Answer::One),
        }
    }

    fn route(
        &self,
        request: &Request<'_>,
        budget: &Budget<'_>,
    ) -> Result<crate::Route<Route>, Error> {
        let maze = self.0.clone();
        let plan = || budget.planned(maze::counting(&self.0, budget.watch))?;
        match sweep::answer("maze by the sweep", move || maze.identity(), plan, request, budget) {
            Some(reply) => Ok(crate::Route::Answered(reply)),
            None => self.tree(request.question, budget).map(crate::Route::Search),
        }
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Route>, Error> {
        let name = |tree, version| {
            let maze = self.0.clone();
            Name::new(tree, version, move || maze.identity())
        };
        if question == Question::Count && PathCounting::suits(budget.limit) {
            let plan = || budget.planned(maze::counting(&self.0, budget.watch))?;
            let problem = budget.plan_or(plan).map_err(|error| {
                Error::new(format!("{error}; --limit 1000 counts up to a thousand"))
            })?;
            return Ok(Tree::for_counting(problem, name("maze by edges", PathCounting::VERSION)));
        }
        let maze = self.0.clone();
        let printer = move |format| {
            let maze = maze.clone();
            move |listing: &Listing, out: &mut Vec<u8>| {
                let written = maze::write(format, &maze, listing.route(), out);
                written.expect("writing to memory cannot fail");
            }
        };
        Ok(Tree::for_listing(Listing::new(&self.0), name("maze", Listing::VERSION), printer))
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let paths = &mut textbook::Paths::new(&self.0);
        if !matches!(self.method(question, None), Method::Direct(_)) {
            return Ok(trace.page(paths, watch));
        }
        let note = "A breadth-first search gives the answer: a shortest path, or that there is none. \
            This page backtracks, so it may find another that is just as short.";
        Ok(trace.clone().note(note).limit(u64::MAX).cost_name("length").page_of_best(paths, watch))
    }

    fn write(&self, format: Format, route: &Route, out: &mut dyn Write) -> io::Result<()> {
        maze::write(format, &self.0, route, out)
    }

    fn picture(&self, route: Route) -> Option<Picture> {
        maze::picture(&self.0, route.squares())
    }
}
