//! Any problem on the engine, behind one type. Its nodes cost no more for that.

mod name;

pub use name::Name;

use backtrail::{
    Estimate, Objective, Printer, Problem, RemoteWorker, Search, StateFile, Stop, Strategy,
    TallyKey, Threads, tally_table,
};
use backtrail_problems::Format;

use self::name::Boxed;
use crate::{Answer, Delivery, Question, Reply, Request, Settings};

/// Does a job of a cluster, and returns its report.
pub type Job = Box<dyn FnMut(&str) -> Result<String, backtrail::Error> + Send>;

/// A problem that can move between threads, even in the middle of a search.
pub trait Portable:
    Problem<Choice: Send, Choices: IntoIterator<IntoIter: Send>, Solution: Send>
    + Clone
    + Send
    + 'static
{
}

impl<P> Portable for P where
    P: Problem<Choice: Send, Choices: IntoIterator<IntoIter: Send>, Solution: Send>
        + Clone
        + Send
        + 'static
{
}

/// A search tree whose solutions are of type `S`.
///
/// Each constructor compiles the engine's inner loop only for the questions that it answers.
pub struct Tree<S> {
    name: Name,
    problem: Box<dyn Searchable<S>>,
    /// The tree that an earlier release searched instead.
    former: Option<Box<Self>>,
}

/// Starts each job that belongs to a former tree, since workers do not see the checkpoint.
const FORMER_JOB: &str = "former ";

type AsText<'a, S> = &'a (dyn Fn(&S) -> String + Sync);

trait Searchable<S> {
    fn search(self: Box<Self>, name: &Name, request: Request<'_>, text: AsText<'_, S>) -> Reply<S>;

    fn remote_worker(self: Box<Self>, memory: usize) -> Job;
}

/// A problem, with how to search it and how to work on a cluster's jobs.
struct Typed<P: Problem, F> {
    problem: P,
    search: F,
    worker: Box<dyn FnOnce(P, usize) -> RemoteWorker<P>>,
}

impl<S, P: Portable, F> Searchable<S> for Typed<P, F>
where
    F: FnOnce(P, &Name, Request<'_>, AsText<'_, S>) -> Reply<S>,
{
    fn search(self: Box<Self>, name: &Name, request: Request<'_>, text: AsText<'_, S>) -> Reply<S> {
        (self.search)(self.problem, name, request, text)
    }

    fn remote_worker(self: Box<Self>, memory: usize) -> Job {
        let mut worker = (self.worker)(self.problem, memory);
        Box::new(move |job| worker.work(job))
    }
}

