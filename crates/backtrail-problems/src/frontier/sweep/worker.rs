//! One thread's share of a step: it takes parts of the level until none is left.

use std::io;
use std::mem::take;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use backtrail::{Count, Tally};

use super::deal::Filter;
use super::disk::Disk;
use super::expand::{Expander, Sink};
use super::file::LevelFile;
use super::key::Key;
use super::lanes::LANES;
use super::level::Page;
use super::lock;
use super::merge::Merged;
use super::mirror::Mirror;
use super::output::Output;
use super::pool::{Pool, Spares};
use super::step::Step;
use crate::Simd;

const WORDS_PER_POLL: usize = 1 << 15;
/// However little memory there is, so many records are merged at once.
const LEAST_TO_MERGE: usize = 1 << 18;

/// What the threads share during a step.
pub(super) struct Shared<'a, K> {
    pub step: &'a Step<'a, K>,
    pub mirror: Option<Mirror>,
    pub filter: Option<Filter>,
    pub records: usize,
    /// The parts that nobody has taken, and the number of the first.
    pub parts: Mutex<(usize, std::slice::IterMut<'a, Vec<Page>>)>,
    pub file: &'a LevelFile,
    pub next_parts: usize,
    pub next_file: &'a LevelFile,
    pub pool: &'a Pool,
    pub disk: Option<&'a Disk>,
    pub memory: usize,
    pub threads: usize,
    /// The frontiers that have been expanded.
    pub frontiers: &'a AtomicUsize,
    /// Says to take no more parts.
    pub is_paused: AtomicBool,
    /// Says to drop the part in hand too, which spoils the count.
    pub is_abandoned: AtomicBool,
}

impl<K> Shared<'_, K> {
    /// What a thread may take for merging, and as much again for pages that it has yet to write.
    fn allowance(&self) -> usize {
        self.memory / 8 / self.threads
    }

    fn take_part(&self, pages: &mut Vec<Page>) -> Option<usize> {
        let (number, parts) = &mut *lock(&self.parts);
        pages.append(parts.next()?);
        *number += 1;
        Some(*number - 1)
    }
}

pub(super) struct Worker<'a, K> {
    pub output: Output<'a>,
    /// The pages of its part that it has yet to merge, and those that it is merging.
    waiting: Vec<Page>,
    in_hand: Vec<Page>,
    merged: Merged<K>,
    expander: Expander<K>,
    simd: Simd,
    words_since_poll: usize,
}

impl<'a, K: Key> Worker<'a, K> {
    pub fn new(most_length: Option<u32>, pool: &'a Pool) -> Self {
        Self {
            output: Output::new(K::WORDS, Spares::new(pool)),
            waiting: Vec::new(),
            in_hand: Vec::new(),
            merged: Merged::new(),
            expander: Expander::new(most_length),
            simd: Simd::default(),
            words_since_poll: 0,
        }
    }

    pub fn work(&mut self, shared: &Shared<'_, K>, poll: &mut dyn FnMut()) -> io::Result<()> {
        self.expander.start(shared.step, shared.records);
        self.output.start(shared.next_parts);
        while !shared.is_paused.load(Relaxed)
            && !shared.is_abandoned.load(Relaxed)
            && let Some(part) = shared.take_part(&mut self.waiting)
        {
            self.do_part(part, shared, poll)
                .inspect_err(|_| shared.is_abandoned.store(true, Relaxed))?;
        }
        Ok(())
    }

    /// Counts just add, so a part that is too large to merge at once is done piece by piece.
    fn do_part(
        &mut self,
        part: usize,
        shared: &Shared<'_, K>,
        poll: &mut dyn FnMut(),
    ) -> io::Result<()> {
        let mut block = shared.file.take_chain(part);
        while !shared.is_abandoned.load(Relaxed) {
            let most = Merged::<K>::most_records(shared.allowance(), self.output.limbs);
            let (mut records, mut limbs) = (0, self.output.limbs);
            while records < most.max(LEAST_TO_MERGE) {
                if let Some(page) = self.waiting.pop() {
                    records += page.records(K::WORDS);
                    limbs = limbs.max(page.limbs);
                    self.in_hand.push(page);
                } else if block[1] > 0 {
                    block = shared.file.read(block, &mut self.output.spares, &mut self.waiting)?;
                } else {
                    break;
                }
            }
            if records == 0 {
                break;
            }
            self.widen(limbs);
            while !self.try_pages(records, shared, poll)? {
                self.widen(self.output.limbs + 1);
            }
        }
        Ok(())
    }

