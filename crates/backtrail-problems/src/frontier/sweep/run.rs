//! Takes the steps in turn, each on as many threads as it can use.

use std::io;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use backtrail::{Stop, Tally, Watch};

use super::deal::Deal;
use super::key::Key;
use super::level::Level;
use super::mirror::Mirror;
use super::pool::Pool;
use super::step::Step;
use super::worker::{Shared, Worker};
use super::{Job, lock};

/// With fewer parts, a thread costs more to start than it saves.
const PARTS_PER_THREAD: usize = 4;
/// A thread's unfinished pages take up to a quarter of this.
const MEMORY_PER_THREAD: usize = 32 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Where a sweep stands.
#[derive(Debug, Default)]
pub(super) struct Position {
    /// The one that is being decided.
    pub vertex: u32,
    /// The first part of `level` that is still to do.
    pub part: usize,
    pub level: Level,
    pub next: Level,
    pub tally: Tally,
}

pub(super) struct Run<'a, 'w, K> {
    job: Job<'a>,
    step: Step<'a, K>,
    deal: Deal,
    at: Position,
    pool: &'a Pool,
    workers: Vec<Worker<'a, K>>,
    frontiers: AtomicUsize,
    watch: &'a Watch<'w>,
    report: &'a mut dyn FnMut(f64),
}

impl<'a, 'w, K: Key> Run<'a, 'w, K> {
    pub fn new(
        job: Job<'a>,
        step: Step<'a, K>,
        deal: Deal,
        pool: &'a Pool,
        watch: &'a Watch<'w>,
        report: &'a mut dyn FnMut(f64),
    ) -> Self {
        let (workers, (at, frontiers)) = (vec![Worker::new(job.most_length, pool)], <_>::default());
        Self { job, step, deal, at, pool, workers, frontiers, watch, report }
    }

    pub fn finish(mut self) -> Result<Tally, Stop> {
        let vertices = self.job.network.len();
        let resumed = self.job.saver.as_mut().map(|saver| saver.resume(vertices)).transpose()?;
        self.at = resumed.flatten().unwrap_or_else(|| self.first_position());
        (0..=self.at.vertex).for_each(|vertex| self.step.move_to(vertex));
        let mut stop = self.watch.should_stop().then_some(Stop::Cancelled);
        loop {
            if let Some(stop) = stop {
                return Err(stop);
            }
            let is_paused = self.work()?;
            if self.at.part == self.at.level.parts.len() && !self.advance() {
                return Ok(self.at.tally);
            }
            if is_paused {
                let saver = self.job.saver.as_mut().expect("only a saver asks for a pause");
                saver.save(&mut self.at, &mut self.workers[0].output.spares, self.watch)?;
                stop = stop_of(self.watch, self.job.most_frontiers, &self.frontiers);
            }
        }
    }

    fn first_position(&mut self) -> Position {
        let (mut at, output) = (Position::default(), &mut self.workers[0].output);
        at.level.prepare(0, 1);
        at.next.prepare(1, 1);
        output.start(1);
        output.push(K::ZERO, &[1]);
        output.hand_over(&mut at.level, &mut at.tally);
        at
    }

    /// Goes on to the next step, or returns false if there is none.
    fn advance(&mut self) -> bool {
        let at = &mut self.at;
        (at.vertex, at.part) = (at.vertex + 1, 0);
        if at.next.records == 0 || at.vertex as usize == self.job.network.len() {
            return false;
        }
        std::mem::swap(&mut at.level, &mut at.next);
        at.next.prepare(at.vertex + 1, at.level.records);
        self.step.move_to(at.vertex);
        true
    }

    /// Works until the step ends, or it is time to save or stop. Says whether it is such a time.
    fn work(&mut self) -> Result<bool, Stop> {
        let (job, at) = (&self.job, &mut self.at);
        let parts = at.level.parts.len();
        let most_threads = (parts / PARTS_PER_THREAD).min(job.memory / MEMORY_PER_THREAD);
        let threads = job.threads.min(most_threads).max(1);
        while self.workers.len() < threads {
            self.workers.push(Worker::new(job.most_length, self.pool));
        }
        let shared = Shared {
            step: &self.step,
            mirror: job.columns.and_then(|columns| Mirror::after(&self.step, columns)),
            filter: self.deal.filter(&self.step),
            records: at.level.records,
            parts: (at.part, at.level.parts[at.part..].iter_mut()).into(),
            file: &at.level.file,
            next_parts: at.next.parts.len(),
            next_file: &at.next.file,
            pool: self.pool,
            disk: job.disk,
            memory: job.memory,
            threads,
            frontiers: &self.frontiers,
            is_paused: false.into(),
            is_abandoned: false.into(),
        };
        let mut poll = || {
            let done = f64::from(at.vertex) + lock(&shared.parts).0 as f64 / parts as f64;
            (self.report)(done / job.network.len() as f64);
            let must_stop = stop_of(self.watch, job.most_frontiers, &self.frontiers).is_some();
            match &job.saver {
                Some(saver) => shared.is_paused.fetch_or(must_stop || saver.is_due(), Relaxed),
                None => shared.is_abandoned.fetch_or(must_stop, Relaxed),
            };
        };
        work_together(&mut self.workers[..threads], &shared, &mut poll).map_err(|cause| {
            job.disk.map_or_else(|| backtrail::Error::new(&cause), |disk| disk.error(&cause))
        })?;
        if shared.is_abandoned.load(Relaxed) {
            return Err(Stop::Cancelled);
        }
        let is_paused = shared.is_paused.load(Relaxed);
        let part = lock(&shared.parts).0;
        at.part = part;
        for worker in &mut self.workers[..threads] {
            worker.output.hand_over(&mut at.next, &mut at.tally);
        }
        if at.vertex < self.deal.first_step {
            at.tally.clear();
        }
        Ok(is_paused)
    }
}

fn stop_of(watch: &Watch<'_>, most: Option<u64>, frontiers: &AtomicUsize) -> Option<Stop> {
    if watch.should_stop() {
        return Some(Stop::Cancelled);
    }
    most.is_some_and(|most| frontiers.load(Relaxed) as u64 >= most).then_some(Stop::NodeLimit)
}

/// The first worker has the caller's thread, which alone can `poll`.
fn work_together<K: Key>(
    workers: &mut [Worker<'_, K>],
    shared: &Shared<'_, K>,
    poll: &mut dyn FnMut(),
) -> io::Result<()> {
    let (first, others) = workers.split_first_mut().expect("there is a worker");
    if others.is_empty() {
        return first.work(shared, poll);
    }
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for worker in others {
            let sender = sender.clone();
            // The parts of a thread that cannot start go to the others.
            let _ = thread::Builder::new()
                .spawn_scoped(scope, move || sender.send(worker.work(shared, &mut || {})));
        }
        drop(sender);
        let mut result = first.work(shared, poll);
        loop {
            match results.recv_timeout(POLL_INTERVAL) {
                Ok(other) => result = result.and(other),
                Err(RecvTimeoutError::Timeout) => poll(),
                Err(RecvTimeoutError::Disconnected) => return result,
            }
        }
    })
}
