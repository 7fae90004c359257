//! An instance in numbers alone, laid out for searching.

use std::ops::Range;

/// The most entries in all options together. It keeps every count well inside an `i32`.
pub(super) const MOST_ENTRIES: usize = 1 << 29;

/// The colour of an entry that has none.
pub(super) const PLAIN: u32 = 0;

/// How many chosen options may use an item. Those that share a colour count as one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub lower: i32,
    pub upper: i32,
    pub is_primary: bool,
}

impl Item {
    pub const SECONDARY: Self = Self { lower: 0, upper: 1, is_primary: false };

    /// Whether it has a multiplicity, so that its uses must be counted.
    pub fn is_counted(self) -> bool {
        self.is_primary && (self.lower, self.upper) != (1, 1)
    }
}

/// An item in an option.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub option: u32,
    pub item: u32,
    pub colour: u32,
}

impl Entry {
    pub fn clashes_with(self, colour: u32) -> bool {
        colour == PLAIN || colour != self.colour
    }
}

/// Lists of any lengths, end to end.
#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    pub values: Vec<T>,
    starts: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { values: Vec::new(), starts: vec![0] }
    }
}

impl<T> Lists<T> {
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn span(&self, list: u32) -> Range<usize> {
        self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize
    }

    #[inline(always)]
    pub fn get(&self, list: u32) -> &[T] {
        &self.values[self.span(list)]
    }
}

/// The item that ends every option but the dropped ones. Its options are all that are live.
pub(super) const EVERY: u32 = 0;

#[derive(Debug)]
pub(super) struct Matrix {
    /// [`EVERY`], and then the user's.
    pub items: Vec<Item>,
    /// The entries of each option.
    pub options: Lists<Entry>,
    /// The entries of each item, as places in `options.values`, ascending.
    pub columns: Lists<u32>,
    /// The counted items of each option, or no lists if there are none at all.
    pub counted: Lists<u32>,
    /// One more than the last counted item, or 0.
    pub counted_end: usize,
    /// Whether every item is to be covered exactly once.
    pub is_plain: bool,
}

impl Matrix {
    pub fn new(items: Vec<Item>, options: Lists<Entry>) -> Self {
        let mut starts = vec![0; items.len() + 1];
        options.values.iter().for_each(|entry| starts[entry.item as usize] += 1);
        (1..starts.len()).for_each(|item| starts[item] += starts[item - 1]);
        let mut values = vec![0; options.values.len()];
        for (place, entry) in options.values.iter().enumerate().rev() {
            starts[entry.item as usize] -= 1;
            values[starts[entry.item as usize] as usize] = place as u32;
        }

        let counted_end = items.iter().rposition(|item| item.is_counted()).map_or(0, |at| at + 1);
        let mut counted = Lists::default();
        for option in (0..options.len() as u32).take_while(|_| counted_end > 0) {
            let used = options.get(option).iter().map(|entry| entry.item);
            counted.push(used.filter(|&item| items[item as usize].is_counted()));
        }
        let is_plain = counted_end == 0 && items[1..].iter().all(|item| item.is_primary);
        Self { items, options, columns: Lists { values, starts }, counted, counted_end, is_plain }
    }

    #[inline(always)]
    pub fn entry(&self, place: u32) -> Entry {
        self.options.values[place as usize]
    }

    /// The number of options that use `item`.
    pub fn degree(&self, item: u32) -> usize {
        self.columns.span(item).len()
    }

    /// The options that use `item`, ascending.
    pub fn options_of(&self, item: u32) -> impl Iterator<Item = u32> {
        self.columns.get(item).iter().map(|&place| self.entry(place).option)
    }

    /// The entries of an option, without that of [`EVERY`].
    pub fn uses(&self, option: u32) -> &[Entry] {
        self.options.get(option).split_last().map_or(&[], |(_, uses)| uses)
    }

    /// The first primary item of an option that was not dropped.
    pub fn first_primary(&self, option: u32) -> u32 {
        let mut items = self.options.get(option).iter().map(|entry| entry.item);
        items.find(|&item| self.items[item as usize].is_primary).expect("it was not dropped")
    }
}
