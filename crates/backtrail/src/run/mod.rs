//! A running search, as the caller's thread sees it. That thread delivers solutions, reports
//! progress and saves checkpoints. It also does the walking, where there are no other threads.

mod crew;
mod schedule;
mod worker;

pub(crate) use crew::Crew;
pub(crate) use schedule::{Aim, Assignment, Delivery, Report, Schedule, Tally};

use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use self::worker::{Shared, Slice, Worker};
use crate::cancel::Brake;
use crate::checkpoint::{Identity, Keeper, Saved};
use crate::cluster::Dispatcher;
use crate::forecast::Meter;
use crate::output::Sink;
use crate::search::Options;
use crate::shard::{Dealer, Share};
use crate::task::Task;
use crate::walk::{Goal, Walker};
use crate::{Count, Error, Outcome, Problem, Stats, Status, Stop};

/// How often a waiting caller looks at the clock.
const HEARTBEAT: Duration = Duration::from_millis(10);

/// A kind of search.
pub(crate) struct Mode {
    pub aim: Aim,
    /// Its name in checkpoints.
    pub name: &'static str,
    /// What the number of solutions is divided by.
    pub copies: u64,
}

/// What one step of a search brought.
pub(crate) enum Step<B> {
    Delivered(Delivery<B>),
    Walked,
    Over,
}

pub(crate) struct Run<'a, P: Problem, G: Goal<P>> {
    shared: Arc<Shared<G::Batch>>,
    /// The caller's own. Beside other threads it serves only to replay and to probe.
    worker: Worker<P, G>,
    slice: Option<Slice>,
    threads: usize,
    copies: u64,
    has_delivered: bool,
    /// The problem may not be in the state that the walker takes it to be in.
    is_lost: bool,
    /// The time taken by earlier runs, if this one resumed them.
    earlier: Option<Duration>,
    dispatcher: Option<Dispatcher<'a>>,
    meter: Option<Meter<'a>>,
    keeper: Option<Keeper>,
    sink: Option<Sink<'a>>,
}

impl<'a, P: Problem, G: Goal<P>> Run<'a, P, G> {
    /// Sets up the search, or a stopped one if that fails.
    pub fn new(problem: P, goal: G, mode: Mode, mut options: Options<'a>) -> Self {
        let started = Instant::now();
        let Mode { aim, copies, .. } = mode;
        let dispatcher = options.cluster.take().zip(G::ERRAND);
        let dispatcher = dispatcher.map(|(cluster, errand)| Dispatcher::new(cluster, errand));
        if dispatcher.is_some() {
            assert!(options.shard.is_none(), "a cluster cannot work on a shard");
            options.threads = 1;
        }
        let limit = options.limit.filter(|_| matches!(aim, Aim::Count | Aim::List { .. }));
        let raw_limit = limit.map(|limit| Count::from(limit) * Count::from(copies));
        let mut schedule = Schedule::new(aim, options.threads, raw_limit, options.max_nodes);
        schedule.load(vec![Task::whole_tree()], Tally::default());
        let brake = options.brake(started);
        let mut shared = Shared::new(schedule, brake, started, options.slice_nodes);
        shared.replays = options.replays();
        let mut run = Self {
            shared: Arc::new(shared),
            worker: Worker::new(Walker::new(problem), goal),
            slice: None,
            threads: options.threads,
            copies,
            has_delivered: false,
            is_lost: false,
            earlier: None,
            dispatcher,
            meter: None,
            keeper: None,
            sink: None,
        };
        if let Err(stop) = run.prepare(&mode, limit, &mut options) {
            run.halt(stop);
        }
        let at_start = run.stats(&run.shared.lock().tally);
        let is_whole = copies == 1 && run.worker.walker.dealer.share.of == 1;
        let finds_all = is_whole && matches!(aim, Aim::Count | Aim::List { .. });
        run.meter = options.progress.map(|report| Meter::new(report, started, at_start, finds_all));
        run
    }

