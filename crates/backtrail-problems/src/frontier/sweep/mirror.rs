//! Reflecting a frontier that lies between two rows of a board.
//!
//! A frontier and its reflection can be finished in equally many ways, so one stands for both.

use super::key::{END, FULL, Key, Layout};
use super::step::Step;

#[derive(Debug)]
pub(super) struct Mirror {
    layout: Layout,
    /// The codes of the frontier after the step.
    codes: Vec<u32>,
    /// What each value of a field becomes.
    images: [u8; 64],
}

impl Mirror {
    /// `None` unless the step ends a row of so many `columns`.
    pub fn after<K: Key>(step: &Step<'_, K>, columns: u32) -> Option<Self> {
        (step.frontier[0] % columns == columns - 1).then_some(())?;
        let (mut codes, mut images) = (Vec::new(), [FULL as u8; 64]);
        images[END as usize] = END as u8;
        for &vertex in step.frontier[1..].iter().chain(&step.arriving) {
            codes.push(step.code(vertex));
            images[step.code(vertex) as usize] = step.code(reflected(vertex, columns)) as u8;
        }
        Some(Self { layout: step.layout, codes, images })
    }

    /// The same key for a frontier as for its reflection.
    pub fn choose<K: Key>(&self, key: K) -> K {
        let (layout, image) = (self.layout, |code: u32| self.images[code as usize % 64].into());
        let mut other: K = layout.only(FULL, layout.get(key, FULL));
        for &code in &self.codes {
            other = other.plus(layout.only(image(code), image(layout.get(key, code))));
        }
        // By their order and not by chance, so that the chosen ones have children in common.
        let words = |key: K| (0..K::WORDS).rev().map(move |index| key.word(index));
        if words(other).lt(words(key)) { other } else { key }
    }
}

/// The square at the other side of the same row.
pub(crate) fn reflected(square: u32, columns: u32) -> u32 {
    square - square % columns + (columns - 1 - square % columns)
}
