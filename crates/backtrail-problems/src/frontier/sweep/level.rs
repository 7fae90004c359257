//! The frontiers before some step, each with its count.
//!
//! A level is plain data. A *record* is a key and then a count, in as many words, or *limbs*, as the
//! largest count needs. Records are appended to the *part* that their hash picks, so equal keys meet
//! in one part, and each part can be merged alone, within the processor's cache.

use super::file::LevelFile;

const RECORDS_PER_PART: usize = 1 << 12;
/// Writing to more places at once would miss the cache every time.
pub(super) const MOST_PARTS: usize = 1 << 11;

/// Records in no order, some of which may have the same key.
#[derive(Debug)]
pub(super) struct Page {
    pub limbs: usize,
    pub words: Vec<u64>,
}

impl Page {
    pub fn records(&self, key_words: usize) -> usize {
        self.words.len() / (key_words + self.limbs)
    }

    pub fn bytes(&self) -> usize {
        8 * self.words.capacity()
    }
}

#[derive(Debug, Default)]
pub(super) struct Level {
    /// The pages of each part that are in memory.
    pub parts: Vec<Vec<Page>>,
    /// The rest.
    pub file: LevelFile,
    /// All that it has been given.
    pub records: usize,
}

impl Level {
    /// Gets a spent level ready for about so many records, as the one before `vertex`.
    pub fn prepare(&mut self, vertex: u32, records: usize) {
        self.parts.resize_with(records.div_ceil(RECORDS_PER_PART).clamp(1, MOST_PARTS), Vec::new);
        self.file = LevelFile::new(vertex);
        self.records = 0;
    }
}