    /// Gives so many limbs to the counts in hand, and to all that come of them.
    fn widen(&mut self, limbs: usize) {
        if self.output.limbs < limbs {
            self.output.close_all();
            self.output.limbs = limbs;
        }
        if self.in_hand.iter().any(|page| page.limbs < limbs) {
            for page in take(&mut self.in_hand) {
                self.output.spares.widen(page, K::WORDS, limbs, &mut self.in_hand);
            }
        }
    }

    /// Merges and expands the pages in hand, or returns false if their counts need another limb.
    fn try_pages(
        &mut self,
        records: usize,
        shared: &Shared<'_, K>,
        poll: &mut dyn FnMut(),
    ) -> io::Result<bool> {
        let simd = self.simd;
        // The commonest sizes gain much from being constants.
        match self.output.limbs {
            1 if K::WORDS <= 2 => simd.enable(
                #[inline(always)]
                || self.try_pages_with(records, 1, shared, poll),
            ),
            2 if K::WORDS == 1 => simd.enable(
                #[inline(always)]
                || self.try_pages_with(records, 2, shared, poll),
            ),
            limbs if K::WORDS == 1 => simd.enable(
                #[inline(always)]
                || self.try_pages_with(records, limbs, shared, poll),
            ),
            limbs => self.try_pages_with(records, limbs, shared, poll),
        }
    }

    #[inline(always)]
    fn try_pages_with(
        &mut self,
        records: usize,
        limbs: usize,
        shared: &Shared<'_, K>,
        poll: &mut dyn FnMut(),
    ) -> io::Result<bool> {
        let (output, mirror) = (&mut self.output, shared.mirror.as_ref());
        if !self.merged.merge(&self.in_hand, records, limbs) {
            return Ok(false);
        }
        self.in_hand.drain(..).for_each(|page| output.spares.give(page));
        shared.frontiers.fetch_add(self.merged.keys().len(), Relaxed);
        let counts = self.merged.counts(limbs).chunks(LANES * limbs);
        for (keys, counts) in self.merged.keys().chunks(LANES).zip(counts) {
            let batch = &mut Batch { counts, limbs, mirror, filter: shared.filter, output };
            self.expander.expand(shared.step, keys, batch);
            if output.closed_bytes > shared.allowance()
                && shared.pool.bytes_in_use() > shared.memory - shared.memory / 4
            {
                spill(output, shared)?;
            }
            self.words_since_poll += LANES + counts.len();
            if self.words_since_poll >= WORDS_PER_POLL {
                self.words_since_poll = 0;
                poll();
                if shared.is_abandoned.load(Relaxed) {
                    break;
                }
            }
        }
        Ok(true)
    }
}

/// Moves about an allowance of finished pages to the disk.
#[cold]
fn spill<K>(output: &mut Output<'_>, shared: &Shared<'_, K>) -> io::Result<()> {
    let disk = shared.disk.ok_or(io::ErrorKind::OutOfMemory)?;
    // Whole parts make few and long blocks.
    output.closed.sort_unstable_by_key(|(part, _)| *part);
    let bytes_to_keep = output.closed_bytes.saturating_sub(shared.allowance().clamp(1, 1 << 28));
    let mut pages = Vec::new();
    while output.closed_bytes > bytes_to_keep
        && let Some(&(part, _)) = output.closed.last()
    {
        let start = output.closed.partition_point(|(other, _)| *other < part);
        pages.extend(output.closed.drain(start..).map(|(_, page)| page));
        shared.next_file.write(part, &pages, disk)?;
        for page in pages.drain(..) {
            output.closed_bytes -= page.bytes();
            output.spares.give(page);
        }
    }
    Ok(())
}

/// The counts of the frontiers that are being expanded, and where they go.
struct Batch<'a, 'p> {
    counts: &'a [u64],
    limbs: usize,
    mirror: Option<&'a Mirror>,
    filter: Option<Filter>,
    output: &'a mut Output<'p>,
}

impl<K: Key> Sink<K> for Batch<'_, '_> {
    #[inline(always)]
    fn child(&mut self, key: K, lane: usize) {
        let key = self.mirror.map_or(key, |mirror| mirror.choose(key));
        if self.filter.is_none_or(|filter| filter.keeps(key)) {
            self.output.push(key, &self.counts[lane * self.limbs..][..self.limbs]);
        }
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
