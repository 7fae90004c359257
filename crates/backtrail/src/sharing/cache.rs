//! The counts that a search's threads share, within its allowance of memory.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::sum::Sum;
use super::table::{LONGEST_KEY, Table, Value};
use crate::Count;

const FIRST_TABLE_BYTES: usize = 16 << 10;

/// What a large count costs beyond its digits.
const BYTES_PER_LARGE: usize = 64;

#[derive(Default)]
pub(super) struct Cache {
    allowance: usize,
    /// The size of the largest table. A quarter as much again must fit while it is being filled.
    most_table_bytes: AtomicUsize,
    table: Mutex<Arc<Table>>,
    large: Mutex<LargeCounts>,
    pub is_in_use: AtomicBool,
}

/// Counts that do not fit a slot. They are numbered in turn, and the oldest make room for the rest.
#[derive(Default)]
struct LargeCounts {
    counts: VecDeque<Count>,
    dropped: u64,
    bytes: usize,
    /// What tables take, of the allowance.
    reserved: usize,
}

impl Cache {
    pub fn new(allowance: usize) -> Arc<Self> {
        let most_table_bytes = AtomicUsize::new(allowance / 10 * 7);
        Arc::new(Self { allowance, most_table_bytes, ..Self::default() })
    }

    pub fn table(&self) -> Arc<Table> {
        Arc::clone(&lock(&self.table))
    }

    /// Notes the `new_entries` of a worker's table, and gives it a larger or wider one if need be.
    #[cold]
    pub fn make_room(
        &self,
        own: &mut Arc<Table>,
        new_entries: usize,
        key_words: usize,
        halt: &dyn Fn() -> bool,
    ) {
        own.entries.fetch_add(new_entries, Relaxed);
        // Threads that get here during a move wait for it, instead of filling the old table.
        let mut table = lock(&self.table);
        if let Some((bytes, key_words)) = self.next_size(&table, key_words) {
            let old_bytes = table.slots * Table::slot_bytes(table.key_words);
            lock(&self.large).reserve(old_bytes + bytes, self.allowance);
            match Table::from_old(&table, bytes / Table::slot_bytes(key_words), key_words, halt) {
                Some(larger) => *table = Arc::new(larger),
                None if halt() => {}
                None => self.most_table_bytes.store(old_bytes, Relaxed),
            }
        }
        *own = Arc::clone(&table);
    }

    /// The bytes and the width of the table that should replace this one, if any should.
    fn next_size(&self, table: &Table, key_words: usize) -> Option<(usize, usize)> {
        let (most, bytes) =
            (self.most_table_bytes.load(Relaxed), table.slots * Table::slot_bytes(table.key_words));
        let is_narrow = (table.key_words + 1..=LONGEST_KEY).contains(&key_words);
        let is_crowded = 2 * table.entries.load(Relaxed) >= table.slots;
        // The last table is never replaced, as there would be no room for both.
        if !(is_narrow || is_crowded) || bytes > most / 4 {
            return None;
        }
        // Keys that keep growing must not move the table for every word.
        let key_words = match is_narrow {
            true => key_words.max(table.key_words + table.key_words / 2).min(LONGEST_KEY),
            false => table.key_words,
        };
        let slots = if is_crowded { 2 * table.slots } else { table.slots };
        let wanted = (slots.max(1) * Table::slot_bytes(key_words)).max(FIRST_TABLE_BYTES);
        let bytes = if wanted > most / 4 { most } else { wanted };
        (bytes >= Table::slot_bytes(key_words)).then_some((bytes, key_words))
    }

    #[cold]
    pub fn keep_large(&self, sum: &Sum) -> Value {
        let (count, mut large) = (sum.to_count(), lock(&self.large));
        let number = large.dropped + large.counts.len() as u64;
        large.bytes += bytes_of(&count);
        large.counts.push_back(count);
        let reserved = large.reserved;
        large.reserve(reserved, self.allowance);
        Value::Large(number)
    }

    /// Adds a large count to `sum`, if it is still there.
    #[cold]
    pub fn add_large(&self, number: u64, sum: &mut Sum) -> bool {
        let large = lock(&self.large);
        let count =
            number.checked_sub(large.dropped).and_then(|index| large.counts.get(index as usize));
        count.inspect(|count| sum.add_count(count)).is_some()
    }
}

impl LargeCounts {
    fn reserve(&mut self, for_tables: usize, allowance: usize) {
        self.reserved = for_tables;
        while self.bytes > allowance.saturating_sub(for_tables) {
            let Some(oldest) = self.counts.pop_front() else { break };
            self.bytes -= bytes_of(&oldest);
            self.dropped += 1;
        }
    }
}

fn bytes_of(large: &Count) -> usize {
    large.0.bits().div_ceil(8) as usize + BYTES_PER_LARGE
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
