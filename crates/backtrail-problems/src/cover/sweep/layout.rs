//! Which options each step decides, and where in a state each open item is.
//!
//! A step takes one of its options at most. So an item with room for one has a step for all its
//! undecided options, and any other has a step for each.

use std::mem::replace;

use crate::cover::matrix::{Item, Lists, Matrix, PLAIN};

/// The longest state.
pub(super) const MOST_WORDS: usize = 4;

pub(super) struct Layout {
    /// The options of each step, and the items that they use.
    pub options: Lists<u32>,
    pub items: Lists<u32>,
    pub fields: Vec<Field>,
    pub words: usize,
}

/// An item's bits. Its uses are counted in unary, up to the number past which they do not matter.
/// A colour is its rank in binary and then the complement, so that each has a bit that another lacks.
#[derive(Clone, Default)]
pub(super) struct Field {
    pub word: usize,
    pub mask: u64,
    /// The number of steps that use the item.
    pub steps: u32,
    /// Its colours, ascending.
    pub colours: Vec<u32>,
}

impl Field {
    /// Whether the steps could use `item` too often.
    pub fn can_overflow(&self, item: Item) -> bool {
        (item.upper as u32) < self.steps
    }

    fn width(&self, item: Item) -> u32 {
        match (self.can_overflow(item), self.colours.len()) {
            (false, _) => item.lower as u32,
            (true, 0) => item.upper as u32,
            (true, colours) => 2 * colours.next_power_of_two().ilog2().max(1),
        }
    }
}

impl Layout {
    /// It is `None` if the open items do not fit a state.
    pub fn new(matrix: &Matrix, order: &[u32]) -> Option<Self> {
        let (mut options, mut is_decided) = (Lists::default(), vec![false; matrix.options.len()]);
        for &item in order {
            let is_new = |&option: &u32| !replace(&mut is_decided[option as usize], true);
            let own: Vec<_> = matrix.options_of(item).filter(is_new).collect();
            let length = if matrix.items[item as usize].upper > 1 { 1 } else { own.len().max(1) };
            own.chunks(length).for_each(|step| options.push(step.iter().copied()));
        }

        let (mut items, mut last_step) = (Lists::default(), vec![u32::MAX; matrix.items.len()]);
        let mut fields = vec![Field::default(); matrix.items.len()];
        for step in 0..options.len() as u32 {
            let entries = options.get(step).iter().flat_map(|&option| matrix.uses(option));
            for entry in entries.clone().filter(|entry| entry.colour != PLAIN) {
                fields[entry.item as usize].colours.push(entry.colour);
            }
            let is_new = |&item: &u32| replace(&mut last_step[item as usize], step) != step;
            items.push(entries.map(|entry| entry.item).filter(is_new));
        }
        items.values.iter().for_each(|&item| fields[item as usize].steps += 1);
        for field in &mut fields {
            field.colours.sort_unstable();
            field.colours.dedup();
        }

        let (mut used, mut words) = ([0; MOST_WORDS], 1);
        for step in 0..items.len() as u32 {
            for &item in items.get(step) {
                let field = &mut fields[item as usize];
                let width = field.width(matrix.items[item as usize]);
                if field.mask == 0 && width > 0 {
                    (field.word, field.mask) = free_bits(&used, width)?;
                    used[field.word] |= field.mask;
                    words = words.max(field.word + 1);
                }
            }
            for &item in items.get(step).iter().filter(|&&item| last_step[item as usize] == step) {
                used[fields[item as usize].word] &= !fields[item as usize].mask;
            }
        }
        Some(Self { options, items, fields, words })
    }
}

/// The first word with so many unused bits in a row, and those bits.
fn free_bits(used: &[u64], width: u32) -> Option<(usize, u64)> {
    let spare = u64::BITS.checked_sub(width)?;
    let masks = (0..=spare).map(|shift| u64::MAX >> spare << shift);
    (0..used.len())
        .find_map(|word| Some((word, masks.clone().find(|mask| mask & used[word] == 0)?)))
}
