//! What comes of a request.

use std::task::Poll;

use backtrail::{Count, Estimate, Outcome, Problem, Solutions, Stats, Status, Stop, Tally};

use crate::{Bounds, Question, SolverStats};

/// An answer whose solutions are of type `S`.
pub enum Answer<S> {
    /// The number of solutions.
    Count(Count),
    /// The number for each length that has any.
    CountByLength(Tally),
    /// The name of a tally's key, and the number for each value of it, which is written as JSON.
    Table(&'static str, Vec<(String, Count)>),
    /// A solution, unless there is none.
    One(Option<S>),
    /// A sample, or a listing that a direct method has found whole.
    Several(Vec<S>),
    /// A listing that is searched for as it is read.
    Stream(Box<dyn Stream<S>>),
    /// The number of solutions that went to the request's output.
    Written(u64),
    /// A forecast, unless there was no time for one.
    Estimate(Option<Estimate>),
}

/// An answer, and how the work on it ended.
pub struct Reply<S> {
    /// The answer, or after a stop what had been found by then.
    pub answer: Answer<S>,
    /// Why the work gave up or failed, if it did.
    pub stop: Option<Stop>,
    /// Whether the answer is whole. It can be in spite of a stop, if only the last save failed.
    pub is_complete: bool,
    /// What a shard's count has beyond a whole number.
    pub fraction: f64,
    /// The work of a search. A direct method has none.
    pub stats: Option<Stats>,
    /// Where the solver stood at the end, if it ran.
    pub solver_stats: Option<SolverStats>,
    /// For an entry with an [objective](crate::Entry::objective): that of the answer, and the bound
    /// that was proven before any stop.
    pub bounds: Bounds,
    /// The name of the search's kernel.
    pub kernel: &'static str,
}

impl<S> Reply<S> {
    pub(crate) fn new(answer: Answer<S>, stop: Option<Stop>) -> Self {
        Self {
            answer,
            is_complete: stop.is_none(),
            stop,
            fraction: 0.0,
            stats: None,
            solver_stats: None,
            bounds: Bounds::default(),
            kernel: "none",
        }
    }

    /// The reply of work that was stopped before it found anything.
    pub(crate) fn stopped(question: Question, stop: Stop) -> Self {
        let nothing = match question {
            Question::Count => Answer::Count(0.into()),
            Question::CountByLength => Answer::CountByLength(Tally::new()),
            Question::All => Answer::Written(0),
            Question::Top { .. } => Answer::Several(Vec::new()),
            _ => Answer::One(None),
        };
        Self::new(nothing, Some(stop))
    }

    pub(crate) fn of<T>(outcome: Outcome<T>, answer: impl FnOnce(T) -> Answer<S>) -> Self {
        let (stop, stats) = (stop_of(outcome.status()), Some(outcome.stats().clone()));
        let is_complete = outcome.is_complete();
        Self { is_complete, stats, ..Self::new(answer(outcome.partial()), stop) }
    }
}

impl<S: 'static> Reply<S> {
    /// The same reply, with each solution converted.
    pub fn map<T>(self, convert: impl Fn(S) -> T + Send + 'static) -> Reply<T> {
        let Self { answer, stop, is_complete, fraction, stats, solver_stats, bounds, kernel } =
            self;
        let answer = match answer {
            Answer::Count(count) => Answer::Count(count),
            Answer::CountByLength(counts) => Answer::CountByLength(counts),
            Answer::Table(heading, rows) => Answer::Table(heading, rows),
            Answer::One(solution) => Answer::One(solution.map(convert)),
            Answer::Several(all) => Answer::Several(all.into_iter().map(convert).collect()),
            Answer::Stream(stream) => Answer::Stream(Box::new(Converted { stream, convert })),
            Answer::Written(solutions) => Answer::Written(solutions),
            Answer::Estimate(estimate) => Answer::Estimate(estimate),
        };
        Reply { answer, stop, is_complete, fraction, stats, solver_stats, bounds, kernel }
    }
}

pub(crate) fn stop_of(status: &Status) -> Option<Stop> {
    if let Status::Stopped(stop) = status { Some(stop.clone()) } else { None }
}

/// The engine's [`Solutions`] of any problem.
pub trait Stream<S>: Send {
    /// The next solution, unless one slice of the search passes first.
    fn poll(&mut self) -> Poll<Option<S>>;

    /// The number of solutions handed out, and why there were no more if it was not the end. The
    /// arguments are those of [`Solutions::suspend`].
    fn finish(self: Box<Self>, repeats_last: bool, is_in_place: bool) -> (u64, Option<Stop>);

    /// The number of solutions, if a checkpoint says that all have been handed out.
    fn finished_earlier(&self) -> Option<u64> {
        None
    }
}

impl<P: Problem> Stream<P::Solution> for Solutions<'static, P>
where
    Self: Send,
{
    fn poll(&mut self) -> Poll<Option<P::Solution>> {
        Solutions::poll(self)
    }

    fn finish(self: Box<Self>, repeats_last: bool, is_in_place: bool) -> (u64, Option<Stop>) {
        let outcome = self.suspend(repeats_last, is_in_place);
        let stop = stop_of(outcome.status());
        (outcome.partial(), stop)
    }

    fn finished_earlier(&self) -> Option<u64> {
        Solutions::finished_earlier(self)
    }
}

struct Converted<S, F> {
    stream: Box<dyn Stream<S>>,
    convert: F,
}

impl<S, T, F: Fn(S) -> T + Send> Stream<T> for Converted<S, F> {
    fn poll(&mut self) -> Poll<Option<T>> {
        self.stream.poll().map(|solution| solution.map(&self.convert))
    }

    fn finish(self: Box<Self>, repeats_last: bool, is_in_place: bool) -> (u64, Option<Stop>) {
        self.stream.finish(repeats_last, is_in_place)
    }

    fn finished_earlier(&self) -> Option<u64> {
        self.stream.finished_earlier()
    }
}