    fn prepare(
        &mut self,
        mode: &Mode,
        limit: Option<u64>,
        options: &mut Options<'a>,
    ) -> Result<(), Stop> {
        let opened = options.checkpoint.take().map(|checkpoint| {
            let identity = Identity::new(&checkpoint, mode, limit);
            Keeper::open(checkpoint, identity, options.shard)
        });
        let (keeper, saved) = opened.transpose()?.unzip();
        let saved = saved.flatten();

        if let Some(output) = options.output.take() {
            self.sink =
                Some(Sink::open(output, keeper.as_ref().map(Keeper::file), saved.as_ref())?);
        }
        let share = match (&saved, options.shard) {
            (Some(saved), _) => saved.share,
            (None, Some(shard)) => Share::find(shard, &mut self.worker.walker, &self.shared.brake)?,
            (None, None) => Share::WHOLE,
        };
        self.worker.walker.dealer = Dealer::new(share);
        if let Some(Saved { tasks, tally, elapsed_ms, .. }) = saved {
            self.shared.lock().load(tasks, tally);
            self.earlier = Some(Duration::from_millis(elapsed_ms));
        }
        let had_finished = self.earlier.is_some() && self.shared.lock().is_complete();
        self.keeper = keeper.filter(|_| !had_finished);
        // Saving at once finds a bad path before any work is at stake.
        Ok(self.save(None)?)
    }

    pub fn walker(&mut self) -> &mut Walker<P> {
        &mut self.worker.walker
    }

    pub fn goal(&mut self) -> &mut G {
        &mut self.worker.goal
    }

    pub fn brake(&self) -> &Brake {
        &self.shared.brake
    }

    /// Takes the search a little further. What earlier steps brought counts as dealt with.
    pub fn step(&mut self) -> Step<G::Batch> {
        self.has_delivered = false;
        let slice = match self.slice.take() {
            Some(slice) if self.shared.brake.check().is_err() => {
                drop(self.worker.end(slice, false, &self.shared));
                return Step::Walked;
            }
            Some(slice) => slice,
            None => match self.next_slice() {
                Ok(slice) => slice,
                Err(step) => return step,
            },
        };
        match self.worker.proceed(&slice, &self.shared) {
            Some(finished) => drop(self.worker.end(slice, finished, &self.shared)),
            None => self.slice = Some(slice),
        }
        Step::Walked
    }

    /// A slice for the caller to walk, or else what there is in its place.
    fn next_slice(&mut self) -> Result<Slice, Step<G::Batch>> {
        if self.shared.is_dismissed() {
            return Err(Step::Over);
        }
        self.report_progress();
        if self.keeper.as_ref().is_some_and(Keeper::is_due) && !self.shared.lock().is_closed() {
            self.save(None).unwrap_or_else(|error| self.halt(error.into()));
        }
        let mut schedule = self.shared.lock();
        if let Err(stop) = self.shared.brake.check() {
            schedule.halt(stop);
        }
        let delivery = schedule.deliver();
        if self.threads > 1 {
            self.shared.work_is_waiting.notify_one();
        }
        if let Some(delivery) = delivery {
            self.has_delivered = true;
            return Err(Step::Delivered(delivery));
        }
        // The jobs that a cluster still has are not waited for, and so stay unfinished.
        if schedule.is_complete()
            || (schedule.is_closed() && (schedule.is_idle() || self.dispatcher.is_some()))
        {
            return Err(Step::Over);
        }
        if let Some(dispatcher) = &mut self.dispatcher {
            dispatcher.send_all(&mut schedule);
            let received = dispatcher.receive(&mut schedule, HEARTBEAT, G::batch_of);
            received.unwrap_or_else(|error| schedule.halt(error.into()));
            return Err(Step::Walked);
        }
        if self.threads > 1 {
            let woken = self.shared.caller_is_needed.wait_timeout(schedule, HEARTBEAT);
            drop(woken.unwrap_or_else(PoisonError::into_inner));
            return Err(Step::Walked);
        }
        let (assignment, brief) = schedule.assign().ok_or(Step::Over)?;
        drop(schedule);
        Ok(self.worker.begin(assignment, brief, &self.shared))
    }

    pub fn halt(&mut self, stop: Stop) {
        self.shared.lock().halt(stop);
    }

    pub fn recycle(&mut self, batch: G::Batch) {
        self.shared.lock().recycle(batch);
    }

    /// Stops, and takes back the last `unread` solutions of a delivery, from the start of `task`.
    pub fn take_back(&mut self, task: Task, unread: u64, why: Stop) {
        self.shared.lock().take_back(task, unread, why);
    }

    pub fn is_saved(&self) -> bool {
        self.keeper.is_some()
    }

    /// The solutions that all runs have found, and whether there is nothing more to do.
    pub fn standing(&self) -> (u64, bool) {
        let schedule = self.shared.lock();
        (schedule.tally.found.to_u64().unwrap_or(u64::MAX), schedule.is_complete())
    }

    /// Stops an ordered listing at `path`, which has so many solutions before it.
    pub fn stop_at(&mut self, path: Vec<u64>, before: u64) {
        let mut schedule = self.shared.lock();
        if !matches!(schedule.stop, Some(Stop::Failed(_))) {
            let tally = Tally { found: before.into(), ..schedule.tally.clone() };
            schedule.load(vec![Task { path, ..Task::whole_tree() }], tally);
        }
    }

