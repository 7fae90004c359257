//! Counts breadth first: every distinct frontier at one vertex, then at the next.
//!
//! The search keeps the counts of all vertices at once, in a cache far larger than the processor's.
//! A sweep needs only two levels, so it is several times quicker and reaches larger graphs.
//!
//! In a step, each thread takes parts of a level, merges their equal frontiers, and expands them into
//! the parts of the next level. Pages for which there is no memory wait in a file.

mod deal;
mod disk;
mod expand;
mod file;
mod forcing;
mod key;
mod lanes;
mod level;
mod merge;
mod mirror;
mod output;
mod pool;
mod run;
mod saver;
mod step;
mod worker;

pub(crate) use disk::Disk;
pub(super) use mirror::reflected;
pub(crate) use saver::Saver;
pub(super) use step::MOST_WIDTH;

use std::sync::{Mutex, MutexGuard, PoisonError};

use backtrail::{Error, Shard, Stop, Tally, Watch};

use self::deal::Deal;
use self::key::{FIRST_CODE, Key, Layout, Widest};
use self::pool::Pool;
use self::run::Run;
use self::step::{Step, assign_codes};
use super::Network;

/// A count of the paths or cycles of a network, which decides its vertices in their order.
pub(crate) struct Job<'a> {
    pub network: &'a Network,
    /// Without it, every length is taken as 0.
    pub most_length: Option<u32>,
    /// For an undirected board that is the same with its rows reversed, their length.
    pub columns: Option<u32>,
    pub memory: usize,
    pub threads: usize,
    /// Without it, the count fails if it outgrows `memory`.
    pub disk: Option<&'a Disk>,
    pub shard: Shard,
    pub saver: Option<&'a mut Saver>,
    /// It saves and stops after about so many frontiers.
    pub most_frontiers: Option<u64>,
}

impl<'a> Job<'a> {
    /// The whole count, in memory and on one thread.
    pub fn new(network: &'a Network, memory: usize) -> Self {
        Self {
            network,
            most_length: None,
            columns: None,
            memory,
            threads: 1,
            disk: None,
            shard: Shard::WHOLE,
            saver: None,
            most_frontiers: None,
        }
    }
}

/// Whether the frontier stays narrow enough for a sweep.
pub(super) fn is_narrow(network: &Network) -> bool {
    assign_codes(network).is_some()
}

/// Gives the counts by length, and tells `report` the share that is done.
pub(crate) fn sweep(
    job: Job<'_>,
    watch: &Watch<'_>,
    report: &mut dyn FnMut(f64),
) -> Result<Tally, Stop> {
    let codes = assign_codes(job.network).ok_or_else(|| Error::new("the frontier is too wide"))?;
    let fields = codes.iter().map(|&code| u32::from(code)).fold(FIRST_CODE, u32::max) + 1;
    let layout = Layout::new(fields, job.network.rules.is_directed, job.most_length.unwrap_or(0));
    match layout.words {
        1 => run::<u64>(job, layout, codes, watch, report),
        2 => run::<u128>(job, layout, codes, watch, report),
        3 | 4 => run::<[u64; 4]>(job, layout, codes, watch, report),
        _ => run::<Widest>(job, layout, codes, watch, report),
    }
}

fn run<K: Key>(
    job: Job<'_>,
    layout: Layout,
    codes: Vec<u8>,
    watch: &Watch<'_>,
    report: &mut dyn FnMut(f64),
) -> Result<Tally, Stop> {
    let Some(deal) = Deal::new(job.network, job.shard) else { return Ok(Tally::new()) };
    let (step, pool) = (Step::<K>::new(job.network, layout, codes), Pool::default());
    Run::new(job, step, deal, &pool, watch, report).finish()
}

/// A thread's panic is passed on when it is joined.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
