//! Answers that several threads find together.

use super::solutions::Replay;
use super::{Search, Solutions, Threads, finish_listing, run_to_the_end, write_to_the_end};
use crate::goals::{Finder, Optimizer, Tracer, Writer};
use crate::run::Aim;
use crate::{Count, Objective, Outcome, Output, Printer, Problem};

impl<'a, P: Problem + Clone + Send> Search<'a, P, Threads> {
    /// The first solution in depth-first order, as on one thread.
    pub fn first(self) -> Outcome<Option<P::Solution>>
    where
        P::Solution: Send,
    {
        self.pick_with(Finder::new(), Aim::First, |run| {
            run.with_workers(Finder::new, run_to_the_end)
        })
    }

    /// Whichever solution a thread finds first.
    pub fn any(self) -> Outcome<Option<P::Solution>>
    where
        P::Solution: Send,
    {
        self.pick_with(Finder::new(), Aim::Any, |run| run.with_workers(Finder::new, run_to_the_end))
    }

    /// The solution of least cost, and the first of them where several tie.
    pub fn best(self) -> Outcome<Option<P::Solution>>
    where
        P: Objective<Solution: Send>,
    {
        self.pick_with(Optimizer::new(), Aim::Best, |run| {
            run.with_workers(Optimizer::new, run_to_the_end)
        })
    }

    /// The number of solutions.
    pub fn count(self) -> Outcome<Count> {
        self.count_with(|run| {
            let counter = run.goal().sibling();
            run.with_workers(move || counter.sibling(), run_to_the_end);
        })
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
        let mut run = self.start_listing(Tracer::default(), true);
        run.with_workers(Tracer::default, |run| {
            let mut replay = Replay::default();
            while let Some(problem) = replay.next(run) {
                visit(problem);
            }
        });
        finish_listing(&mut run)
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
        let mut run = self.start_listing(Tracer::default(), true);
        let crew = run.start_crew(Tracer::default);
        Solutions::replaying(run, Some(crew))
    }

    /// Prints the solutions to `output`, in order, and returns their number. Each thread prints what
    /// it finds, with a clone of `printer`.
    pub fn write(
        self,
        printer: impl Printer<P> + Clone + Send,
        output: Output<'a>,
    ) -> Outcome<u64> {
        let writer = Writer::new(printer, &output.separator, self.options.threads);
        let mut run = self.start_writing(writer.clone(), output);
        run.with_workers(move || writer.clone(), write_to_the_end);
        finish_listing(&mut run)
    }

    fn on_one_thread(self) -> Search<'a, P> {
        Search { options: self.options, ..Search::new(self.problem) }
    }
}
