//! The items that still need options, as bitsets over the options that were live at some node.

use super::bits;
use super::clashes::Source;
use super::compress::Compression;
use crate::cover::matrix::Matrix;
use crate::cover::sparse::Sparse;
use crate::simd::{Isa, LANES, Line, Vector};

/// An item's spare options may be negative, so they are counted from here. With its slot below
/// them, they fit in 32 bits.
const ZERO: u64 = 1 << 15;
const SLOT_BITS: u32 = 14;

/// In a table of so few words, the columns give an option's clashes sooner than its ancestors do.
pub(super) const FEW_WORDS: usize = 4;
pub(super) const MOST_OPTIONS: usize = 1 << 14;
pub(super) const MOST_ITEMS: usize = 1 << 12;

/// The number of each slot.
static SLOTS: [Line; MOST_ITEMS / LANES] = {
    let (mut lines, mut slot) = ([Line([0; LANES]); MOST_ITEMS / LANES], 0);
    while slot < MOST_ITEMS {
        lines[slot / LANES].0[slot % LANES] = slot as u64;
        slot += 1;
    }
    lines
};

pub(super) struct Scan<V> {
    /// The fewest options that an item has to spare, and the slot of the first such item.
    pub spare: i32,
    pub slot: usize,
    /// In a table of one word, the options of the items with none to spare, in any lanes.
    pub forced: V,
}

#[derive(Clone, Default)]
pub(super) struct Table {
    /// The length of a set.
    pub words: usize,
    /// The option that each bit stands for, ascending.
    pub options: Vec<u32>,
    /// The item in each slot, ascending.
    pub items: Vec<u32>,
    /// For each group of [`LANES`] slots, a line for each word of their sets of options.
    columns: Vec<Line>,
    /// For each slot, `ZERO` less the number of options that it needs.
    needs: Vec<Line>,
    needs_several: bool,
    /// Scratch space for `compress`.
    starts: Vec<usize>,
}

impl Table {
    /// Fills it with the live part of the sparse form.
    pub fn gather(&mut self, matrix: &Matrix, sparse: &Sparse, source: &Source) {
        let Source { options, bit_of, .. } = source;
        self.options.clone_from(options);
        self.clear_items();

        let used = self.options.iter().flat_map(|&option| matrix.options.get(option));
        let is_needy = |item: u32| sparse.items[item as usize].need > 0;
        let heads_its_list =
            |item, option| sparse.live(matrix, item).next().unwrap().option == option;
        let needy =
            used.filter(|entry| is_needy(entry.item) && heads_its_list(entry.item, entry.option));
        let mut needy: Vec<_> = needy.map(|entry| entry.item).collect();
        needy.sort_unstable();
        for item in needy {
            let (group, lane) = self.add_item(item, sparse.items[item as usize].need as u64);
            self.columns.resize((group + 1) * self.words, Line::default());
            let lines = &mut self.columns[group * self.words..];
            for bit in sparse.live(matrix, item).map(|entry| bit_of[entry.option as usize]) {
                lines[bit as usize / 64].0[lane] |= 1 << (bit % 64);
            }
        }
        self.pad();
    }

    /// Fills it with what is left of `parent`.
    #[inline(always)]
    pub fn compress(&mut self, isa: impl Isa, parent: &Self, plan: &Compression, taken: &[u64]) {
        self.options.clear();
        self.options.extend(plan.kept.iter().map(|&bit| parent.options[bit as usize]));
        self.clear_items();

        // Where in the parent's words each slot's set starts.
        let mut starts = std::mem::take(&mut self.starts);
        starts.clear();
        let groups = parent.columns.chunks_exact(parent.words).zip(&parent.needs);
        for (group, ((lines, needs), items)) in groups.zip(parent.items.chunks(LANES)).enumerate() {
            let met = add_common(isa, isa.load(needs), lines, taken).to_line();
            let is_needy = |lane: usize| u64::from(met.0[lane] < ZERO) << lane;
            let needy = (0..LANES).map(is_needy).sum::<u64>() & ((1 << items.len()) - 1);
            for lane in bits::members([needy].into_iter()).map(|lane| lane as usize) {
                self.add_item(items[lane], ZERO - met.0[lane]);
                starts.push(group * parent.words * LANES + lane);
            }
        }
        starts.resize(self.needs.len() * LANES, 0);
        self.columns.resize(self.needs.len() * self.words, Line::default());
        plan.apply_to_lanes(isa, &parent.columns, starts.as_chunks().0, &mut self.columns);
        self.starts = starts;
        self.pad();
    }

    /// Whether some item is in none of the options that are `live` or `taken`. Most nodes end so,
    /// and this is far quicker than a scan.
    #[inline(always)]
    pub fn has_bare_item(&self, isa: impl Isa, live: &[u64], taken: &[u64]) -> bool {
        let mut bare = isa.splat(0);
        for lines in self.columns.chunks_exact(taken.len()) {
            let mut options = isa.splat(0);
            for ((line, live), taken) in lines.iter().zip(live).zip(taken) {
                options = options | (isa.load(line) & isa.splat(live | taken));
            }
            bare = bare.or_unless(isa.splat(!0), options);
        }
        bare.union() != 0
    }

    /// In a table of one word, those of the `options` that are some item's only one, or `None` if an
    /// item has none.
    #[inline(always)]
    pub fn sole_options(&self, isa: impl Isa, options: u64) -> Option<u64> {
        let (mut bare, mut sole) = (isa.splat(0), isa.splat(0));
        for line in &self.columns {
            let own = isa.load(line) & isa.splat(options);
            bare = bare.or_unless(isa.splat(!0), own);
            sole = sole.or_unless(own, own.without_lowest());
        }
        (bare.union() == 0).then(|| sole.union())
    }

