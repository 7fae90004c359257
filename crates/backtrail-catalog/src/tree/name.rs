//! Naming a tree, and giving its search a request's settings.

use std::sync::Arc;
use std::time::Duration;

use backtrail::{Checkpoint, Cluster, Search, Threads};
use backtrail_problems::Format;
use backtrail_problems::model::Value;
use web_time::Instant;

use super::Portable;
use crate::{Bounds, Report, Settings};

/// What checkpoints and statistics know a tree by.
pub struct Name {
    pub(super) tree: &'static str,
    version: u32,
    /// Hashing a large input is not worth it without a checkpoint.
    input: Box<dyn Fn() -> String + Send>,
    former_input: Option<String>,
    pub(super) shards_as: Option<&'static str>,
    /// What a tally counts by.
    key: Option<&'static str>,
    pub(super) kernel: &'static str,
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

    pub(super) fn tally_by(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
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

/// A cluster, and the text to put before each of its jobs.
pub(super) struct Boxed(pub Box<dyn Cluster + Send>, pub &'static str);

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
