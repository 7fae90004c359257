//! Counts breadth first: every distinct frontier at one vertex, then at the next.
//!
//! The search keeps the counts of all vertices at once, in a cache far larger than the processor's.
//! A sweep needs only two levels, so it is several times quicker and reaches larger graphs. But it
//! has no path to save or to split.
//!
//! A step takes each part of a level in turn, merges its equal frontiers, and expands them into the
//! parts of the next level.

mod expand;
mod forcing;
mod key;
mod lanes;
mod level;
mod merge;
mod step;

pub(super) use step::MOST_WIDTH;

use std::collections::BTreeMap;

use backtrail::{Count, Watch};

use self::expand::{Expander, Sink};
use self::key::{FIRST_CODE, Key, Layout, Widest};
use self::lanes::LANES;
use self::level::{Level, Pool};
use self::merge::Merged;
use self::step::{Step, assign_codes};
use super::Network;
use crate::Simd;
use crate::poll::Poller;

const WORDS_PER_POLL: usize = 1 << 15;

/// The counts that are not zero, by length.
pub(crate) type Tally = BTreeMap<usize, Count>;

/// Counts the paths or cycles of a network, deciding its vertices in their order, and tells `report`
/// the share that is done. Without a `most_length`, every length is taken as 0. Gives `None` if told
/// to stop, if the frontier is too wide, or if it would need more than `memory` bytes.
pub(crate) fn sweep(
    network: &Network,
    most_length: Option<u32>,
    memory: usize,
    watch: &Watch<'_>,
    report: &mut dyn FnMut(f64),
) -> Option<Tally> {
    let codes = assign_codes(network)?;
    let fields = u32::from(*codes.iter().max()?).max(FIRST_CODE) + 1;
    let layout = Layout::new(fields, network.rules.is_directed, most_length.unwrap_or(0));
    let limits = Limits { memory, poller: Poller::start(watch, WORDS_PER_POLL)?, report };
    match layout.words {
        1 => Run::<u64>::new(Step::new(network, layout, codes), most_length, limits).finish(),
        2 => Run::<u128>::new(Step::new(network, layout, codes), most_length, limits).finish(),
        3 | 4 => {
            Run::<[u64; 4]>::new(Step::new(network, layout, codes), most_length, limits).finish()
        }
        _ => Run::<Widest>::new(Step::new(network, layout, codes), most_length, limits).finish(),
    }
}

struct Limits<'a> {
    memory: usize,
    poller: Poller<'a>,
    report: &'a mut dyn FnMut(f64),
}

struct Run<'a, K> {
    step: Step<'a, K>,
    limits: Limits<'a>,
    level: Level,
    merged: Merged<K>,
    expander: Expander<K>,
    output: Output,
}

/// What a step adds to.
#[derive(Default)]
struct Output {
    next: Level,
    pool: Pool,
    tally: Tally,
}

impl<'a, K: Key> Run<'a, K> {
    fn new(step: Step<'a, K>, most_length: Option<u32>, limits: Limits<'a>) -> Self {
        let (mut level, mut output) = (Level::default(), Output::default());
        level.prepare(1, 1);
        level.push(K::ZERO, &[1], &mut output.pool);
        let (merged, expander) = (Merged::new(), Expander::new(most_length));
        Self { step, limits, level, merged, expander, output }
    }

    fn finish(mut self) -> Option<Tally> {
        let (network, simd) = (self.step.network, Simd::default());
        for vertex in network.vertices() {
            let (records, parts) = (self.level.records::<K>(), self.level.parts.len());
            if records == 0 {
                break;
            }
            self.step.move_to(vertex);
            self.expander.start(&self.step, records);
            self.output.next.prepare(records, self.level.limbs);
            for part in 0..parts {
                let done = f64::from(vertex) + part as f64 / parts as f64;
                (self.limits.report)(done / network.len() as f64);
                while !self.try_part(part, simd)? {
                    self.level.widen::<K>(&mut self.output.pool, &mut self.limits.poller)?;
                    self.output.next.widen::<K>(&mut self.output.pool, &mut self.limits.poller)?;
                }
            }
            std::mem::swap(&mut self.level, &mut self.output.next);
        }
        Some(self.output.tally)
    }

    /// Merges and expands a part, or returns false if its counts need another limb.
    fn try_part(&mut self, part: usize, simd: Simd) -> Option<bool> {
        // The commonest sizes gain much from being constants.
        match self.level.limbs {
            1 if K::WORDS <= 2 => simd.enable(
                #[inline(always)]
                || self.try_part_with(part, 1),
            ),
            2 if K::WORDS == 1 => simd.enable(
                #[inline(always)]
                || self.try_part_with(part, 2),
            ),
            limbs if K::WORDS == 1 => simd.enable(
                #[inline(always)]
                || self.try_part_with(part, limbs),
            ),
            limbs => self.try_part_with(part, limbs),
        }
    }

    #[inline(always)]
    fn try_part_with(&mut self, part: usize, limbs: usize) -> Option<bool> {
        let (part, output) = (&mut self.level.parts[part], &mut self.output);
        let records = part.words() / (K::WORDS + limbs);
        let for_pages = self.limits.memory.checked_sub(Merged::<K>::bytes(records, limbs))?;
        u32::try_from(records + 1).ok()?;
        if !self.merged.merge(part, limbs) {
            return Some(false);
        }
        part.clear(&mut output.pool);
        let counts = self.merged.counts(limbs).chunks(LANES * limbs);
        for (keys, counts) in self.merged.keys().chunks(LANES).zip(counts) {
            self.expander.expand(&self.step, keys, &mut Batch { counts, limbs, output });
            self.limits.poller.spend(LANES + counts.len())?;
            (output.pool.bytes <= for_pages).then_some(())?;
        }
        Some(true)
    }
}

/// The counts of the frontiers that are being expanded, and where they go.
struct Batch<'a> {
    counts: &'a [u64],
    limbs: usize,
    output: &'a mut Output,
}

impl<K: Key> Sink<K> for Batch<'_> {
    #[inline(always)]
    fn child(&mut self, key: K, lane: usize) {
        let count = &self.counts[lane * self.limbs..][..self.limbs];
        self.output.next.push(key, count, &mut self.output.pool);
    }

    #[inline(always)]
    fn solution(&mut self, length: u32, lane: usize) {
        add_to(&mut self.output.tally, length, &self.counts[lane * self.limbs..][..self.limbs]);
    }
}

#[cold]
fn add_to(tally: &mut Tally, length: u32, count: &[u64]) {
    let bytes: Vec<u8> = count.iter().flat_map(|limb| limb.to_le_bytes()).collect();
    *tally.entry(length as usize).or_default() += Count::from_le_bytes(&bytes);
}
