//! The options that each option rules out, and those of each counted item, as bitsets.
//!
//! All of them would take options² bits, and most are never wanted. So each is made at its first
//! use: for the first table from the sparse form, and for a later one by squeezing its parent's.

use foldhash::HashMap;

use super::bits;
use crate::cover::matrix::{EVERY, Matrix, PLAIN};
use crate::cover::sparse::Sparse;
use crate::simd::Isa;

const NOT_MADE: u32 = u32::MAX;

/// The most words kept for the parts that options' sets are made of.
const MOST_PART_WORDS: usize = 1 << 20;

/// The sets for one table.
#[derive(Clone, Default)]
pub(super) struct Clashes {
    /// Where each set is in `sets`: those of the counted items, by number, then those of the bits.
    starts: Vec<u32>,
    sets: Vec<u64>,
    words: usize,
    /// The parent's options that the table has, as a set and as a list.
    mask: Vec<u64>,
    parent_bits: Vec<u32>,
}

/// What the first table's sets are made from.
#[derive(Clone, Default)]
pub(super) struct Source {
    pub bit_of: Vec<u32>,
    /// For an item and a colour, where in `parts` the options are that clash with it.
    part_starts: HashMap<(u32, u32), usize>,
    parts: Vec<u64>,
}

impl Clashes {
    #[inline(always)]
    pub fn reset(&mut self, matrix: &Matrix, options: usize, mask: &[u64]) {
        self.words = options.div_ceil(64);
        self.starts.clear();
        self.starts.resize(matrix.counted_end + options, NOT_MADE);
        self.sets.clear();
        self.mask.clear();
        self.mask.extend_from_slice(mask);
        self.parent_bits.clear();
        bits::members(mask.iter().copied()).for_each(|bit| self.parent_bits.push(bit));
    }
}

/// A way to the sets of the last table.
pub(super) struct Finder<'a, I> {
    pub isa: I,
    pub matrix: &'a Matrix,
    pub sparse: &'a mut Sparse,
    pub source: &'a mut Source,
    pub first_options: &'a [u32],
    pub tables: &'a mut [Clashes],
}

impl<I: Isa> Finder<'_, I> {
    /// The options that cannot be taken after this one, itself included, apart from counted items.
    #[inline(always)]
    pub fn of_option(&mut self, bit: u32, words: usize) -> &[u64] {
        self.set(self.matrix.counted_end + bit as usize, words)
    }

    #[inline(always)]
    pub fn of_counted_item(&mut self, item: u32, words: usize) -> &[u64] {
        self.set(item as usize, words)
    }

    #[inline(always)]
    fn set(&mut self, number: usize, words: usize) -> &[u64] {
        let level = self.tables.len() - 1;
        let start = self.start(level, number);
        &self.tables[level].sets[start..][..words]
    }

    #[inline(always)]
    fn start(&mut self, level: usize, number: usize) -> usize {
        match self.tables[level].starts[number] {
            NOT_MADE => self.make(level, number),
            start => start as usize,
        }
    }

    #[inline(never)]
    fn make(&mut self, level: usize, number: usize) -> usize {
        let (first_bit, own) = (self.matrix.counted_end, &mut self.tables[level]);
        let (start, bit) = (own.sets.len(), number.checked_sub(first_bit));
        own.starts[number] = start as u32;
        if level == 0 {
            own.sets.resize(start + own.words, 0);
            self.make_first(start, bit.ok_or(number as u32));
            return start;
        }
        let in_parent = bit.map_or(number, |bit| first_bit + own.parent_bits[bit] as usize);
        let (from, isa) = (self.start(level - 1, in_parent), self.isa);
        let [.., parent, own] = &mut self.tables[..=level] else { unreachable!() };
        isa.enable(
            #[inline(always)]
            || {
                let set = parent.sets[from..].iter().copied();
                bits::squeeze(isa, set, &own.mask, |_, word| own.sets.push(word));
            },
        );
        start
    }

    fn make_first(&mut self, start: usize, bit_or_item: Result<usize, u32>) {
        let (matrix, set) = (self.matrix, &mut self.tables[0].sets[start..]);
        let bit = match bit_or_item {
            Ok(bit) => bit,
            Err(item) => return self.source.add_clashes(matrix, self.sparse, (item, PLAIN), set),
        };
        bits::insert(set, bit as u32);
        for entry in matrix.options.get(self.first_options[bit]) {
            if entry.item != EVERY && !matrix.items[entry.item as usize].is_counted() {
                self.source.add_clashes(matrix, self.sparse, (entry.item, entry.colour), set);
            }
        }
    }
}

impl Source {
    pub fn reset(&mut self, matrix: &Matrix) {
        self.bit_of.resize(matrix.options.len(), 0);
        self.part_starts.clear();
        self.parts.clear();
    }

    fn add_clashes(
        &mut self,
        matrix: &Matrix,
        sparse: &Sparse,
        claim: (u32, u32),
        set: &mut [u64],
    ) {
        let ((item, colour), Self { bit_of, part_starts, parts }) = (claim, self);
        let insert_each = |set: &mut [u64]| {
            let clashes = sparse.live(matrix, item).filter(|entry| entry.clashes_with(colour));
            clashes.for_each(|entry| bits::insert(set, bit_of[entry.option as usize]));
        };
        let is_short = sparse.items[item as usize].live as usize <= set.len().max(8);
        if is_short || (parts.len() > MOST_PART_WORDS && !part_starts.contains_key(&claim)) {
            return insert_each(set);
        }
        let start = *part_starts.entry(claim).or_insert_with(|| {
            let start = parts.len();
            parts.resize(start + set.len(), 0);
            insert_each(&mut parts[start..]);
            start
        });
        set.iter_mut().zip(&parts[start..]).for_each(|(word, part)| *word |= part);
    }
}
