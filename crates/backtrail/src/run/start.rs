//! Setting up a run, afresh or from its checkpoint.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::worker::{Shared, Worker};
use super::{Mode, Options, Run};
use crate::cancel::StopCondition;
use crate::checkpoint::{CheckpointFile, Identity, Saved};
use crate::cluster::Dispatcher;
use crate::forecast::ProgressTracker;
use crate::output::Sink;
use crate::schedule::{Aim, Round, Schedule, Totals};
use crate::shard::ShardCut;
use crate::strategy::Method;
use crate::task::Task;
use crate::walk::{Cursor, first_level_as_wide_as};
use crate::{Count, Error, Shard, Stop};

impl<'a> Run<'a> {
    /// Sets up the search, or a stopped one if that fails.
    pub fn new(cursor: &mut dyn Cursor, mode: Mode, mut options: Options<'a>) -> Self {
        let started = Instant::now();
        let aim = mode.aim(!options.unordered);
        let copies = match mode {
            Mode::Count { copies } | Mode::Tally { copies } => copies,
            _ => 1,
        };
        let cluster = options.cluster.take().filter(|_| !matches!(mode, Mode::Visit | Mode::Write));
        let dispatcher = cluster.map(Dispatcher::new);
        if dispatcher.is_some() {
            assert!(options.shard.is_none(), "a cluster cannot work on a shard");
            options.threads = 1;
        }
        let limit = options.limit.filter(|_| matches!(aim, Aim::Count | Aim::List { .. }));
        let raw_limit = limit.map(|limit| Count::from(limit) * Count::from(copies));
        let max_nodes = options.max_nodes.unwrap_or(u64::MAX);
        let mut schedule = Schedule::new(aim, options.threads, raw_limit, max_nodes);
        options.starting_bound.take_if(|_| aim != Aim::Best);
        schedule.starting_bound = options.starting_bound.clone();
        schedule.slices = options.keeps_slices.then(Vec::new);
        schedule.load(vec![Task::whole_tree()], Totals::default());
        match options.method {
            Some(Method::Restarts { .. }) => schedule.start_runs(),
            Some(Method::Rounds(strategy)) => schedule.totals.round = Some(Round::first(strategy)),
            None => {}
        }
        let mut run = Self {
            shared: Arc::new(Shared::new(schedule, &options, started)),
            worker: Worker::new(),
            slice: None,
            share: ShardCut::WHOLE,
            threads: options.threads,
            copies,
            has_delivered: false,
            has_unwound: false,
            earlier: None,
            dispatcher,
            tracker: None,
            checkpoint: None,
            kept_tally: None,
            sink: None,
        };
        if let Err(stop) = run.prepare(cursor, mode, limit, &mut options) {
            run.halt(stop);
        }
        let at_start = run.stats(&run.shared.lock().totals);
        let is_whole = copies == 1 && run.share.of == 1;
        let finds_all = is_whole && matches!(aim, Aim::Count | Aim::Tally | Aim::List { .. });
        run.tracker = options.progress.map(|report| {
            ProgressTracker::new(report, started, at_start, finds_all, options.method.is_none())
        });
        run
    }

    /// Opens the checkpoint and the output, finds the shard, and loads what an earlier run saved.
    fn prepare(
        &mut self,
        cursor: &mut dyn Cursor,
        mode: Mode,
        limit: Option<u64>,
        options: &mut Options<'a>,
    ) -> Result<(), Stop> {
        let is_shared_out = options.shard.is_some() || self.dispatcher.is_some();
        if is_shared_out && matches!(options.method, Some(Method::Restarts { .. })) {
            let reason = "a search with restarts cannot be shared out to shards or to an executor; \
                          give each machine its own seed";
            return Err(Error::new(reason).into());
        }
        self.kept_tally = options.checkpoint.as_ref().and_then(|saving| saving.kept_tally.clone());
        let opened = options.checkpoint.take().map(|checkpoint| {
            let identity =
                Identity::new(&checkpoint, mode.name(!options.unordered), self.copies, limit)
                    .with_starting_bound(options.starting_bound.clone())
                    .with_method(options.method);
            CheckpointFile::open(checkpoint, identity, options.shard)
        });
        let (checkpoint, saved) = opened.transpose()?.unzip();
        let saved = saved.flatten();

        if let Some(output) = options.output.take() {
            let checkpoint = checkpoint.as_ref().map(CheckpointFile::path);
            self.sink = Some(Sink::open(output, checkpoint, saved.as_ref())?);
        }
        self.share = match (&saved, options.shard) {
            (Some(saved), _) => saved.share,
            (None, Some(shard)) => find_cut(shard, cursor, &self.shared.stop_condition)?,
            (None, None) => ShardCut::WHOLE,
        };
        cursor.set_shard(self.share);
        if let Some(Saved { tasks, totals, elapsed_ms, .. }) = saved {
            self.kept_tally.iter().try_for_each(|kept| kept.restore(totals.rows.clone()))?;
            self.shared.lock().load(tasks, totals);
            self.earlier = Some(Duration::from_millis(elapsed_ms));
        }
        let had_finished = self.earlier.is_some() && self.shared.lock().is_complete();
        self.checkpoint = checkpoint.filter(|_| !had_finished);
        // Saving at once finds a bad path before any work is at stake.
        Ok(self.save(None)?)
    }
}

/// Cuts the tree where the problem says, or else at the first level that is wide enough.
fn find_cut(
    shard: Shard,
    cursor: &mut dyn Cursor,
    stop_condition: &StopCondition,
) -> Result<ShardCut, Stop> {
    let cut = match cursor.shard_depth() {
        _ if shard.of == 1 => Some(0),
        Some(depth) => Some(depth),
        None => first_level_as_wide_as(shard.wanted_subtrees(), cursor, stop_condition)?,
    };
    Ok(ShardCut { number: shard.number, of: shard.of, cut })
}
