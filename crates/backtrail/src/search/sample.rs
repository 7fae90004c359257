//! Drawing solutions at random.

use web_time::Instant;

use super::{Complete, Search, Threads};
use crate::goals::Counter;
use crate::run::Mode;
use crate::sample::{Fetch, Fetched};
use crate::sharing::Memo;
use crate::walk::Walker;
use crate::{Error, Outcome, Problem, Status, Stop};

impl<P: Problem> Search<'_, P> {
    /// So many different solutions, or all if there are fewer, drawn uniformly and in random order.
    /// A larger sample with the same `seed` starts with the smaller one.
    ///
    /// It counts the solutions, with the problem's [kernel](Problem::count_subtree) and
    /// [keys](Problem::key), and then walks to those that it drew. It fails with a limit on
    /// solutions, a checkpoint or a shard, and has no solutions after a stop.
    pub fn sample(self, size: usize, seed: u64) -> Outcome<Vec<P::Solution>> {
        self.sample_with((size, seed), |run, walk| run.complete(walk), Fetch::alone)
    }
}

impl<P: Problem<Solution: Send> + Clone + Send> Search<'_, P, Threads> {
    /// The same sample as on one thread.
    pub fn sample(self, size: usize, seed: u64) -> Outcome<Vec<P::Solution>> {
        self.sample_with((size, seed), |run, walk| run.complete_with_workers(walk), Fetch::together)
    }
}

impl<P: Problem, T> Search<'_, P, T> {
    fn sample_with(
        mut self,
        draw: (usize, u64),
        complete: Complete<P, Counter>,
        fetch: fn(&Fetch, &mut Walker<P>, Memo) -> Fetched<P::Solution>,
    ) -> Outcome<Vec<P::Solution>> {
        let (options, started) = (&mut self.options, Instant::now());
        let refused = [
            (options.limit.is_some(), "limit"),
            (options.checkpoint.is_some(), "checkpoint"),
            (options.shard.is_some(), "shard"),
        ];
        if let Some((_, option)) = refused.into_iter().find(|(is_given, _)| *is_given) {
            return Outcome::refused(Error::new(format_args!(
                "a sample is drawn from all the solutions in one run, so it takes no {option}"
            )));
        }
        options.keeps_slices = true;
        let (max_nodes, stop_condition) = (options.max_nodes, options.stop_condition(started));
        let mut counter = Counter::new(&self.problem, options.memory);
        let (mut run, mut walker) = self.start(Mode::Count { copies: 1 });
        let walk = &mut walker.with(&mut counter);
        complete(&mut run, walk);
        let mut outcome = run.finish(walk, None).map(|(), _| Vec::new());
        if !outcome.is_complete {
            return outcome;
        }

        let stats = &mut outcome.stats;
        let nodes_left = max_nodes.map(|most| most.saturating_sub(stats.nodes));
        let pass = Fetch::new(run.take_slices(), draw, stats.threads, nodes_left, stop_condition);
        let fetched = pass.and_then(|pass| {
            let fetched = Stop::catch(|| fetch(&pass, &mut walker, counter.into_memo()));
            stats.nodes += pass.nodes.into_inner();
            fetched?
        });
        stats.elapsed = started.elapsed();
        match fetched {
            Ok(mut fetched) => {
                fetched.sort_unstable_by_key(|(place, _)| *place);
                outcome.value = fetched.into_iter().map(|(_, solution)| solution).collect();
            }
            Err(stop) => (outcome.status, outcome.is_complete) = (Status::Stopped(stop), false),
        }
        outcome
    }
}
