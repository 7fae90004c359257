//! Any problem on the engine, behind one type. Its nodes cost no more for that.

use std::sync::Arc;
use std::time::Duration;

use backtrail::{
    Checkpoint, Cluster, Estimate, Objective, Printer, Problem, RemoteWorker, Search, StateFile,
    Stop, Strategy, TallyKey, Threads, tally_table,
};
use backtrail_problems::Format;
use backtrail_problems::model::Value;
use web_time::Instant;

use crate::{Answer, Bounds, Delivery, Question, Reply, Report, Request, Settings};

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

/// What checkpoints and statistics know a tree by.
pub struct Name {
    tree: &'static str,
    version: u32,
    /// Hashing a large input is not worth it without a checkpoint.
    input: Box<dyn Fn() -> String + Send>,
    former_input: Option<String>,
    shards_as: Option<&'static str>,
    /// What a tally counts by.
    key: Option<&'static str>,
    kernel: &'static str,
    bounds: Arc<dyn Fn(Option<i128>) -> Bounds + Send + Sync>,
}

impl Name {
    /// `input` gives text that differs whenever the tree or its solutions do.
    pub fn new(
        tree: &'static str,
        version: u32,
        input: impl Fn() -> String + Send + 'static,
    ) -> Self {
        let (input, bounds) = (Box::new(input), Arc::new(|_| Bounds::default()));
        Self {
            tree,
            version,
            input,
            former_input: None,
            shards_as: None,
            key: None,
            kernel: "none",
            bounds,
        }
    }

    /// Adds to the search's progress a `bound`, and the `objective` of the best rank so far.
    pub fn with_bounds(
        self,
        bound: Option<Value>,
        objective: impl Fn(i128) -> Value + Send + Sync + 'static,
    ) -> Self {
        let bounds =
            move |rank: Option<i128>| Bounds { best: rank.map(&objective), bound: bound.clone() };
        Self { bounds: Arc::new(bounds), ..self }
    }

    pub(crate) fn with_kernel(self, kernel: &'static str) -> Self {
        Self { kernel, ..self }
    }

    /// Also resumes the checkpoints in which an earlier release wrote this for the input.
    pub(crate) fn formerly(self, input: String) -> Self {
        Self { former_input: Some(input), ..self }
    }

    pub(crate) fn checkpoint(
        &self,
        settings: &Settings,
        listed_as: Option<Format>,
    ) -> Option<Checkpoint> {
        let saving = settings.checkpoint.as_ref()?;
        let format = listed_as.map(|format| format!("format={format} ")).unwrap_or_default();
        let input = format + &(self.input)();
        let former = saving.former_identity.as_ref().map(|identity| input.clone() + identity);
        let former = former.or(self.former_input.clone().filter(|_| listed_as.is_none()));
        let checkpoint = Checkpoint::new(&saving.file, self.tree, input + &saving.identity);
        let checkpoint = former.into_iter().fold(checkpoint, Checkpoint::formerly);
        let key = saving.key_name.as_deref().or(self.key);
        let checkpoint = key.into_iter().fold(checkpoint, Checkpoint::tally_by);
        let checkpoint = saving.kept_tally.iter().cloned().fold(checkpoint, Checkpoint::of_tally);
        let checkpoint = self.shards_as.into_iter().fold(checkpoint, Checkpoint::shards_as);
        Some(
            saving.every.into_iter().fold(checkpoint, Checkpoint::every).tree_version(self.version),
        )
    }

    /// The engine's search of `problem`, with every setting applied.
    pub fn search<'a, P: Portable>(
        &self,
        problem: P,
        settings: Settings,
        listed_as: Option<Format>,
    ) -> Search<'a, P, Threads> {
        let checkpoint = self.checkpoint(&settings, listed_as);
        let Settings { limit, unordered, deadline, max_nodes, memory, shard, .. } = settings;
        let Settings { threads, cancel, progress, cluster, .. } = settings;
        let time_left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));

        let threads = if cluster.is_some() { 1 } else { threads };
        let mut search = Search::new(problem).threads(threads).cancel_on(&cancel);
        search = limit.into_iter().fold(search, Search::limit);
        search = time_left.into_iter().fold(search, Search::timeout);
        search = max_nodes.into_iter().fold(search, Search::max_nodes);
        search = memory.into_iter().fold(search, Search::memory);
        search = shard.into_iter().fold(search, Search::shard);
        search = checkpoint.into_iter().fold(search, Search::checkpoint);
        search =
            cluster.map(|cluster| Boxed(cluster, "")).into_iter().fold(search, Search::cluster);
        if let Some(report) = progress {
            let bounds = Arc::clone(&self.bounds);
            search = search.on_progress(move |progress| {
                report(Report::Search(progress, &bounds(progress.best_rank)))
            });
        }
        if unordered { search.unordered() } else { search }
    }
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
        let name = Name { key: Some("length"), ..name };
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
        let (name, remote_key) = (Name { key: Some(heading), ..name }, key.clone());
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

/// A cluster, and the text to put before each of its jobs.
struct Boxed(Box<dyn Cluster + Send>, &'static str);

impl Cluster for Boxed {
    fn capacity(&self) -> usize {
        self.0.capacity()
    }

    fn send(&mut self, job: String, time: Duration) {
        self.0.send(self.1.to_owned() + &job, time);
    }

    fn receive(&mut self, wait: Duration) -> Option<String> {
        self.0.receive(wait)
    }
}
