//! Answers that the caller's thread finds by itself.

use super::best::announcer;
use super::{Search, Solutions};
use crate::goals::{BestSolution, Finder, Optimizer, Visitor, Writer};
use crate::run::Mode;
use crate::{Count, Objective, Outcome, Output, Printer, Problem};

impl<'a, P: Problem> Search<'a, P> {
    /// The first solution in depth-first order, where a node comes before its children.
    pub fn first(self) -> Outcome<Option<P::Solution>> {
        self.find(Mode::First)
    }

    /// Some solution. On one thread it is the first.
    pub fn any(self) -> Outcome<Option<P::Solution>> {
        self.find(Mode::Any)
    }

    /// The solution of least cost, and the first of them where several tie.
    pub fn best(mut self) -> Outcome<Option<P::Solution>>
    where
        P: Objective,
    {
        let (winner, announce) = (&BestSolution::new(), &announcer(self.on_improvement.take()));
        self.pick_with(Mode::Best, Optimizer::new(winner, announce), winner, |run, walk| {
            run.complete(walk)
        })
    }

    /// The number of solutions.
    pub fn count(self) -> Outcome<Count> {
        self.count_with(|run, walk| run.complete(walk))
    }

    /// Shows `visit` the state at each solution, in order, and returns their number. Nothing is
    /// allocated for a solution.
    pub fn visit(self, visit: impl FnMut(&P)) -> Outcome<u64> {
        self.list_with(Mode::Visit, Visitor::new(visit), |run, walk| run.complete(walk))
    }

    /// The solutions in order. Each is searched for only when it is asked for.
    pub fn solutions(self) -> Solutions<'a, P> {
        if self.options.cluster.is_some() {
            let (run, walker) = self.start(Mode::Replay);
            return Solutions::replaying(run, walker, None);
        }
        let (run, walker) = self.start(Mode::Visit);
        Solutions::walking(run, walker)
    }

    /// Prints the solutions to `output`, in order, and returns their number.
    pub fn write(mut self, printer: impl Printer<P>, output: Output<'a>) -> Outcome<u64> {
        let writer = Writer::new(printer, &output.separator, 1);
        self.options.output = Some(output);
        self.list_with(Mode::Write, writer, |run, walk| run.complete(walk))
    }

    fn find(self, mode: Mode) -> Outcome<Option<P::Solution>> {
        let winner = &BestSolution::new();
        self.pick_with(mode, Finder::new(winner), winner, |run, walk| run.complete(walk))
    }
}
