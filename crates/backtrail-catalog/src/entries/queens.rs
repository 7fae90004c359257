//! N-Queens.

use std::io::{self, Write};

use backtrail::{Picture, Watch};
use backtrail_problems::queens::{
    self, Board, BoardPrinter, Counting, Distinct, Listing, Lookahead, Order, textbook,
};
use backtrail_problems::{Error, Format, Simd};
use backtrail_view::{Page, Trace};

use super::{JSON_LINES, SVG};
use crate::tree::{Name, Portable, Tree};
use crate::{Answer, Budget, Entry, Method, Question};

/// The ways to fill a board with queens. A solution is the column of each row's queen.
pub struct Queens {
    board: Board,
    distinct: bool,
    order: Order,
    simd: Simd,
}

impl Queens {
    /// Drawing a larger board in characters takes over a gigabyte.
    pub const LARGEST_DRAWN: usize = 1 << 15;

    /// With `distinct`, there is one board of each set that are images of each other.
    pub fn new(board: Board, distinct: bool, order: Order) -> Result<Self, Error> {
        Ok(Self { board, distinct, order, simd: Simd::from_env()? })
    }

    fn name(&self, tree: &'static str, version: u32, order: Option<Order>) -> Name {
        let (board, distinct) = (self.board.clone(), self.distinct);
        Name::new(tree, version, move || board.identity(distinct, order))
    }

    fn listing<P>(&self, listing: P, tree: &'static str) -> Tree<Vec<usize>>
    where
        P: Listing + Portable<Solution = Vec<usize>>,
        Distinct<P>: Portable<Solution = Vec<usize>> + Listing,
    {
        let name = self.name(tree, queens::VERSION, Some(self.order));
        match self.distinct {
            true => Tree::for_listing(Distinct::new(listing), name, BoardPrinter::new),
            false => Tree::for_listing(listing, name, BoardPrinter::new),
        }
    }
}

impl Entry for Queens {
    type Solution = Vec<usize>;

    const FORMATS: &[(Format, &str)] = &[
        (Format::Text, "Rows of . and Q, with a blank line between boards"),
        (Format::Json, "One array of boards"),
        JSON_LINES,
        (Format::Columns, "One line a board: the column of each row's queen, from 0"),
        (Format::Csv, "The same, with commas"),
        SVG,
    ];

    fn default_question(&self) -> Question {
        Question::All
    }

    fn method(&self, question: Question, _: Option<u64>) -> Method {
        match question {
            Question::Any if !self.distinct => Method::Direct("queens --any"),
            _ => Method::Tree,
        }
    }

    fn direct(&self, _: Question, budget: &Budget<'_>) -> Option<Answer<Vec<usize>>> {
        queens::any(&self.board, budget.watch).map(Answer::One)
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Vec<usize>>, Error> {
        let Self { board, distinct, order, simd } = self;
        if question == Question::Count && Counting::suits(board, *distinct, budget.limit) {
            let problem =
                if *distinct { Counting::distinct(board.size()) } else { Counting::new(board) };
            let problem = problem?.with_simd(*simd);
            let tree = |problem, tree| {
                let name = self.name(tree, Counting::VERSION, None);
                Tree::for_counting(problem, name.with_kernel(simd.name()))
            };
            let by_halves = tree(problem.clone(), "queens by halves");
            return Ok(match Counting::suits_parts(board) {
                true => tree(problem.in_parts(), "queens by parts").replacing(by_halves),
                false => by_halves,
            });
        }
        let wants_all =
            matches!(question, Question::Count | Question::All | Question::Sample { .. });
        if wants_all && board.size() <= queens::Queens::MAX_SIZE {
            return Ok(self.listing(queens::Queens::new(board, *order)?, "queens"));
        }
        let listing = Lookahead::new(board, *order)?;
        Ok(self.listing(listing, "queens with look-ahead"))
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let Self { board, order, .. } = self;
        let note = "The answer is built by a formula or by repairing a guess, with no such search. \
            This page finds the first board in order, which may be another.";
        let is_built = matches!(self.method(question, None), Method::Direct(_));
        let trace = if is_built { trace.clone().note(note) } else { trace.clone() };
        Ok(match queens::Queens::new(board, *order) {
            Ok(listing) if self.distinct => {
                trace.page(&mut queens::illustrated(Distinct::new(listing)), watch)
            }
            _ => {
                Lookahead::new(board, *order)?;
                trace.taking_invalid().page(&mut textbook::Queens::new(board, *order), watch)
            }
        })
    }

    fn write(&self, format: Format, columns: &Vec<usize>, out: &mut dyn Write) -> io::Result<()> {
        queens::write(format, columns, out)
    }

    fn picture(&self, columns: Vec<usize>) -> Option<Picture> {
        queens::picture(&self.board, &columns)
    }

    fn obstacle(&self) -> Option<String> {
        self.board.clash().map(|clash| clash.to_string())
    }

    fn advice(&self, question: Question) -> Option<&'static str> {
        let advice = "the first board in order can take very long; --any finds some board at once";
        (question == Question::First).then_some(advice)
    }
}
