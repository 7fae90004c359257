//! Packing puzzles.

use std::io::{self, Write};
use std::sync::Arc;

use backtrail::{Picture, Problem, Stop, Watch};
use backtrail_problems::pack::{self, Packing, Puzzle, Symmetries};
use backtrail_problems::{Error, Format, Simd};
use backtrail_view::{Page, Trace};

use super::cover::sweep_before_search;
use super::{JSON_LINES, SVG};
use crate::tree::{Name, Tree};
use crate::{Budget, Entry, Question, Reply, Request, Route};

/// The ways to pack a board. A solution is the numbers of its placements.
pub struct Pack {
    puzzle: Arc<Puzzle>,
    distinct: bool,
    simd: Simd,
}

impl Pack {
    /// With `distinct`, there is one solution of each set that are images of each other.
    pub fn new(puzzle: Puzzle, distinct: bool) -> Result<Self, Error> {
        Ok(Self { puzzle: Arc::new(puzzle), distinct, simd: Simd::from_env()? })
    }

    /// The name of a tree and its root, unless told to stop.
    fn root(&self, is_full_count: bool, watch: &Watch<'_>) -> Option<(&'static str, Packing)> {
        let puzzle = &self.puzzle;
        if !self.distinct {
            return Some(("pack", Packing::new(puzzle)));
        }
        let symmetries = Symmetries::of(puzzle, watch)?;
        let counting = is_full_count.then(|| Packing::counting_distinct(puzzle, &symmetries));
        Some(match counting.flatten() {
            Some(root) => ("pack by symmetries", root),
            None => ("pack distinct", Packing::distinct(puzzle, &symmetries)),
        })
    }

    fn root_for(
        &self,
        question: Question,
        budget: &Budget<'_>,
    ) -> Result<(&'static str, Packing), Error> {
        // One solution is distinct anyway, and the least of its images may be far harder to find.
        if question == Question::Any {
            return Ok(("pack", Packing::new(&self.puzzle)));
        }
        let is_full_count = question == Question::Count && budget.limit.is_none();
        budget.planned(self.root(is_full_count, budget.watch))
    }

    fn tree_of(&self, tree: &'static str, root: Packing) -> Tree<Vec<usize>> {
        let (named, printed) = (Arc::clone(&self.puzzle), Arc::clone(&self.puzzle));
        let name = Name::new(tree, Packing::VERSION, move || named.identity());
        let printer = move |format| {
            let puzzle = Arc::clone(&printed);
            move |state: &Packing, out: &mut Vec<u8>| {
                pack::write(format, &puzzle, &state.solution(), out);
            }
        };
        Tree::for_listing(root, name.with_kernel(self.simd.name()), printer)
    }
}

impl Entry for Pack {
    type Solution = Vec<usize>;

    const FORMATS: &[(Format, &str)] = &[
        (
            Format::Text,
            "The board with a piece's name in each cell, and a blank line between boards",
        ),
        (Format::Json, "One array of solutions, each an array of pieces with their cells"),
        JSON_LINES,
        (Format::Csv, "One row a solution, with a field for each cell"),
        SVG,
    ];

    fn default_question(&self) -> Question {
        Question::First
    }

    fn route(
        &self,
        request: &Request<'_>,
        budget: &Budget<'_>,
    ) -> Result<Route<Vec<usize>>, Error> {
        let Request { question, settings, .. } = request;
        let (tree, mut root) = self.root_for(*question, budget)?;
        let was_interrupted = sweep_before_search(request, budget, |watch| {
            root.sweep(budget.memory(), settings.thread_count(), watch);
        });
        Ok(match was_interrupted {
            true => Route::Answered(Box::new(Reply::stopped(*question, Stop::Cancelled))),
            false => Route::Search(self.tree_of(tree, root)),
        })
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Vec<usize>>, Error> {
        self.root_for(question, budget).map(|(tree, root)| self.tree_of(tree, root))
    }

    fn page(&self, trace: &Trace, _: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let (_, root) =
            self.root(false, watch).ok_or_else(|| Error::new("stopped while planning"))?;
        let (mut packing, forced) = pack::illustrated(&self.puzzle, root);
        Ok(trace.clone().forced(forced).page(&mut packing, watch))
    }

    fn write(&self, format: Format, solution: &Vec<usize>, out: &mut dyn Write) -> io::Result<()> {
        let mut text = Vec::new();
        pack::write(format, &self.puzzle, solution, &mut text);
        out.write_all(&text)
    }

    fn picture(&self, solution: Vec<usize>) -> Option<Picture> {
        pack::picture(&self.puzzle, &solution)
    }

    fn obstacle(&self) -> Option<String> {
        self.puzzle.obstacle().map(str::to_owned)
    }

    fn advice(&self, question: Question) -> Option<&'static str> {
        let advice = "the first distinct solution can take very long; --any takes whichever comes";
        (self.distinct && question == Question::First).then_some(advice)
    }
}
