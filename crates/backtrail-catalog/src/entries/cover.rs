//! Exact cover.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use backtrail::{Count, Stop, Watch};
use backtrail_problems::cover::{self, Covering, Instance};
use backtrail_problems::{Error, Format, Simd};
use backtrail_view::{Page, Trace};
use web_time::Instant;

use super::JSON_LINES;
use crate::tree::{Name, Tree};
use crate::{Answer, Budget, Entry, Method, Question, Reply, Request, Route};

/// A sweep cannot be saved, so with a checkpoint it gets the time between saves: by default, this.
const UNSAVED: Duration = Duration::from_secs(30);

/// The covers of an instance. A solution is the numbers of its options, ascending.
pub struct Cover {
    instance: Arc<Instance>,
    simd: Simd,
}

impl Cover {
    /// It fails only if the environment names an unknown instruction set.
    pub fn new(instance: Instance) -> Result<Self, Error> {
        Ok(Self { instance: Arc::new(instance), simd: Simd::from_env()? })
    }

    /// Tries to count by a sweep, and keeps the root for the tree.
    fn sweep(&self, budget: &Budget<'_>, watch: &Watch<'_>) -> Option<Count> {
        let mut root = Covering::new(&self.instance);
        let count = root.sweep(budget.memory(), budget.settings.thread_count(), watch);
        budget.keep_plan(root);
        count
    }
}

/// Runs `sweep` if `request` is for a whole count that is not being resumed. The engine still writes
/// any checkpoint, of a tree that knows its count.
///
/// Returns whether to stop for an interrupt, since a checkpoint would hold no work yet, and would
/// keep the next run from the sweep.
pub(super) fn sweep_before_search(
    request: &Request<'_>,
    budget: &Budget<'_>,
    sweep: impl FnOnce(&Watch<'_>),
) -> bool {
    let Request { question, settings, .. } = request;
    let is_whole_count = *question == Question::Count
        && request.is_plain_count()
        && settings.shard.is_none()
        && settings.max_nodes.is_none();
    let saving = settings.checkpoint.as_ref();
    if !is_whole_count || saving.is_some_and(|saving| saving.file.exists()) {
        return false;
    }
    let longest = saving.map_or(Duration::MAX, |saving| saving.every.unwrap_or(UNSAVED));
    let started = Instant::now();
    sweep(&Watch::new(&|| budget.watch.should_stop() || started.elapsed() >= longest));
    settings.cancel.is_cancelled()
}

impl Entry for Cover {
    type Solution = Vec<usize>;

    const FORMATS: &[(Format, &str)] = &[
        (Format::Text, "The options as they were written, and a blank line between two solutions"),
        (Format::Json, "One array of solutions, each an array of option numbers from 0"),
        JSON_LINES,
        (Format::Csv, "One row of option numbers a solution"),
    ];

    fn default_question(&self) -> Question {
        Question::First
    }

    fn method(&self, question: Question, limit: Option<u64>) -> Method {
        if question == Question::Count && limit.is_none() { Method::Shortcut } else { Method::Tree }
    }

    fn direct(&self, _: Question, budget: &Budget<'_>) -> Option<Answer<Vec<usize>>> {
        self.sweep(budget, budget.watch).map(Answer::Count)
    }

    fn route(
        &self,
        request: &Request<'_>,
        budget: &Budget<'_>,
    ) -> Result<Route<Vec<usize>>, Error> {
        let Request { question, settings, .. } = request;
        // Without a checkpoint, the sweep was the direct method.
        if settings.checkpoint.is_some()
            && sweep_before_search(request, budget, |watch| drop(self.sweep(budget, watch)))
        {
            return Ok(Route::Answered(Box::new(Reply::stopped(*question, Stop::Cancelled))));
        }
        self.tree(*question, budget).map(Route::Search)
    }

    fn tree(&self, _: Question, budget: &Budget<'_>) -> Result<Tree<Vec<usize>>, Error> {
        let (named, printed) = (Arc::clone(&self.instance), Arc::clone(&self.instance));
        let name = Name::new("cover", Covering::VERSION, move || named.identity());
        let printer = move |format| {
            let (instance, mut options) = (Arc::clone(&printed), Vec::new());
            move |state: &Covering, out: &mut Vec<u8>| {
                options.clear();
                options.extend(state.options());
                options.sort_unstable();
                cover::write(format, &instance, &options, out);
            }
        };
        let problem = budget.plan_or(|| Covering::new(&self.instance));
        Ok(Tree::for_listing(problem, name.with_kernel(self.simd.name()), printer))
    }

    fn page(&self, trace: &Trace, _: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let (mut covering, forced) = cover::illustrated(&self.instance);
        Ok(trace.clone().forced(forced).page(&mut covering, watch))
    }

    fn write(&self, format: Format, options: &Vec<usize>, out: &mut dyn Write) -> io::Result<()> {
        let mut text = Vec::new();
        cover::write(format, &self.instance, options, &mut text);
        out.write_all(&text)
    }

    fn obstacle(&self) -> Option<String> {
        self.instance.obstacle()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Saving, Settings, answer};

    #[test]
    fn an_interrupted_sweep_leaves_no_checkpoint_for_the_search() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("saved");
        let checkpoint = Some(Saving { file: file.clone(), ..Saving::default() });
        let settings = Settings { checkpoint, ..Settings::default() };
        settings.cancel.cancel();
        let instance = Instance::from_dlx(&format!("10|a{}", "\na".repeat(30))).unwrap();
        let reply = answer(&Cover::new(instance).unwrap(), Request::new(Question::Count, settings));
        assert_eq!(reply.unwrap().stop, Some(Stop::Cancelled));
        assert!(!file.exists());
    }
}
