//! What each step and each option does to a state of `W` words, as masks.

use std::array::from_fn;
use std::ops::Range;

use super::layout::{Field, Layout};
use crate::cover::matrix::{Entry, Matrix};

pub(super) struct Steps<const W: usize> {
    pub list: Vec<Step<W>>,
    /// For each option, in the order of the steps, the bits that rule it out and what it adds.
    pub clashes: Vec<[u64; W]>,
    pub uses: Vec<Uses<W>>,
}

pub(super) struct Step<const W: usize> {
    pub options: Range<usize>,
    /// The bits that rule out all its options.
    pub barring: [u64; W],
    /// The uses that items must have after it, if the later steps are to meet their needs.
    required: [u64; W],
    /// The items that no later step uses.
    closed: [u64; W],
}

pub(super) struct Uses<const W: usize> {
    set: [u64; W],
    /// The bits of counts, each of which sets the next.
    carried: [u64; W],
}

/// Whether two sets of bits have one in common.
#[inline(always)]
pub(super) fn meet<const W: usize>(a: &[u64; W], b: &[u64; W]) -> bool {
    (0..W).fold(0, |common, word| common | (a[word] & b[word])) != 0
}

impl<const W: usize> Step<W> {
    /// What later steps need to know of `state`, unless it is a dead end.
    #[inline(always)]
    pub fn end(&self, state: [u64; W]) -> Option<[u64; W]> {
        let is_short = meet(&from_fn(|word| !state[word]), &self.required);
        (!is_short).then(|| from_fn(|word| state[word] & !self.closed[word]))
    }
}

impl<const W: usize> Uses<W> {
    #[inline(always)]
    pub fn added_to(&self, state: [u64; W]) -> [u64; W] {
        from_fn(|word| state[word] | self.set[word] | (state[word] & self.carried[word]) << 1)
    }
}

impl<const W: usize> Steps<W> {
    pub fn new(matrix: &Matrix, layout: &Layout) -> Self {
        let mut steps = Self { list: Vec::new(), clashes: Vec::new(), uses: Vec::new() };
        let mut steps_left: Vec<_> = layout.fields.iter().map(|field| field.steps).collect();
        for number in 0..layout.options.len() as u32 {
            let options = layout.options.span(number);
            let mut step = Step { options, barring: [!0; W], required: [0; W], closed: [0; W] };
            for &option in layout.options.get(number) {
                let clash = steps.add_option(matrix, layout, option);
                step.barring = from_fn(|word| step.barring[word] & clash[word]);
            }
            for item in layout.items.get(number).iter().map(|&item| item as usize) {
                let Field { word, mask, .. } = layout.fields[item];
                steps_left[item] -= 1;
                let due = (matrix.items[item].lower as u32).saturating_sub(steps_left[item]);
                step.required[word] |= if due > 0 { lowest(mask) << (due - 1) } else { 0 };
                step.closed[word] |= if steps_left[item] == 0 { mask } else { 0 };
            }
            steps.list.push(step);
        }
        steps
    }

    /// Returns the bits that rule it out.
    fn add_option(&mut self, matrix: &Matrix, layout: &Layout, option: u32) -> [u64; W] {
        let (mut clash, mut uses) = ([0; W], Uses { set: [0; W], carried: [0; W] });
        for &Entry { item, colour, .. } in matrix.uses(option) {
            let field @ &Field { word, mask, .. } = &layout.fields[item as usize];
            if field.colours.is_empty() {
                let below_top = mask & mask >> 1;
                uses.set[word] |= lowest(mask);
                uses.carried[word] |= below_top;
                if field.can_overflow(matrix.items[item as usize]) {
                    clash[word] |= mask ^ below_top;
                }
            } else if let Ok(rank) = field.colours.binary_search(&colour) {
                let (half, rank) = (mask.count_ones() / 2, rank as u64);
                let code = (rank | !rank << half).wrapping_mul(lowest(mask)) & mask;
                uses.set[word] |= code;
                clash[word] |= mask ^ code;
            } else {
                uses.set[word] |= mask;
                clash[word] |= mask;
            }
        }
        self.clashes.push(clash);
        self.uses.push(uses);
        clash
    }
}

fn lowest(mask: u64) -> u64 {
    mask & mask.wrapping_neg()
}
