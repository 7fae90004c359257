//! Any problem, behind one interface. The engine is still compiled for each, so nodes cost no more.

use std::task::Poll;

use backtrail::{Count, Error, Hand, Objective, Outcome, Problem, Solutions, Stop};

use crate::decode::Row;
use crate::settings::{Label, Settings, stop_of};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Count,
    First,
    Any,
    Best,
    List,
}

/// How a search ended, and what it had found by then.
pub struct Ending {
    pub found: Found,
    pub stop: Option<Stop>,
}

pub enum Found {
    Count(Count),
    One(Option<Row>),
    /// A listing, which has yet to be walked.
    Rows(Box<dyn Rows>),
}

pub trait Rows: Send {
    fn poll(&mut self) -> Poll<Option<Row>>;

    /// The number of solutions handed out, and why there were no more if it was not the end. The
    /// arguments are those of [`Solutions::suspend`].
    fn finish(self: Box<Self>, repeats_last: bool, is_in_place: bool) -> (u64, Option<Stop>);

    /// The number of solutions, if a checkpoint says that all have been handed out.
    fn finished_earlier(&self) -> Option<u64> {
        None
    }
}

/// Does a cluster's job, and returns its report.
pub type Work = Box<dyn FnMut(&str) -> Result<String, Error> + Send>;

pub trait Tree: Send {
    fn run(self: Box<Self>, aim: Aim, settings: &Settings) -> Ending;

    fn work(self: Box<Self>, memory: usize) -> Work;
}

/// A problem that can move between threads, even in the middle of a search.
pub trait Portable:
    Problem<Choice: Send, Choices: IntoIterator<IntoIter: Send>, Solution: Into<Row> + Send>
    + Clone
    + Send
    + 'static
{
}

impl<P> Portable for P where
    P: Problem<Choice: Send, Choices: IntoIterator<IntoIter: Send>, Solution: Into<Row> + Send>
        + Clone
        + Send
        + 'static
{
}

/// For every aim but the best.
pub struct Plain<P>(pub P, pub Label);

/// For a count alone, which spares compiling the rest.
pub struct Counted<P>(pub P, pub Label);

/// For the best alone.
pub struct Ranked<P>(pub P, pub Label);

impl<P: Portable> Tree for Plain<P> {
    fn run(self: Box<Self>, aim: Aim, settings: &Settings) -> Ending {
        let search = settings.search(self.0, &self.1).threads(settings.threads());
        match aim {
            Aim::Count => Ending::of(search.count(), Found::Count),
            Aim::List => Ending::complete(Found::Rows(Box::new(search.solutions()))),
            Aim::Any => Ending::of_one(search.any()),
            Aim::First | Aim::Best => Ending::of_one(search.first()),
        }
    }

    fn work(self: Box<Self>, memory: usize) -> Work {
        working(Hand::new(self.0, memory))
    }
}

impl<P: Portable> Tree for Counted<P> {
    fn run(self: Box<Self>, _: Aim, settings: &Settings) -> Ending {
        Ending::of(
            settings.search(self.0, &self.1).threads(settings.threads()).count(),
            Found::Count,
        )
    }

    fn work(self: Box<Self>, memory: usize) -> Work {
        working(Hand::new(self.0, memory))
    }
}

impl<P: Portable + Objective> Tree for Ranked<P> {
    fn run(self: Box<Self>, _: Aim, settings: &Settings) -> Ending {
        Ending::of_one(settings.search(self.0, &self.1).threads(settings.threads()).best())
    }

    fn work(self: Box<Self>, memory: usize) -> Work {
        working(Hand::new(self.0, memory).optimizing())
    }
}

fn working<P: Portable>(mut hand: Hand<P>) -> Work {
    Box::new(move |job| hand.work(job))
}

impl Ending {
    pub fn complete(found: Found) -> Self {
        Self { found, stop: None }
    }

    fn of<T>(outcome: Outcome<T>, found: impl FnOnce(T) -> Found) -> Self {
        Self { stop: stop_of(outcome.status()), found: found(outcome.partial()) }
    }

    fn of_one<S: Into<Row>>(outcome: Outcome<Option<S>>) -> Self {
        Self::of(outcome, |solution| Found::One(solution.map(Into::into)))
    }
}

impl<P: Portable> Rows for Solutions<'static, P> {
    fn poll(&mut self) -> Poll<Option<Row>> {
        Solutions::poll(self).map(|solution| solution.map(Into::into))
    }

    fn finished_earlier(&self) -> Option<u64> {
        Solutions::finished_earlier(self)
    }

    fn finish(self: Box<Self>, repeats_last: bool, is_in_place: bool) -> (u64, Option<Stop>) {
        let outcome = self.suspend(repeats_last, is_in_place);
        let stop = stop_of(outcome.status());
        (outcome.partial(), stop)
    }
}

/// A listing that a direct method has found whole.
impl Rows for (Option<Row>, u64) {
    fn poll(&mut self) -> Poll<Option<Row>> {
        self.1 += u64::from(self.0.is_some());
        Poll::Ready(self.0.take())
    }

    fn finish(self: Box<Self>, _: bool, _: bool) -> (u64, Option<Stop>) {
        (self.1, None)
    }
}
