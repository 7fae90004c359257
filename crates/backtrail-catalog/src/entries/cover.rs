//! Exact cover.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use backtrail::{Count, Stop, Watch};
use backtrail_problems::cover::{self, Covering, Instance};
use backtrail_problems::{Error, Format, Simd};
use backtrail_view::Trace;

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
        let is_whole_count = *question == Question::Count
            && request.is_plain_count()
            && settings.shard.is_none()
            && settings.max_nodes.is_none();
        // The engine still writes the checkpoint, of a tree whose root knows its count.
        if let Some(saving) = &settings.checkpoint
            && is_whole_count
            && !saving.file.exists()
        {
            let (started, longest) = (Instant::now(), saving.every.unwrap_or(UNSAVED));
            let is_late = || budget.watch.should_stop() || started.elapsed() >= longest;
            let count = self.sweep(budget, &Watch::new(&is_late));
            // A checkpoint would hold no work yet, and would keep the next run from the sweep.
            if count.is_none() && settings.cancel.is_cancelled() {
                return Ok(Route::Answered(Box::new(Reply::stopped(*question, Stop::Cancelled))));
            }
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

    fn page(&self, trace: &Trace, _: Question, watch: &Watch<'_>) -> Result<String, Error> {
        Ok(trace.page(&mut cover::illustrated(&self.instance), watch))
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