    /// Stops after a step has unwound. Its slice is lost, and so is the walker's place.
    pub fn lose_place(&mut self, why: Stop) {
        (self.slice, self.is_lost) = (None, true);
        self.halt(why);
    }

    /// Stops because a delivery was lost. The checkpoint must not claim it, so it stays as it is.
    pub fn abandon(&mut self, error: Error) {
        self.halt(error.into());
        (self.keeper, self.sink) = (None, None);
        self.shared.dismiss();
    }

    /// Sends a batch of printed solutions to the output.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.sink.as_mut().map_or(Ok(()), |sink| sink.write(bytes))
    }

    fn stats(&self, tally: &Tally) -> Stats {
        Stats {
            nodes: tally.nodes,
            solutions: tally.found.clone() / self.copies,
            extra_copies: tally.found.remainder(self.copies),
            kernel_calls: tally.kernel_calls,
            elapsed: self.earlier.unwrap_or_default() + self.shared.started.elapsed(),
            threads: self.threads,
            resumed: self.earlier.is_some(),
        }
    }

    fn report_progress(&mut self) {
        let Some(mut meter) = self.meter.take_if(|meter| meter.is_due()) else { return };
        let schedule = self.shared.lock();
        let (stats, tasks) = (self.stats(&schedule.tally), schedule.unwalked());
        let rival = schedule.tally.mark.as_ref().map(|mark| mark.rank);
        drop(schedule);
        meter.report(stats, &tasks, rival, &mut self.worker.walker, &mut self.worker.goal);
        self.meter = Some(meter);
    }

    fn save(&mut self, answer: Option<String>) -> Result<(), Error> {
        let schedule = self.shared.lock();
        let (tasks, tally) = (schedule.unfinished(), schedule.tally.clone());
        drop(schedule);
        let elapsed_ms = self.stats(&tally).elapsed.as_millis() as u64;
        let Some(mut keeper) = self.keeper.take() else { return Ok(()) };
        let written = self.sink.as_mut().map(Sink::sync).transpose()?.flatten();
        let (identity, share) = (keeper.identity().clone(), self.worker.walker.dealer.share);
        keeper.save(&Saved { identity, share, tasks, tally, elapsed_ms, written, answer })?;
        self.keeper = Some(keeper);
        Ok(())
    }

    /// Ends a search whose workers are gone, and which may have been left before it was over.
    pub fn settle(&mut self) {
        if let Some(slice) = self.slice.take() {
            drop(self.worker.end(slice, false, &self.shared));
        }
        self.halt(Stop::Cancelled);
    }

    /// Saves for the last time, closes the output and sums up.
    pub fn finish(&mut self, answer: Option<String>) -> Outcome<()> {
        self.settle();
        let saved = self.save(answer);
        let closed = self.sink.take().map_or(Ok(()), Sink::close);
        self.keeper = None;

        let mut schedule = self.shared.lock();
        let has_failed = matches!(schedule.stop, Some(Stop::Failed(_))) || closed.is_err();
        let is_complete = schedule.is_complete() && !has_failed;
        if let Err(error) = saved.and(closed) {
            schedule.halt(error.into());
        }
        let status = match schedule.stop.clone() {
            Some(stop) if matches!(stop, Stop::Failed(_)) || !schedule.is_complete() => {
                Status::Stopped(stop)
            }
            _ if schedule.has_enough() => Status::Enough,
            _ => Status::Exhausted,
        };
        Outcome { value: (), status, is_complete, stats: self.stats(&schedule.tally) }
    }
}

/// A panic loses only the slices that were running, so the rest is worth saving.
impl<P: Problem, G: Goal<P>> Drop for Run<'_, P, G> {
    fn drop(&mut self) {
        // A batch counts once it is delivered, and may have been left half read.
        if std::thread::panicking() && !self.has_delivered {
            let _ = self.save(None);
        }
    }
}

impl<P: Problem, G: Goal<P, Batch = Option<P::Solution>>> Run<'_, P, G> {
    /// The solution that won, which is replayed if an earlier run found it.
    pub fn winner(&mut self) -> Option<P::Solution> {
        let mut schedule = self.shared.lock();
        let (prize, mark) = (schedule.prize.take(), schedule.tally.mark.clone()?);
        drop(schedule);
        if self.is_lost {
            return prize;
        }
        let replay = || self.worker.walker.solution_at(&mark.path);
        prize.map_or_else(replay, Ok).map_err(|error| self.abandon(error)).ok()
    }
}
