//! The one rule that picks a method for a request.

use std::time::Duration;

use backtrail::Stop;
use backtrail_problems::Error;
use web_time::Instant;

use crate::tree::Job;
use crate::{
    Answer, Bounds, Budget, Entry, Method, Question, Reply, Report, Request, Route, Settings,
    StoredAnswer,
};

/// A direct method that gives up sooner than this is not worth a message.
const NOTICEABLE: Duration = Duration::from_secs(1);

/// Answers a request, or says why it is refused.
pub fn answer<E: Entry>(entry: &E, request: Request<'_>) -> Result<Reply<E::Solution>, Error> {
    let (question, mut bounds) = (request.question, Bounds::default());
    let mut reply = dispatch(entry, request, &mut bounds)?;
    let best = match &reply.answer {
        Answer::One(Some(solution)) if question.is_optimizing() => {
            entry.objective(question, solution).map(|(_, value)| value)
        }
        _ => None,
    };
    reply.bounds = Bounds { best, ..bounds };
    Ok(reply)
}

/// Leaves in `bounds` the last that the entry has reported.
fn dispatch<E: Entry>(
    entry: &E,
    request: Request<'_>,
    bounds: &mut Bounds,
) -> Result<Reply<E::Solution>, Error> {
    let Request { question, ref settings, .. } = request;
    let mut plan = None;
    if uses_direct_method(entry.method(question, settings.limit), &request)? {
        let started = Instant::now();
        let reply = Budget::of(settings, |budget| {
            let answer = entry.direct(question, budget);
            *bounds = budget.bounds.take();
            plan = budget.plan.take();
            let stop = budget.is_unproven.get().then(|| settings.stop().unwrap_or(Stop::Cancelled));
            Some(Reply::new(answer?, stop))
        });
        if let Some(reply) = reply {
            return Ok(reply);
        }
        if let Some(stop) = settings.stop() {
            return Ok(Reply::stopped(question, stop));
        }
        if started.elapsed() >= NOTICEABLE {
            settings.report(Report::Fallback);
        }
    }
    let route = Budget::of(settings, |budget| {
        budget.plan.set(plan);
        let route = entry.route(&request, budget);
        bounds.bound = budget.bounds.take().bound.or(bounds.bound.take());
        route
    });
    let as_text = |solution: &_| StoredAnswer::of(entry, question, solution).encode();
    match route {
        Ok(Route::Answered(reply)) => Ok(*reply),
        Ok(Route::Search(tree)) => Ok(tree.search(request, &as_text)),
        Err(error) => settings.stop().map(|stop| Reply::stopped(question, stop)).ok_or(error),
    }
}

fn uses_direct_method(method: Method, request: &Request<'_>) -> Result<bool, Error> {
    let Request { question, settings, .. } = request;
    match (method, request.tree_setting()) {
        (Method::Tree, _) | (Method::Shortcut, Some(_)) => Ok(false),
        (Method::Shortcut, None) => Ok(settings.cluster.is_none()),
        (Method::Direct(_), None) => Ok(true),
        (Method::Direct(name), Some(setting)) => {
            // Release 0.1.0 searched a tree for any solution from Python, and its files must resume.
            let is_saved = settings.checkpoint.as_ref().is_some_and(|saving| saving.file.exists());
            if *question == Question::Any && is_saved {
                return Ok(false);
            }
            Err(Error::new(format!(
                "{setting} does not apply to {name}, which walks no search tree; \
                 --first, --all and --count take it"
            )))
        }
    }
}

/// What does the jobs of a [cluster](Settings::cluster) that is asked `question`.
pub fn remote_worker<E: Entry>(
    entry: &E,
    question: Question,
    settings: &Settings,
) -> Result<Job, Error> {
    Budget::of(settings, |budget| Ok(entry.tree(question, budget)?.remote_worker(budget.memory())))
}