    /// Removes from `set` the options that share one of the table's items with this one. The set has
    /// at most [`FEW_WORDS`].
    #[inline(always)]
    pub fn remove_neighbours(&self, isa: impl Isa, bit: u32, set: &mut [u64]) {
        let (option, mut found) = (isa.splat(1 << (bit % 64)), [isa.splat(0); FEW_WORDS]);
        for lines in self.columns.chunks_exact(set.len()) {
            let lacks_it = (isa.load(&lines[bit as usize / 64]) & option) ^ option;
            for (found, line) in found.iter_mut().zip(lines) {
                *found = found.or_unless(isa.load(line), lacks_it);
            }
        }
        for (word, found) in set.iter_mut().zip(found) {
            *word &= !found.union();
        }
    }

    /// Looks at every item that is still in need. An empty `live` stands for no options.
    #[inline(always)]
    pub fn scan<I: Isa>(&self, isa: I, live: &[u64], taken: &[u64]) -> Option<Scan<I::Vector>> {
        match self.needs_several {
            true => self.scan_with::<I, true>(isa, live, taken),
            false => self.scan_with::<I, false>(isa, live, taken),
        }
    }

    #[inline(always)]
    pub fn scan_with<I: Isa, const SEVERAL: bool>(
        &self,
        isa: I,
        live: &[u64],
        taken: &[u64],
    ) -> Option<Scan<I::Vector>> {
        let (none, tight) = (isa.splat(0), if SEVERAL { ZERO } else { 1 });
        let (mut least, mut forced) = (isa.splat(u32::MAX.into()), none);
        let groups = self.columns.chunks_exact(taken.len()).zip(&self.needs);
        for ((lines, needs), slots) in groups.zip(&SLOTS) {
            let (score, is_met) = if SEVERAL {
                let score = add_common(isa, isa.load(needs), lines, taken);
                (score, score & isa.splat(ZERO))
            } else {
                (none, join_common(isa, lines, taken))
            };
            let score = add_common(isa, score, lines, live);
            least = least.min_unless(score.shift_left(SLOT_BITS) | isa.load(slots), is_met);
            if live.len() == 1 {
                forced = forced.or_unless(isa.load(&lines[0]), (score ^ isa.splat(tight)) | is_met);
            }
        }
        let least = Some(least.least()).filter(|&least| least != u32::MAX)?;
        let (spare, slot) = ((least >> SLOT_BITS) as i32 - tight as i32, least % (1 << SLOT_BITS));
        Some(Scan { spare, slot: slot as usize, forced })
    }

    /// Where each item needs one option, the slot of one in need that has few, or `None` if all are
    /// met. For speed, options at the same place in different words count as one.
    #[inline(always)]
    pub fn scan_roughly(&self, isa: impl Isa, live: &[u64], taken: &[u64]) -> Option<u16> {
        let mut least = isa.splat(u32::MAX.into());
        for (lines, slots) in self.columns.chunks_exact(live.len()).zip(&SLOTS) {
            let score = isa.splat(0).add_ones(join_common(isa, lines, live));
            let is_met = join_common(isa, lines, taken);
            least = least.min_unless(score.shift_left(SLOT_BITS) | isa.load(slots), is_met);
        }
        let least = least.least();
        (least != u32::MAX).then_some((least % (1 << SLOT_BITS)) as u16)
    }

    /// The options that the bits of a set stand for.
    #[inline(always)]
    pub fn options_in(&self, set: impl Iterator<Item = u64>) -> impl Iterator<Item = u32> {
        bits::members(set).map(|bit| self.options[bit as usize])
    }

    /// The live options of the item in `slot`.
    #[inline(always)]
    pub fn live_in(&self, slot: usize, live: &[u64]) -> impl Iterator<Item = u64> {
        let lines = &self.columns[slot / LANES * live.len()..][..live.len()];
        lines.iter().zip(live).map(move |(line, word)| line.0[slot % LANES] & word)
    }

    fn clear_items(&mut self) {
        (self.words, self.needs_several) = (self.options.len().div_ceil(64), false);
        self.items.clear();
        self.columns.clear();
        self.needs.clear();
    }

    /// Returns the group and the lane for the item's options.
    #[inline(always)]
    fn add_item(&mut self, item: u32, need: u64) -> (usize, usize) {
        let (group, lane) = (self.items.len() / LANES, self.items.len() % LANES);
        if lane == 0 {
            self.needs.push(Line::default());
        }
        self.items.push(item);
        self.needs[group].0[lane] = ZERO - need;
        self.needs_several |= need > 1;
        (group, lane)
    }

    /// Fills the last group's empty slots with copies of its first item, which lose every tie.
    #[inline(always)]
    fn pad(&mut self) {
        let (group, used) = (self.items.len() / LANES, self.items.len() % LANES);
        for line in self.columns[group * self.words..].iter_mut().chain(&mut self.needs[group..]) {
            line.0 = std::array::from_fn(|lane| line.0[if lane < used { lane } else { 0 }]);
        }
    }
}

/// Adds to each lane of `sums` the number of that lane's options that are in `set`.
#[inline(always)]
fn add_common<I: Isa>(isa: I, mut sums: I::Vector, lines: &[Line], set: &[u64]) -> I::Vector {
    for (line, &word) in lines.iter().zip(set) {
        sums = sums.add_ones(isa.load(line) & isa.splat(word));
    }
    sums
}

/// In each lane, the words of that lane's options that are in `set`, joined by `|`.
#[inline(always)]
fn join_common<I: Isa>(isa: I, lines: &[Line], set: &[u64]) -> I::Vector {
    let mut joined = isa.splat(0);
    for (line, &word) in lines.iter().zip(set) {
        joined = joined | (isa.load(line) & isa.splat(word));
    }
    joined
}
