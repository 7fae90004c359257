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
    /// For each bit, that in the parent's table or, in the first table, the option.
    origins: Vec<u32>,
    /// The parent's options that the table has.
    mask: Vec<u64>,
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
    pub fn reset(&mut self, matrix: &Matrix, origins: impl Iterator<Item = u32>, mask: &[u64]) {
        self.origins.clear();
        for origin in origins {
            self.origins.push(origin);
        }
        self.starts.clear();
        self.starts.resize(matrix.counted_end + self.origins.len(), NOT_MADE);
        self.sets.clear();
        self.mask.clear();
        self.mask.extend_from_slice(mask);
    }
}

/// A way to the sets of one table.
pub(super) struct Finder<'a, I> {
    pub isa: I,
    pub matrix: &'a Matrix,
    pub sparse: &'a mut Sparse,
    source: &'a mut Source,
    own: &'a mut Clashes,
    ancestors: &'a mut [Clashes],
}

impl<'a, I: Isa> Finder<'a, I> {
    /// It is for the last of `tables`.
    #[inline(always)]
    pub fn new(
        isa: I,
        matrix: &'a Matrix,
        sparse: &'a mut Sparse,
        source: &'a mut Source,
        tables: &'a mut [Clashes],
    ) -> Self {
        let (own, ancestors) = tables.split_last_mut().expect("the dense form is running");
        Self { isa, matrix, sparse, source, own, ancestors }
    }

    /// The options that cannot be taken after this one, itself included, apart from counted items.
    #[inline(always)]
    pub fn of_option(&mut self, bit: u32, words: usize) -> &[u64] {
        &self.set(self.matrix.counted_end + bit as usize)[..words]
    }

    #[inline(always)]
    pub fn of_counted_item(&mut self, item: u32, words: usize) -> &[u64] {
        &self.set(item as usize)[..words]
    }

    /// A set, and whatever follows it.
    #[inline(always)]
    fn set(&mut self, number: usize) -> &[u64] {
        let start = match self.own.starts[number] {
            NOT_MADE => self.make(number),
            start => start as usize,
        };
        &self.own.sets[start..]
    }

    #[inline(never)]
    fn make(&mut self, number: usize) -> usize {
        let Self { isa, matrix, ref mut sparse, ref mut source, ref mut own, ref mut ancestors } =
            *self;
        let (start, bit) = (own.sets.len(), number.checked_sub(matrix.counted_end));
        let origin = bit.map(|bit| own.origins[bit]);
        own.starts[number] = start as u32;
        if ancestors.is_empty() {
            own.sets.resize(start + own.origins.len().div_ceil(64), 0);
            let set = &mut own.sets[start..];
            match origin {
                Some(option) => source.add_option(matrix, sparse, option, set),
                None => source.add_clashes(matrix, sparse, (number as u32, PLAIN), set),
            }
            return start;
        }
        let mut parent = Finder::new(isa, matrix, sparse, source, ancestors);
        let set = parent.set(origin.map_or(number, |bit| matrix.counted_end + bit as usize));
        isa.enable(
            #[inline(always)]
            || bits::squeeze(isa, set.iter().copied(), &own.mask, |_, word| own.sets.push(word)),
        );
        start
    }
}

impl Source {
    pub fn reset(&mut self, matrix: &Matrix) {
        self.bit_of.resize(matrix.options.len(), 0);
        self.part_starts.clear();
        self.parts.clear();
    }

    fn add_option(&mut self, matrix: &Matrix, sparse: &Sparse, option: u32, set: &mut [u64]) {
        bits::insert(set, self.bit_of[option as usize]);
        for entry in matrix.options.get(option) {
            if entry.item != EVERY && !matrix.items[entry.item as usize].is_counted() {
                self.add_clashes(matrix, sparse, (entry.item, entry.colour), set);
            }
        }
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
