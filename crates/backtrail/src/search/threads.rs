//! Answers that several threads find together.

use std::task::Poll;

use super::best::announcer;
use super::{Search, Solutions, Threads};
use crate::goals::{BestSolution, Finder, Optimizer, PathRecorder, Writer};
use crate::run::{Mode, Replay};
use crate::{Count, Objective, Outcome, Output, Printer, Problem};

impl<'a, P: Problem + Clone + Send> Search<'a, P, Threads> {
    /// The first solution in depth-first order, as on one thread.
    pub fn first(self) -> Outcome<Option<P::Solution>>
    where
        P::Solution: Send,
    {
        self.find(Mode::First)
    }

    /// Whichever solution a thread finds first.
    pub fn any(self) -> Outcome<Option<P::Solution>>
    where
        P::Solution: Send,
    {
        self.find(Mode::Any)
    }

    /// The solution of least cost, and the first of them where several tie.
    pub fn best(mut self) -> Outcome<Option<P::Solution>>
    where
        P: Objective<Solution: Send>,
    {
        let (winner, announce) = (&BestSolution::new(), &announcer(self.on_improvement.take()));
        self.pick_with(Mode::Best, Optimizer::new(winner, announce), winner, |run, walk| {
            run.complete_with_workers(walk)
        })
    }

    /// The number of solutions.
    pub fn count(self) -> Outcome<Count> {
        self.count_with(|run, walk| run.complete_with_workers(walk))
    }

    /// Shows `visit` the state at each solution, in order and on the caller's thread, and returns
    /// their number. Nothing is allocated for a solution.
    ///
    /// That thread replays the path to each solution. So more threads help where solutions are
    /// sparse, and not where nearly every leaf is one.
    pub fn visit(self, mut visit: impl FnMut(&P)) -> Outcome<u64> {
        if self.options.threads == 1 {
            return self.on_one_thread().visit(visit);
        }
        let (mut run, mut walker) = self.start(Mode::Replay);
        let (mut recorder, mut replay) = (PathRecorder::default(), Replay::default());
        let walk = &mut walker.with(&mut recorder);
        let first = run.first_worker(walk);
        run.with_workers(first, &mut |run| {
            loop {
                match replay.poll(run, walk) {
                    Poll::Ready(true) => visit(&walk.walker.problem),
                    Poll::Ready(false) => return,
                    Poll::Pending => {}
                }
            }
        });
        run.finish_listing(walk)
    }

    /// The solutions in order. The threads search a bounded way ahead, and end when the iterator is
    /// dropped. As with `visit`, the caller's thread replays each solution.
    pub fn solutions(self) -> Solutions<'a, P>
    where
        P: 'static,
    {
        if self.options.threads == 1 {
            return self.on_one_thread().solutions();
        }
        let (mut run, mut walker) = self.start(Mode::Replay);
        let pool = run.start_pool(&mut walker.with(&mut PathRecorder::default()));
        Solutions::replaying(run, walker, Some(pool))
    }

    /// Prints the solutions to `output`, in order, and returns their number. Each thread prints what
    /// it finds, with a clone of `printer`.
    pub fn write(
        mut self,
        printer: impl Printer<P> + Clone + Send,
        output: Output<'a>,
    ) -> Outcome<u64> {
        let writer = Writer::new(printer, &output.separator, self.options.threads);
        self.options.output = Some(output);
        self.list_with(Mode::Write, writer, |run, walk| run.complete_with_workers(walk))
    }

    pub(super) fn on_one_thread(self) -> Search<'a, P> {
        Search { options: self.options, ..Search::new(self.problem) }
    }

    fn find(self, mode: Mode) -> Outcome<Option<P::Solution>>
    where
        P::Solution: Send,
    {
        let winner = &BestSolution::new();
        self.pick_with(mode, Finder::new(winner), winner, |run, walk| {
            run.complete_with_workers(walk)
        })
    }
}