impl<S: 'static> Tree<S> {
    /// A tree for counts alone.
    pub fn for_counting(problem: impl Portable, name: Name) -> Self {
        Self::new(problem, name, RemoteWorker::new, |problem, name, request, _| {
            count(problem, name, request)
        })
    }

    /// A tree for counts by length alone.
    pub fn for_counting_by_length<P: Portable>(
        problem: P,
        name: Name,
        length: impl Fn(&P) -> usize + Copy + Send + 'static,
    ) -> Self {
        let name = name.tally_by("length");
        let worker = move |problem, memory| RemoteWorker::new(problem, memory).tallying(length);
        Self::new(problem, name, worker, move |problem, name, request, _| {
            let search = name.search(problem, request.settings, None);
            match request.delivery {
                Delivery::Estimate(_) => forecast(search.estimate_tally(length)),
                _ => Reply::of(search.tally(length), Answer::CountByLength),
            }
        })
    }

    /// A tree whose count is a table, by the `key` that has this `heading`. Checkpoints hold the
    /// whole heading, and tables leave out what follows ` #` in it.
    pub fn for_tallying<P: Portable, K: TallyKey + Send + 'static>(
        problem: P,
        name: Name,
        heading: &'static str,
        key: impl Fn(&P) -> K + Clone + Send + 'static,
    ) -> Self {
        let (name, remote_key) = (name.tally_by(heading), key.clone());
        let shown = heading.split_once(" #").map_or(heading, |(shown, _)| shown);
        let worker = move |problem, memory| RemoteWorker::new(problem, memory).tallying(remote_key);
        Self::new(problem, name, worker, move |problem, name, request, _| {
            let search = name.search(problem, request.settings, None);
            if let Delivery::Estimate(_) = request.delivery {
                return forecast(search.estimate_tally(key));
            }
            Reply::of(search.tally(key), |tally| {
                Answer::Table(shown, tally_table(tally).expect("the search has written each key"))
            })
        })
    }

    /// A tree for every question but the best solution. `printer` makes the printer of a format.
    pub fn for_listing<P: Portable<Solution = S>, W: Printer<P> + Clone + Send>(
        problem: P,
        name: Name,
        printer: impl Fn(Format) -> W + 'static,
    ) -> Self {
        Self::new(problem, name, RemoteWorker::new, move |problem, name, request, text| {
            if request.question == Question::Count {
                return count(problem, name, request);
            }
            let Request { question, settings, delivery } = request;
            match (question, delivery) {
                (Question::Sample { .. }, Delivery::Estimate(_)) => {
                    let why =
                        "a sample has no forecast; it takes up to about two counts of the listing";
                    Reply::stopped(question, backtrail::Error::new(why).into())
                }
                (Question::Sample { size, seed }, _) => Reply::of(
                    name.search(problem, settings, None).sample(size, seed),
                    Answer::Several,
                ),
                (_, Delivery::Estimate(format)) => {
                    forecast(name.search(problem, settings, None).estimate_write(printer(format)))
                }
                (Question::All, Delivery::Written(format, output)) => {
                    let search = name.search(problem, settings, Some(format));
                    Reply::of(search.write(printer(format), output), Answer::Written)
                }
                (Question::All, Delivery::Values) => {
                    let solutions = name.search(problem, settings, None).solutions();
                    Reply::new(Answer::Stream(Box::new(solutions)), None)
                }
                (Question::Any, _) => {
                    Reply::of(for_one(name, problem, settings, text).any(), Answer::One)
                }
                _ => Reply::of(for_one(name, problem, settings, text).first(), Answer::One),
            }
        })
    }

    /// A tree for the best solution alone.
    pub fn for_optimizing(problem: impl Portable<Solution = S> + Objective, name: Name) -> Self {
        Self::for_optimizing_with(problem, name, |search| search)
    }

    /// The same, where `adjust` gives the search options of the problem's own, such as a starting bound.
    pub fn for_optimizing_with<P: Portable<Solution = S> + Objective>(
        problem: P,
        name: Name,
        adjust: impl for<'a> FnOnce(Search<'a, P, Threads>) -> Search<'a, P, Threads> + 'static,
    ) -> Self {
        let worker = |problem, memory| RemoteWorker::new(problem, memory).optimizing();
        Self::new(problem, name, worker, |problem, name, request, text| {
            let search = adjust(for_one(name, problem, request.settings, text));
            match request.delivery {
                Delivery::Estimate(_) => forecast(search.estimate()),
                _ => Reply::of(search.best(), Answer::One),
            }
        })
    }

    /// The same, with a `strategy` if one is given. Its remote workers serve any strategy.
    pub fn for_strategies<P: Portable<Solution = S> + Objective>(
        problem: P,
        name: Name,
        strategy: Option<Strategy>,
        adjust: impl for<'a> FnOnce(Search<'a, P, Threads>) -> Search<'a, P, Threads> + 'static,
    ) -> Self {
        let worker = |problem, memory| RemoteWorker::new(problem, memory).with_strategies();
        Self::new(problem, name, worker, move |problem, name, request, text| {
            let search = adjust(for_one(name, problem, request.settings, text));
            match (request.delivery, strategy) {
                (Delivery::Estimate(_), _) => forecast(search.estimate()),
                (_, Some(strategy)) => Reply::of(search.strategy(strategy).best(), Answer::One),
                (_, None) => Reply::of(search.best(), Answer::One),
            }
        })
    }

    /// A tree for any solution alone, which it finds by restarts.
    pub fn for_restarts(problem: impl Portable<Solution = S>, name: Name, seed: u64) -> Self {
        Self::new(problem, name, RemoteWorker::new, move |problem, name, request, text| {
            let search = for_one(name, problem, request.settings, text);
            match request.delivery {
                Delivery::Estimate(_) => forecast(search.estimate()),
                _ => Reply::of(search.restarts(seed).any(), Answer::One),
            }
        })
    }

    fn new<P: Portable>(
        problem: P,
        name: Name,
        worker: impl FnOnce(P, usize) -> RemoteWorker<P> + 'static,
        search: impl FnOnce(P, &Name, Request<'_>, AsText<'_, S>) -> Reply<S> + 'static,
    ) -> Self {
        Self {
            name,
            problem: Box::new(Typed { problem, search, worker: Box::new(worker) }),
            former: None,
        }
    }

    /// Leaves the checkpoints of a `former` tree to that tree. The two must have the same shards.
    pub(crate) fn replacing(mut self, former: Self) -> Self {
        self.name.shards_as = Some(former.name.tree);
        Self { former: Some(Box::new(former)), ..self }
    }

    pub(crate) fn search(self, mut request: Request<'_>, text: AsText<'_, S>) -> Reply<S> {
        let Settings { checkpoint, cluster, .. } = &mut request.settings;
        if let (Some(former), Some(saving)) = (self.former, checkpoint)
            && StateFile::problem_of(&saving.file).is_some_and(|saved| saved == former.name.tree)
        {
            *cluster = cluster.take().map(|cluster| Box::new(Boxed(cluster, FORMER_JOB)) as _);
            return former.search(request, text);
        }
        Reply { kernel: self.name.kernel, ..self.problem.search(&self.name, request, text) }
    }

    pub(crate) fn remote_worker(self, memory: usize) -> Job {
        let mut work = self.problem.remote_worker(memory);
        let Some(former) = self.former else { return work };
        let mut former_work = former.remote_worker(memory);
        Box::new(move |job| {
            job.strip_prefix(FORMER_JOB).map_or_else(|| work(job), &mut former_work)
        })
    }
}

fn count<S>(problem: impl Portable, name: &Name, request: Request<'_>) -> Reply<S> {
    let (copies, is_saved) = (problem.copies(), request.settings.checkpoint.is_some());
    let search = name.search(problem, request.settings, None);
    if let Delivery::Estimate(_) = request.delivery {
        return forecast(search.estimate_count());
    }
    let outcome = search.count();
    let fraction = outcome.stats().extra_copies as f64 / copies as f64;
    let reply = Reply::of(outcome, Answer::Count);
    // The engine stops a shard whose count has a fraction, which a reply can hold.
    Reply { fraction, stop: reply.stop.filter(|_| is_saved || !reply.is_complete), ..reply }
}

fn for_one<'a, P: Portable>(
    name: &Name,
    problem: P,
    settings: Settings,
    text: AsText<'a, P::Solution>,
) -> Search<'a, P, Threads> {
    let stores_answer = settings.checkpoint.as_ref().is_some_and(|saving| saving.stores_answer);
    let search = name.search(problem, settings, None);
    if stores_answer { search.store_answer(text) } else { search }
}

fn forecast<S>(estimate: Result<Estimate, Stop>) -> Reply<S> {
    Reply::new(Answer::Estimate(estimate.clone().ok()), estimate.err())
}
