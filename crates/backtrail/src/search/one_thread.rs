//! Answers that the caller's thread finds by itself.

use super::{Search, Solutions, finish_listing, run_to_the_end, write_to_the_end};
use crate::goals::{Finder, Holder, Optimizer, Tracer, Visitor, Writer};
use crate::run::Aim;
use crate::{Count, Objective, Outcome, Output, Printer, Problem};

impl<'a, P: Problem> Search<'a, P> {
    /// The first solution in depth-first order, where a node comes before its children.
    pub fn first(self) -> Outcome<Option<P::Solution>> {
        self.pick_with(Finder::new(), Aim::First, run_to_the_end)
    }

    /// Some solution. On one thread it is the first.
    pub fn any(self) -> Outcome<Option<P::Solution>> {
        self.pick_with(Finder::new(), Aim::Any, run_to_the_end)
    }

    /// The solution of least cost, and the first of them where several tie.
    pub fn best(self) -> Outcome<Option<P::Solution>>
    where
        P: Objective,
    {
        self.pick_with(Optimizer::new(), Aim::Best, run_to_the_end)
    }

    /// The number of solutions.
    pub fn count(self) -> Outcome<Count> {
        self.count_with(run_to_the_end)
    }

    /// Shows `visit` the state at each solution, in order, and returns their number. Nothing is
    /// allocated for a solution.
    pub fn visit(self, visit: impl FnMut(&P)) -> Outcome<u64> {
        let mut run = self.start_listing(Visitor::new(visit), false);
        run_to_the_end(&mut run);
        finish_listing(&mut run)
    }

    /// The solutions in order. Each is searched for only when it is asked for.
    pub fn solutions(self) -> Solutions<'a, P> {
        if self.options.cluster.is_some() {
            return Solutions::replaying(self.start_listing(Tracer::default(), true), None);
        }
        Solutions::walking(self.start_listing(Holder::new(), false))
    }

    /// Prints the solutions to `output`, in order, and returns their number.
    pub fn write(self, printer: impl Printer<P>, output: Output<'a>) -> Outcome<u64> {
        let mut run = self.start_writing(Writer::new(printer, &output.separator, 1), output);
        write_to_the_end(&mut run);
        finish_listing(&mut run)
    }
}
