//! Counts tours, or a maze's paths, by the sweep.

use backtrail::{Checkpoint, Count, Shard, Stop, Tally, Watch};

use super::sweep::{Disk, Job, Saver, is_narrow, reflected, sweep};
use super::{PathCounting, ordered};

/// How to run a sweep of [tours or a maze](PathCounting::sweep), or of a graph.
#[derive(Clone, Debug)]
pub struct SweepOptions {
    /// The most bytes of frontiers to keep in memory. The rest go beside the checkpoint, or else to
    /// temporary files.
    pub memory: usize,
    /// The most threads.
    pub threads: usize,
    /// The share to count.
    pub shard: Shard,
    /// Where to save the count, and to resume it from.
    pub checkpoint: Option<Checkpoint>,
    /// Stops a count that has a checkpoint after about so many frontiers.
    pub most_frontiers: Option<u64>,
}

impl Default for SweepOptions {
    fn default() -> Self {
        let memory = backtrail::default_memory();
        Self { memory, threads: 1, shard: Shard::WHOLE, checkpoint: None, most_frontiers: None }
    }
}

impl PathCounting {
    /// Says that the vertices are the squares of a board with so many columns, in reading order, and
    /// that reversing its rows keeps its edges.
    pub(crate) fn on_board(self, columns: u32) -> Self {
        let is_symmetric = self.network.as_ref().is_some_and(|network| {
            let role = |square: u32| network.roles[square as usize];
            network.vertices().all(|square| role(square) == role(reflected(square, columns)))
        });
        Self { columns: is_symmetric.then_some(columns), ..self }
    }

    /// Counts from the root by a direct method, telling `report` the share that is done. It gives
    /// `None` if there is nothing to decide, or if the frontier has over 60 vertices. A search can
    /// count those. When `watch` says stop, the reason is [`Stop::Cancelled`].
    pub fn sweep(
        &self,
        options: SweepOptions,
        watch: &Watch<'_>,
        mut report: impl FnMut(f64),
    ) -> Result<Option<Count>, Stop> {
        let Some(given) = self.network.as_deref() else { return Ok(None) };
        // The estimate behind an order is blind to forced edges, which decide a tour's cost.
        let reordered = match given.rules.visits_all {
            true => None,
            false => Some(ordered(given, watch).ok_or(Stop::Cancelled)?.0),
        };
        let network = reordered.as_ref().unwrap_or(given);
        if !is_narrow(network) {
            return Ok(None);
        }
        let SweepOptions { memory, threads, shard, checkpoint, most_frontiers } = options;
        let mut saver =
            checkpoint.map(|file| Saver::open(file, shard, [network], false)).transpose()?;
        if let Some(counts) = saver.as_ref().and_then(Saver::counts) {
            return Ok(Some(counts.into_values().sum()));
        }
        let disk = saver.as_ref().map_or(Disk::Temporary, Saver::disk);
        let job = Job {
            columns: self.columns,
            threads,
            disk: Some(&disk),
            shard,
            most_frontiers: most_frontiers.filter(|_| saver.is_some()),
            saver: saver.as_mut(),
            ..Job::new(network, memory)
        };
        let directions = Count::from(1 + u64::from(self.plan.has_two_directions));
        let count = sweep(job, watch, &mut report)?.into_values().sum::<Count>() * directions;
        if let Some(saver) = &mut saver {
            saver.finish(Tally::from([(0, count.clone())]))?;
        }
        Ok(Some(count))
    }
}
