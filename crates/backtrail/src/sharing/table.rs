//! A hash table of a fixed size, which threads read and write without waiting for each other.
//!
//! Each slot is a sequence lock: a writer makes its version odd, writes, and makes it even again,
//! and a reader trusts what it read only if the version was even and has not changed. Whoever meets
//! a slot that is being written just goes without, which a cache can afford.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

/// A key lives in one of so many slots in a row.
const PROBES: usize = 8;

/// A slot holds a header, the two halves of the value, and the key.
const BEFORE_KEY: usize = 3;

/// The header holds, from the bottom: the key's length, the kind of value, the work, and the
/// version, which is 0 in an empty slot.
pub(super) const LONGEST_KEY: usize = 0xffff;
const IS_LARGE: u64 = 1 << 16;
const WORK_SHIFT: u32 = 17;
const WORK_MASK: u64 = 0x3f;
const WRITING: u64 = 1 << 23;

/// So many words are cleared or moved between two looks at `halt`.
const WORDS_PER_LOOK: usize = 1 << 18;

#[derive(Clone, Copy)]
pub(super) enum Value {
    Small(u128),
    /// The number under which the cache keeps a count of more than 128 bits.
    Large(u64),
}

#[derive(Default)]
pub(super) struct Table {
    words: Vec<AtomicU64>,
    /// The first word that starts a cache line.
    start: usize,
    pub slots: usize,
    pub key_words: usize,
    pub entries: AtomicUsize,
}

#[inline]
pub(super) fn hash(key: &[u64]) -> u64 {
    key.iter().fold(key.len() as u64, |hash, &word| {
        let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    })
}

impl Table {
    pub fn slot_bytes(key_words: usize) -> usize {
        8 * (BEFORE_KEY + key_words)
    }

    /// A table with as many of the entries of `old` as can be moved before `halt` holds. It is
    /// `None` if there is no memory, or no time.
    pub fn from_old(
        old: &Self,
        slots: usize,
        key_words: usize,
        halt: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let (len, mut words) = (slots * (BEFORE_KEY + key_words) + 7, Vec::new());
        words.try_reserve_exact(len).ok()?;
        while words.len() < len {
            (words.is_empty() || !halt()).then_some(())?;
            words.resize_with(len.min(words.len() + WORDS_PER_LOOK), AtomicU64::default);
        }
        let start = words.as_ptr().addr().wrapping_neg() % 64 / 8;
        let mut table = Self { words, start, slots, key_words, entries: AtomicUsize::new(0) };

        // Slots are in the order of their hashes, so this writes nearly in sequence.
        let mut key = Vec::new();
        for index in (0..old.slots).take_while(|index| index % (WORDS_PER_LOOK / 8) != 1 || !halt())
        {
            let slot = old.slot(index);
            let header = slot[0].load(Acquire);
            key.clear();
            let words = &slot[BEFORE_KEY..][..header as usize & LONGEST_KEY];
            key.extend(words.iter().map(|word| word.load(Relaxed)));
            if let Some(value) = read_value(slot, header).filter(|_| header != 0) {
                let is_new = table.put(&key, hash(&key), value, work_of(header));
                *table.entries.get_mut() += usize::from(is_new);
            }
        }
        Some(table)
    }

    #[inline]
    pub fn takes(&self, key: &[u64]) -> bool {
        self.slots > 0 && key.len() <= self.key_words
    }

    #[inline]
    pub fn get(&self, key: &[u64], hash: u64) -> Option<Value> {
        if !self.takes(key) {
            return None;
        }
        for slot in self.probes(hash) {
            let header = slot[0].load(Acquire);
            if header == 0 {
                return None;
            }
            let mut words = slot[BEFORE_KEY..].iter().zip(key);
            if words.all(|(own, &word)| own.load(Relaxed) == word)
                && header as usize & LONGEST_KEY == key.len()
            {
                return read_value(slot, header);
            }
        }
        None
    }

    /// Stores a count that took about 2^`work` steps, in an empty slot or else over the entry that
    /// took least. Returns whether the slot was empty.
    #[inline]
    pub fn put(&self, key: &[u64], hash: u64, value: Value, work: u32) -> bool {
        if !self.takes(key) {
            return false;
        }
        let mut cheapest = None;
        for slot in self.probes(hash) {
            let header = slot[0].load(Relaxed);
            if header == 0 || cheapest.is_none_or(|(_, least)| work_of(header) < work_of(least)) {
                cheapest = Some((slot, header));
            }
            if header == 0 {
                break;
            }
        }
        let Some((slot, old)) = cheapest.filter(|(_, header)| header & WRITING == 0) else {
            return false;
        };
        if slot[0].compare_exchange(old, old | WRITING, Acquire, Relaxed).is_err() {
            return false;
        }
        fence(Release);
        let (bits, kind) = match value {
            Value::Small(count) => (count, 0),
            Value::Large(number) => (number.into(), IS_LARGE),
        };
        slot[1].store(bits as u64, Relaxed);
        slot[2].store((bits >> 64) as u64, Relaxed);
        slot[BEFORE_KEY..].iter().zip(key).for_each(|(own, &word)| own.store(word, Relaxed));
        let version = (old & !(WRITING - 1)).wrapping_add(2 * WRITING);
        slot[0].store(version | u64::from(work) << WORK_SHIFT | kind | key.len() as u64, Release);
        old == 0
    }

    #[inline]
    fn probes(&self, hash: u64) -> impl Iterator<Item = &[AtomicU64]> {
        let probes = PROBES.min(self.slots);
        let first = ((u128::from(hash) * (self.slots - probes + 1) as u128) >> 64) as usize;
        (first..first + probes).map(|index| self.slot(index))
    }

    #[inline]
    fn slot(&self, index: usize) -> &[AtomicU64] {
        let width = BEFORE_KEY + self.key_words;
        &self.words[self.start + index * width..][..width]
    }
}

#[inline]
fn work_of(header: u64) -> u32 {
    (header >> WORK_SHIFT & WORK_MASK) as u32
}

/// The value of a slot whose key has been read, unless it has changed since `header` was.
#[inline]
fn read_value(slot: &[AtomicU64], header: u64) -> Option<Value> {
    let (low, high) = (slot[1].load(Relaxed), slot[2].load(Relaxed));
    fence(Acquire);
    let is_intact = header & WRITING == 0 && slot[0].load(Relaxed) == header;
    is_intact.then(|| match header & IS_LARGE {
        0 => Value::Small(u128::from(high) << 64 | u128::from(low)),
        _ => Value::Large(low),
    })
}
