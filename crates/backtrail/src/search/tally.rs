//! Counting the solutions for each key.

use super::{Complete, Search, Threads};
use crate::goals::Tallier;
use crate::run::Mode;
use crate::tally::decode;
use crate::{Error, Estimate, Outcome, Problem, Stop, Tally, TallyKey};

impl<P: Problem> Search<'_, P> {
    /// The number of solutions for each value of `key`, which is shown the state at each solution.
    ///
    /// Each row is divided by the problem's [`copies`](Problem::copies), and a remainder makes the
    /// search fail. So does a [`limit`](Self::limit). A checkpoint cannot see the function, so give
    /// it a [name](crate::Checkpoint::tally_by) for the key.
    pub fn tally<K: TallyKey>(self, key: impl Fn(&P) -> K) -> Outcome<Tally<K>> {
        self.tally_with(key, |run, walk| run.complete(walk))
    }
}

impl<P: Problem + Clone + Send> Search<'_, P, Threads> {
    /// The number of solutions for each value of `key`, as on one thread. Each thread calls a clone
    /// of `key` on the solutions that it finds.
    pub fn tally<K: TallyKey + Send>(
        self,
        key: impl Fn(&P) -> K + Clone + Send,
    ) -> Outcome<Tally<K>> {
        self.tally_with(key, |run, walk| run.complete_with_workers(walk))
    }
}

impl<P: Problem, T> Search<'_, P, T> {
    /// Forecasts `tally`.
    pub fn estimate_tally<K: TallyKey>(self, key: impl Fn(&P) -> K) -> Result<Estimate, Stop> {
        let copies = self.problem.copies().max(1);
        self.forecast(Tallier::new(key), copies)
    }

    fn tally_with<K: TallyKey, F: Fn(&P) -> K>(
        self,
        key: F,
        complete: Complete<P, Tallier<K, F>>,
    ) -> Outcome<Tally<K>> {
        if self.options.limit.is_some() {
            return Outcome::refused(Error::new(
                "a tally counts every solution, so it takes no limit",
            ));
        }
        let mode = Mode::Tally { copies: self.problem.copies().max(1) };
        let (mut tallier, is_saved) = (Tallier::new(key), self.options.checkpoint.is_some());
        let (mut run, mut walker) = self.start(mode);
        if let Err(error) = decode::<K>(run.rows()) {
            return Outcome::refused(error);
        }
        let walk = &mut walker.with(&mut tallier);
        complete(&mut run, walk);
        let Outcome { value, status, is_complete, stats } = run.finish_tally(walk, is_saved);
        decode(value).map_or_else(Outcome::refused, |value| Outcome {
            value,
            status,
            is_complete,
            stats,
        })
    }
}
