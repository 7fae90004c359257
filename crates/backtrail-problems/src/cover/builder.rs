//! Putting an instance together by name, with every check that a reader needs too.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::Error;
use super::instance::{Dropped, Instance};
use super::matrix::{EVERY, Entry, Item, Lists, MOST_ENTRIES, Matrix, PLAIN};
use crate::text::excerpt;

/// Collects items, and then the options that use them. A refused call changes nothing.
///
/// ```
/// use backtrail::Search;
/// use backtrail_problems::cover::{Builder, Covering};
///
/// let mut rota = Builder::new();
/// rota.primary("Monday")?.primary("Tuesday")?;
/// for worker in ["cook", "waiter"] {
///     rota.primary_between(worker, 0..=2)?;
///     rota.option([worker, "Monday"])?.option([worker, "Tuesday"])?;
/// }
/// assert_eq!(Search::new(Covering::new(&rota.build())).count().answer()?, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder {
    items: Vec<Item>,
    names: Vec<String>,
    numbers: HashMap<Box<str>, u32>,
    colours: HashMap<Box<str>, u32>,
    options: Lists<Entry>,
    texts: Lists<u8>,
    dropped: Vec<Dropped>,
    /// The option that is being put together, and which items it has.
    pending: Vec<Entry>,
    is_pending: Vec<bool>,
}

impl Default for Builder {
    fn default() -> Self {
        Self::new()
    }
}

impl Builder {
    /// A builder with no items.
    pub fn new() -> Self {
        Self {
            items: vec![Item { upper: i32::MAX, ..Item::SECONDARY }],
            names: vec![String::new()],
            numbers: HashMap::default(),
            colours: HashMap::default(),
            options: Lists::default(),
            texts: Lists::default(),
            dropped: Vec::new(),
            pending: Vec::new(),
            is_pending: vec![false],
        }
    }

    /// Adds an item that a solution uses exactly once.
    pub fn primary(&mut self, name: &str) -> Result<&mut Self, Error> {
        self.primary_between(name, 1..=1)
    }

    /// Adds an item that a solution uses so many `times`, which must allow at least one use.
    pub fn primary_between(
        &mut self,
        name: &str,
        times: RangeInclusive<u64>,
    ) -> Result<&mut Self, Error> {
        let (lower, upper) = times.into_inner();
        let bad = |why| Err(Error::new(format!("bad bounds for item {}: {why}", excerpt(name))));
        if lower > upper {
            return bad(format!("the lower, {lower}, is above the upper, {upper}"));
        } else if upper == 0 {
            return bad("the upper is 0".to_owned());
        }
        // No item has this many options, so larger bounds mean the same.
        let [lower, upper] = [lower, upper].map(|bound| bound.min(MOST_ENTRIES as u64) as i32);
        self.add_named(name, Item { lower, upper, is_primary: true })
    }

    /// Adds an item that a solution uses at most once, or in only one colour.
    pub fn secondary(&mut self, name: &str) -> Result<&mut Self, Error> {
        self.add_named(name, Item::SECONDARY)
    }

    /// Adds the next option. They are numbered from 0.
    pub fn option(
        &mut self,
        items: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<&mut Self, Error> {
        self.coloured_option(items, None::<(&str, &str)>)
    }

    /// Adds the next option, which also has secondary items in `(item, colour)` pairs.
    pub fn coloured_option(
        &mut self,
        items: impl IntoIterator<Item: AsRef<str>>,
        coloured: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<&mut Self, Error> {
        let mut words = Vec::new();
        for item in items {
            self.add_entry(item.as_ref(), None)?;
            words.push(item.as_ref().to_owned());
        }
        for (item, colour) in coloured {
            self.add_entry(item.as_ref(), Some(colour.as_ref()))?;
            words.push(format!("{}:{}", item.as_ref(), colour.as_ref()));
        }
        self.end_option(&words.join(" "), None)?;
        Ok(self)
    }

    /// The instance.
    pub fn build(self) -> Instance {
        let Self { items, options, names, texts, dropped, .. } = self;
        let matrix = Matrix::new(items, options).into();
        Instance { matrix, names, texts, dropped, notes: Vec::new() }
    }

    fn add_named(&mut self, name: &str, item: Item) -> Result<&mut Self, Error> {
        if self.numbers.contains_key(name) {
            return Err(Error::new(format!("item {} is listed twice", excerpt(name))));
        }
        let number = self.add_item(name.to_owned(), item);
        self.numbers.insert(name.into(), number);
        Ok(self)
    }

    /// Adds an item whose name is only for messages, and returns its number.
    pub(super) fn add_item(&mut self, name: String, item: Item) -> u32 {
        self.items.push(item);
        self.names.push(name);
        self.is_pending.push(false);
        self.items.len() as u32 - 1
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names[1..]
    }

    pub(super) fn has_item(&self, name: &str) -> bool {
        self.numbers.contains_key(name)
    }

    /// Adds an item to the pending option, or else forgets that option.
    pub(super) fn add_entry(&mut self, name: &str, colour: Option<&str>) -> Result<(), Error> {
        let name_shown = || excerpt(name);
        let fault = match self.numbers.get(name) {
            None => format!("unknown item {}", name_shown()),
            Some(&item) if self.is_pending[item as usize] => {
                format!("item {} is in this option twice", name_shown())
            }
            Some(&item) if colour.is_some() && self.items[item as usize].is_primary => {
                format!("item {} is primary, so it cannot have a colour", name_shown())
            }
            Some(&item) => {
                let colour = colour.map_or(PLAIN, |colour| self.colour_number(colour));
                self.add_numbered_entry(item, colour);
                return Ok(());
            }
        };
        self.clear_pending();
        Err(Error::new(fault))
    }

    pub(super) fn add_numbered_entry(&mut self, item: u32, colour: u32) {
        self.is_pending[item as usize] = true;
        self.pending.push(Entry { option: self.options.len() as u32, item, colour });
    }

    /// Adds the pending option, which was written as `text`.
    pub(super) fn end_option(&mut self, text: &str, line: Option<usize>) -> Result<(), Error> {
        let entries = self.options.values.len() + self.options.len() + self.pending.len();
        if entries >= MOST_ENTRIES || self.texts.values.len() + text.len() > u32::MAX as usize {
            self.clear_pending();
            return Err(Error::new("the instance is too large to search"));
        }
        if self.pending.iter().any(|entry| self.items[entry.item as usize].is_primary) {
            self.add_numbered_entry(EVERY, PLAIN);
            self.options.push(self.pending.iter().copied());
        } else {
            self.dropped.push(Dropped { option: self.options.len(), line });
            self.options.push([]);
        }
        self.texts.push(text.as_bytes().iter().copied());
        self.clear_pending();
        Ok(())
    }

    fn colour_number(&mut self, colour: &str) -> u32 {
        self.colours.get(colour).copied().unwrap_or_else(|| {
            let number = self.colours.len() as u32 + 1;
            self.colours.insert(colour.into(), number);
            number
        })
    }

    fn clear_pending(&mut self) {
        self.pending.drain(..).for_each(|entry| self.is_pending[entry.item as usize] = false);
    }
}
