//! What the catalog knows about a problem.

use std::io::{self, Write};

use backtrail::{Picture, Watch};
use backtrail_problems::model::Value;
use backtrail_problems::{Error, Format};
use backtrail_view::{Page, Trace};

use crate::tree::Tree;
use crate::{Answer, Budget, Question, Reply, Request};

/// The kind of method that answers a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The engine searches a tree, and so honours every setting.
    Tree,
    /// A direct method is tried first. A tree gives the same answer more slowly, where that gives
    /// up or a setting needs a tree.
    Shortcut,
    /// Only the direct method of this name will do, so settings that need a tree are refused.
    Direct(&'static str),
}

/// How to go on with a request that no direct method has answered.
pub enum Route<S> {
    /// The engine searches this tree.
    Search(Tree<S>),
    /// The solver has dealt with it.
    Answered(Box<Reply<S>>),
}

/// A problem with its input.
pub trait Entry: Send + Sync {
    /// One of its solutions.
    type Solution: Send + 'static;

    /// The formats that it writes, and what each is, starting with the default.
    const FORMATS: &'static [(Format, &'static str)];

    /// The question that is answered if the user asks none.
    fn default_question(&self) -> Question;

    /// Which kind of method answers `question`, with this limit on solutions.
    fn method(&self, question: Question, limit: Option<u64>) -> Method {
        let _ = (question, limit);
        Method::Tree
    }

    /// Runs the direct method for `question`. It gives `None` if it was stopped or gave up,
    /// unless it has a [best solution so far](Budget::best_so_far).
    fn direct(&self, question: Question, budget: &Budget<'_>) -> Option<Answer<Self::Solution>> {
        let _ = (question, budget);
        None
    }

    /// The tree for `question`.
    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Self::Solution>, Error>;

    /// The same, unless the entry has a solver that deals with `request`.
    fn route(
        &self,
        request: &Request<'_>,
        budget: &Budget<'_>,
    ) -> Result<Route<Self::Solution>, Error> {
        self.tree(request.question, budget).map(Route::Search)
    }

    /// The page that plays its textbook search.
    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error>;

    /// Writes a solution in one of its [formats](Self::FORMATS). SVG is usually left to [`picture`](Self::picture).
    fn write(
        &self,
        format: Format,
        solution: &Self::Solution,
        out: &mut dyn Write,
    ) -> io::Result<()>;

    /// What goes around and between its solutions.
    fn frame(&self, format: Format) -> Frame {
        Frame::of_paragraphs(format)
    }

    /// The name and the value of what `question` asks of `solution`, such as its length, if they are
    /// worth showing. Text has them on a line above a single answer.
    fn objective(
        &self,
        question: Question,
        solution: &Self::Solution,
    ) -> Option<(&'static str, Value)> {
        let _ = (question, solution);
        None
    }

    /// The picture of a solution, if it has pictures and this one is not too large.
    fn picture(&self, solution: Self::Solution) -> Option<Picture> {
        let _ = solution;
        None
    }

    /// Whether [`write`](Self::write) makes the SVG for `question` itself, or why there can be none.
    fn writes_svg(&self, question: Question) -> Result<bool, Error> {
        let _ = question;
        Ok(false)
    }

    /// Why there is no solution, where that shows without a search.
    fn obstacle(&self) -> Option<String> {
        None
    }

    /// What to add when an answer turns out to have no solution.
    fn why_none(&self) -> Option<String> {
        self.obstacle()
    }

    /// What to tell a user whose question proves slow.
    fn advice(&self, question: Question) -> Option<&'static str> {
        let _ = question;
        None
    }
}

/// The text before, between and after the solutions of an answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// An opening bracket, or a heading.
    pub open: String,
    /// What parts two solutions.
    pub between: &'static str,
    /// A closing bracket.
    pub close: &'static str,
}

impl Frame {
    /// For solutions whose text is one line.
    pub fn of_lines(format: Format) -> Self {
        match format {
            Format::Json => Self { open: "[".to_owned(), between: ",", close: "]\n" },
            _ => Self::default(),
        }
    }

    /// For solutions whose text is several lines, so that a blank one parts them.
    pub fn of_paragraphs(format: Format) -> Self {
        match format {
            Format::Text => Self { between: "\n", ..Self::default() },
            _ => Self::of_lines(format),
        }
    }

    /// The frame of `entry` for a single answer to `question`, which in text has the objective.
    pub fn of_answer<E: Entry>(
        entry: &E,
        format: Format,
        question: Question,
        solution: &E::Solution,
    ) -> Self {
        let mut frame = entry.frame(format);
        if let (Format::Text, Some((name, value))) = (format, entry.objective(question, solution)) {
            frame.open += &format!("# {name}: {value}\n");
        }
        frame
    }

    /// Writes `solutions` of `entry` in this frame.
    pub fn write<E: Entry>(
        &self,
        entry: &E,
        format: Format,
        solutions: &[E::Solution],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        out.write_all(self.open.as_bytes())?;
        for (number, solution) in solutions.iter().enumerate() {
            out.write_all(if number == 0 { b"" } else { self.between.as_bytes() })?;
            entry.write(format, solution, out)?;
        }
        out.write_all(self.close.as_bytes())
    }
}
