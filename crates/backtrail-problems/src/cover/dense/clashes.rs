//! The options that each option rules out, and those of each counted item, as bitsets.
//!
//! All of them would take options² bits, and most are never wanted. So each is made at its first
//! use: for the first table from the sparse form, and for a later one by compressing its parent's.

use foldhash::HashMap;

use super::bits;
use super::compress::Compression;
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
    /// So many words of `sets` are in use. The rest are kept, to save clearing them.
    used: usize,
    sets: Vec<u64>,
    words: usize,
    /// How the table was made from its parent.
    pub compression: Compression,
}

/// What the first table's sets are made from.
#[derive(Clone, Default)]
pub(super) struct Source {
    /// Its options, ascending, and the bit of each.
    pub options: Vec<u32>,
    pub bit_of: Vec<u32>,
    /// For an item and a colour, where in `parts` the options are that clash with it.
    part_starts: HashMap<(u32, u32), usize>,
    parts: Vec<u64>,
}

impl Clashes {
    /// Forgets all sets, for a table with so many options.
    #[inline(always)]
    pub fn reset(&mut self, matrix: &Matrix, options: usize) {
        self.words = options.div_ceil(64);
        self.starts.clear();
        self.starts.resize(matrix.counted_end + options, NOT_MADE);
        self.used = 0;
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

    #[inline(always)]
    fn make(&mut self, number: usize) -> usize {
        let Self { isa, matrix, sparse, source, own, ancestors } = self;
        make(*isa, &mut Origin { matrix, sparse, source }, own, ancestors, number)
    }
}

struct Origin<'a> {
    matrix: &'a Matrix,
    sparse: &'a Sparse,
    source: &'a mut Source,
}

/// Makes a set of `own`, and of its ancestors if need be, and returns where it starts.
fn make(
    isa: impl Isa,
    origin: &mut Origin<'_>,
    own: &mut Clashes,
    ancestors: &mut [Clashes],
    number: usize,
) -> usize {
    isa.enable(
        #[inline(always)]
        move || {
            let (start, counted) = (own.used, origin.matrix.counted_end);
            (own.starts[number], own.used) = (start as u32, start + own.words);
            if own.sets.len() < own.used {
                own.sets.resize(own.used, 0);
            }
            let (set, bit) = (&mut own.sets[start..own.used], number.checked_sub(counted));
            let Some((parent, ancestors)) = ancestors.split_last_mut() else {
                origin.fill(number, set);
                return start;
            };
            let number = bit.map_or(number, |bit| counted + own.compression.kept[bit] as usize);
            let whole = match parent.starts[number] {
                NOT_MADE => make(isa, origin, parent, ancestors, number),
                whole => whole as usize,
            };
            own.compression.apply(isa, &parent.sets[whole..], set);
            start
        },
    )
}

impl Origin<'_> {
    #[inline(never)]
    fn fill(&mut self, number: usize, set: &mut [u64]) {
        let Self { matrix, sparse, source } = self;
        set.fill(0);
        match number.checked_sub(matrix.counted_end) {
            Some(bit) => source.add_option(matrix, sparse, bit, set),
            None => source.add_clashes(matrix, sparse, (number as u32, PLAIN), set),
        }
    }
}

impl Source {
    /// Numbers the options that are live in the sparse form.
    pub fn reset(&mut self, matrix: &Matrix, sparse: &Sparse) {
        self.options.clear();
        self.options.extend(sparse.live(matrix, EVERY).map(|entry| entry.option));
        self.options.sort_unstable();
        self.bit_of.resize(matrix.options.len(), 0);
        self.options.iter().zip(0..).for_each(|(&option, bit)| self.bit_of[option as usize] = bit);
        self.part_starts.clear();
        self.parts.clear();
    }

    fn add_option(&mut self, matrix: &Matrix, sparse: &Sparse, bit: usize, set: &mut [u64]) {
        bits::insert(set, bit as u32);
        for entry in matrix.options.get(self.options[bit]) {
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
        let ((item, colour), Self { bit_of, part_starts, parts, .. }) = (claim, self);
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
