//! Counting each subtree once, where a problem's [`key`](crate::Problem::key) says that two are equal.
//!
//! A worker notes the key of each node that it enters, and stores the count when it has left the
//! node. What is still open when a slice ends is forgotten, so only subtrees that one worker walked
//! whole are ever stored. A forgotten one costs little to count again, as its children are stored.

mod cache;
mod payoff;
mod sum;
mod table;

use std::mem;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use self::cache::Cache;
use self::payoff::Payoff;
use self::sum::Sum;
use self::table::{Table, Value};
use crate::{Count, Problem};

/// A worker looks at how full the table is once in so many stores. Those that replace an entry
/// count too, or a table that had filled up between two looks would never grow.
const STORES_PER_LOOK: usize = 64;

/// With hits rarer than this, a count takes about as long as the walk of its whole tree.
const NODES_PER_HIT: u64 = 16;

/// A kernel does not tell how much work it did, so this is a guess.
const NODES_PER_KERNEL: u64 = 16;

/// Whether a problem has keys. It is known at compile time, so the others pay nothing for them.
#[inline(always)]
pub(crate) fn has_keys<P: Problem>(problem: &P) -> bool {
    #[inline(always)]
    fn takes_room<K>(_: impl FnOnce() -> K) -> bool {
        size_of::<K>() > 0
    }
    takes_room(|| problem.key())
}

/// One worker's use of the cache, and its count for the current slice. Clones share the cache.
#[derive(Clone, Default)]
pub(crate) struct Memo {
    cache: Arc<Cache>,
    /// It is let go between slices, so that an idle worker keeps no outgrown table alive.
    table: Option<Arc<Table>>,
    /// The nodes with a key that the walker is inside, from the root down.
    open: Vec<Open>,
    /// Their keys, end to end.
    keys: Vec<u64>,
    /// The solutions below the last of them.
    sum: Sum,
    payoff: Payoff,
    /// The nodes entered, and those of them that were found in the cache.
    nodes: u64,
    hits: u64,
    /// The counts stored, and the empty slots filled since the last look at the table.
    stores: usize,
    new_entries: usize,
}

#[derive(Clone)]
struct Open {
    depth: usize,
    key_start: usize,
    hash: u64,
    nodes_before: u64,
    /// The sum of the node that holds this one, so far.
    outer: Sum,
}

impl Memo {
    /// A memo with a new cache of at most so many bytes.
    pub fn new(memory: usize) -> Self {
        Self { cache: Cache::new(memory), ..Self::default() }
    }

    /// Whether the cache spares so much of the tree that its size tells nothing about the time.
    pub fn is_in_use(&self) -> bool {
        self.cache.is_in_use.load(Relaxed)
    }

    pub fn has_entries(&self) -> bool {
        self.stores > 0
    }

    /// Notes a node at `depth`, and says whether to look it up.
    #[inline]
    pub fn wants_key(&mut self, depth: usize) -> bool {
        self.nodes += 1;
        self.payoff.is_on(depth)
    }

    /// Adds the stored count for the node at `depth`, and returns as much of it as a `u64` holds.
    /// If there is none, it starts on one.
    #[inline]
    pub fn enter(&mut self, key: &[u64], depth: usize) -> Option<u64> {
        let hash = table::hash(key);
        let stored = self.table.get_or_insert_with(|| self.cache.table()).get(key, hash);
        self.hits += u64::from(stored.is_some());
        self.payoff.looked_up(depth, key.len(), stored.is_some());
        match stored {
            Some(Value::Small(count)) => {
                self.sum.add(count);
                return Some(count.try_into().unwrap_or(u64::MAX));
            }
            Some(Value::Large(number)) if self.cache.add_large(number, &mut self.sum) => {
                return Some(u64::MAX);
            }
            _ => {}
        }
        let (key_start, outer) = (self.keys.len(), mem::take(&mut self.sum));
        self.keys.extend(key.iter().copied());
        self.open.push(Open { depth, key_start, hash, nodes_before: self.nodes, outer });
        None
    }

    /// Like `enter`, but returns the whole of a stored count, and does not add it.
    pub fn look_up(&mut self, key: &[u64], depth: usize) -> Option<Count> {
        let outer = mem::take(&mut self.sum);
        if self.enter(key, depth).is_some() {
            return Some(mem::replace(&mut self.sum, outer).to_count());
        }
        self.open.last_mut()?.outer = outer;
        None
    }

    #[inline]
    pub fn add_one(&mut self) {
        self.sum.add(1);
    }

    /// Adds what a kernel has counted.
    pub fn add(&mut self, count: &Count) {
        self.nodes += NODES_PER_KERNEL;
        self.sum.add_count(count);
    }

    /// Stores the counts of the open nodes at `depth` and below, which the walker has left.
    #[inline]
    pub fn leave(&mut self, depth: usize, halt: &dyn Fn() -> bool) {
        while let Some(open) = self.open.pop_if(|open| open.depth >= depth) {
            self.store(&open, halt);
            self.keys.truncate(open.key_start);
            self.sum.absorb(open.outer);
        }
    }

    #[inline]
    fn store(&mut self, open: &Open, halt: &dyn Fn() -> bool) {
        let key = &self.keys[open.key_start..];
        let Some(table) = &mut self.table else { return };
        self.stores += 1;
        if self.stores.is_multiple_of(STORES_PER_LOOK) || !table.takes(key) {
            self.cache.make_room(table, mem::take(&mut self.new_entries), key.len(), halt);
        }
        let value = self.sum.small().map_or_else(|| self.cache.keep_large(&self.sum), Value::Small);
        let work = self.nodes - open.nodes_before + 1;
        self.payoff.walked(open.depth, work);
        self.new_entries += usize::from(table.put(key, open.hash, value, work.ilog2()));
    }

    /// Ends the slice, and returns its count.
    pub fn end(&mut self) -> Count {
        self.open.drain(..).for_each(|open| self.sum.absorb(open.outer));
        self.keys.clear();
        self.table = None;
        self.cache.is_in_use.store(self.hits * NODES_PER_HIT > self.nodes, Relaxed);
        mem::take(&mut self.sum).to_count()
    }
}
