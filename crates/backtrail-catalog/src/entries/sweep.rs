//! Counts of tours and of a maze's paths, which the sweep answers if it can.

use backtrail::{Shard, StateFile, Stop};
use backtrail_problems::{Error, PathCounting, SweepOptions};

use crate::tree::Name;
use crate::{Answer, Budget, Delivery, Question, Reply, Request};

/// Answers `request` by the sweep, which checkpoints know as `name`, unless it is one for the tree.
/// The plan, or its refusal, is then kept for that.
pub(super) fn answer<S>(
    name: &'static str,
    input: impl Fn() -> String + Send + 'static,
    plan: impl FnOnce() -> Result<PathCounting, Error>,
    request: &Request<'_>,
    budget: &Budget<'_>,
) -> Option<Box<Reply<S>>> {
    let settings = &request.settings;
    let is_plain_count = request.question == Question::Count
        && settings.limit.is_none()
        && settings.cluster.is_none()
        && !matches!(request.delivery, Delivery::Estimate(_));
    // A checkpoint is resumed by the method that saved it.
    let saved_by = || StateFile::problem_of(&settings.checkpoint.as_ref()?.file);
    if !is_plain_count || !saved_by().map_or(settings.max_nodes.is_none(), |it| it == name) {
        return None;
    }
    let options = SweepOptions {
        memory: budget.memory(),
        threads: settings.thread_count(),
        shard: settings.shard.unwrap_or(Shard::WHOLE),
        checkpoint: Name::new(name, 1, input).checkpoint(settings, None),
        most_frontiers: settings.max_nodes,
    };
    let plan = plan();
    let report = |share| budget.report(share);
    let swept = plan.as_ref().map_or(Ok(None), |plan| plan.sweep(options, budget.watch, report));
    budget.keep_plan(plan);
    Some(Box::new(match swept.transpose()? {
        Ok(count) => Reply::new(Answer::Count(count), None),
        Err(Stop::Cancelled) => {
            Reply::stopped(Question::Count, settings.stop().unwrap_or(Stop::Cancelled))
        }
        Err(stop) => Reply::stopped(Question::Count, stop),
    }))
}
