//! Knight's tours.

use std::io::{self, Write};

use backtrail::{Picture, Watch};
use backtrail_problems::knight::{self, Listing, TourPrinter, Tours, textbook};
use backtrail_problems::{Error, Format, PathCounting, Square};
use backtrail_view::{Page, Trace};

use super::{JSON_LINES, SVG, sweep};
use crate::tree::{Name, Tree};
use crate::{Answer, Budget, Entry, Method, Question, Request, Route};

/// The tours of a board. A solution is its squares in order.
pub struct Knight(pub Tours);

impl Entry for Knight {
    type Solution = Vec<Square>;

    const FORMATS: &[(Format, &str)] = &[
        (Format::Text, "The board with move numbers, and a blank line between boards"),
        (Format::Json, "One array of tours, each an array of [row,column]"),
        JSON_LINES,
        (Format::Csv, "One row a tour, with a field for each square"),
        SVG,
    ];

    fn default_question(&self) -> Question {
        Question::One
    }

    fn method(&self, question: Question, _: Option<u64>) -> Method {
        match question {
            Question::One | Question::Any => Method::Direct("finding some tour"),
            _ => Method::Tree,
        }
    }

    fn direct(&self, _: Question, budget: &Budget<'_>) -> Option<Answer<Vec<Square>>> {
        knight::find(&self.0, budget.watch).map(Answer::One)
    }

    fn route(
        &self,
        request: &Request<'_>,
        budget: &Budget<'_>,
    ) -> Result<Route<Vec<Square>>, Error> {
        let tours = self.0;
        let (input, plan) = (move || tours.identity(), || knight::counting(&tours));
        if tours.obstacle().is_none()
            && let Some(reply) = sweep::answer("knight by the sweep", input, plan, request, budget)
        {
            return Ok(Route::Answered(reply));
        }
        self.tree(request.question, budget).map(Route::Search)
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Vec<Square>>, Error> {
        let tours = self.0;
        let name = |tree, version| Name::new(tree, version, move || tours.identity());
        let is_by_edges = PathCounting::suits(budget.limit) && tours.obstacle().is_none();
        if question == Question::Count && is_by_edges {
            let name = name("knight by edges", PathCounting::VERSION);
            return Ok(Tree::for_counting(budget.plan_or(|| knight::counting(&tours))?, name));
        }
        let listing = Listing::new(&tours)?;
        let name = name("knight by squares", Listing::VERSION).with_kernel("shared endings");
        Ok(Tree::for_listing(listing, name, TourPrinter::new))
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let (mut listing, mut textbook) = (Listing::new(&self.0)?, textbook::Knight::new(&self.0));
        if self.0.obstacle().is_some() {
            let note = "This page shows a search that does not know that.";
            return Ok(trace.clone().note(note).page(&mut textbook, watch));
        }
        let note = "The answer comes from a faster method, which finds some tour. This page finds the \
            first tour in order, as --first does, and that may be another.";
        let is_direct = matches!(self.method(question, None), Method::Direct(_));
        let trace = if is_direct { trace.clone().note(note) } else { trace.clone() };
        // The textbook search closes a tour only by luck. It would show nothing but dead ends.
        Ok(match self.0 == self.0.closed() {
            true => trace.page(&mut listing, watch),
            false => trace.page(&mut textbook, watch),
        })
    }

    fn write(&self, format: Format, tour: &Vec<Square>, out: &mut dyn Write) -> io::Result<()> {
        knight::write(format, &self.0, tour, out)
    }

    fn picture(&self, tour: Vec<Square>) -> Option<Picture> {
        knight::picture(&self.0, tour)
    }

    fn obstacle(&self) -> Option<String> {
        self.0.obstacle().map(|obstacle| obstacle.to_string())
    }

    fn advice(&self, question: Question) -> Option<&'static str> {
        let advice = "the first tour in order can take very long; --any finds some tour at once";
        (question == Question::First).then_some(advice)
    }
}
