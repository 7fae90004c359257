//! Counts of tours, paths and cycles, which the sweep answers if it can.

use backtrail::{Shard, StateFile, Stop};
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::count::{Sweep, What};
use backtrail_problems::{Error, PathCounting, SweepOptions};

use crate::tree::Name;
use crate::{Answer, Budget, Question, Reply, Request};

/// Answers `request` by the sweep, which checkpoints know as `name`, unless it is one for the tree.
/// The plan, or its refusal, is then kept for that.
pub(super) fn answer<S>(
    name: &'static str,
    input: impl Fn() -> String + Send + 'static,
    plan: impl FnOnce() -> Result<PathCounting, Error>,
    request: &Request<'_>,
    budget: &Budget<'_>,
) -> Option<Box<Reply<S>>> {
    let is_total = request.question == Question::Count;
    let options = options(name, input, request, budget).filter(|_| is_total)?;
    let plan = plan();
    let report = |share| budget.report(share);
    let swept = plan.as_ref().map_or(Ok(None), |plan| plan.sweep(options, budget.watch, report));
    budget.keep_plan(plan);
    Some(reply(swept.transpose()?.map(Answer::Count), request))
}

/// The same for a graph's count with a checkpoint or a shard. Every shard must choose alike, so the
/// sweep's forecast decides, and not a race with the search.
pub(super) fn answer_for_graph<S>(
    graph: &Graph,
    (what, max_length): (What, Option<usize>),
    input: impl Fn() -> String + Send + 'static,
    request: &Request<'_>,
    budget: &Budget<'_>,
) -> Option<Box<Reply<S>>> {
    // Without such a setting, the sweep has been tried already.
    request.tree_setting()?;
    let options = options("graph by the sweep", input, request, budget)?;
    let Some(sweep) = Sweep::plan(graph, what, max_length, budget.watch) else {
        // After a stop, the tree must not claim the checkpoint.
        return budget.watch.should_stop().then(|| reply(Err(Stop::Cancelled), request));
    };
    let by_length = request.question == Question::CountByLength;
    // The tree merges routes only for a total.
    if !sweep.is_within_reach() || !by_length && sweep.is_dense() {
        return None;
    }
    let counts = sweep.run(by_length, options, budget.watch, |share| budget.report(share));
    let answer = counts.map(|counts| match by_length {
        true => Answer::CountByLength(counts),
        false => Answer::Count(counts.into_values().sum()),
    });
    Some(reply(answer, request))
}

/// `None` if the request is one for the tree.
fn options(
    name: &'static str,
    input: impl Fn() -> String + Send + 'static,
    request: &Request<'_>,
    budget: &Budget<'_>,
) -> Option<SweepOptions> {
    let settings = &request.settings;
    // A checkpoint is resumed by the method that saved it.
    let saved_by = || StateFile::problem_of(&settings.checkpoint.as_ref()?.file);
    let is_swept = request.is_plain_count()
        && saved_by().map_or(settings.max_nodes.is_none(), |it| it == name);
    is_swept.then(|| SweepOptions {
        memory: budget.memory(),
        threads: settings.thread_count(),
        shard: settings.shard.unwrap_or(Shard::WHOLE),
        checkpoint: Name::new(name, 1, input).checkpoint(settings, None),
        most_frontiers: settings.max_nodes,
    })
}

fn reply<S>(answer: Result<Answer<S>, Stop>, request: &Request<'_>) -> Box<Reply<S>> {
    let Request { question, settings, .. } = request;
    Box::new(match answer {
        Ok(answer) => Reply::new(answer, None),
        Err(Stop::Cancelled) => {
            Reply::stopped(*question, settings.stop().unwrap_or(Stop::Cancelled))
        }
        Err(stop) => Reply::stopped(*question, stop),
    })
}
