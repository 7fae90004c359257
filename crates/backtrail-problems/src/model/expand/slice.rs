//! Ranges and slices.

use super::sequence::Shape;
use super::{Expanded, Expander, Object};

/// Python's `range`. Its step is not 0.
#[derive(Clone, Copy)]
pub struct Progression {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl Progression {
    pub fn len(self) -> usize {
        self.checked_len().unwrap_or(usize::MAX)
    }

    /// It is `None` only where a `usize` has fewer than 64 bits.
    pub fn checked_len(self) -> Option<usize> {
        let distance =
            (i128::from(self.stop) - i128::from(self.start)) * i128::from(self.step.signum());
        (distance.max(0) as u64).div_ceil(self.step.unsigned_abs()).try_into().ok()
    }

    pub fn at(self, position: usize) -> i128 {
        i128::from(self.start) + i128::from(self.step) * position as i128
    }
}

impl Expander<'_> {
    /// The positions that a slice takes from a list of `len` items.
    pub(super) fn positions(
        &mut self,
        parts: &[Option<Object>; 3],
        len: usize,
    ) -> Expanded<Progression> {
        let [start, stop, step] =
            parts.clone().map(|part| part.map(|it| self.integer(it)).transpose());
        let (len, step) = (i64::try_from(len).unwrap_or(i64::MAX), step?.unwrap_or(1));
        if step == 0 {
            return self.fail("the step of a slice cannot be 0");
        }
        let (least, most) = if step > 0 { (0, len) } else { (-1, len - 1) };
        let (first, last) = if step > 0 { (least, most) } else { (most, least) };
        let clamped = |end: i64| (if end < 0 { end + len } else { end }).clamp(least, most);
        let (start, stop) = (start?.map_or(first, clamped), stop?.map_or(last, clamped));
        // Any longer step takes one item too.
        Ok(Progression { start, stop, step: step.clamp(-len.max(1), len.max(1)) })
    }

    pub(super) fn slice(&mut self, object: &Object, parts: &[Option<Object>; 3]) -> Expanded {
        let shape = match object {
            Object::Sequence(sequence) if sequence.shape != Shape::Set => sequence.shape,
            Object::Table(_) | Object::Range(_) => Shape::List,
            _ => {
                let Some(text) = object.text() else {
                    return self.expected("a list to slice", object);
                };
                let letters: Vec<_> = text.chars().collect();
                self.afford(letters.len())?;
                let taken = self.positions(parts, letters.len())?;
                let text: String =
                    (0..taken.len()).map(|at| letters[taken.at(at) as usize]).collect();
                return Ok(Object::string(&text));
            }
        };
        let taken = self.positions(parts, object.len().unwrap_or(0))?;
        if let Object::Range(range) = object {
            let at = |position: i64| {
                i128::from(range.start) + i128::from(range.step) * i128::from(position)
            };
            let step = i128::from(range.step) * i128::from(taken.step);
            if let [Ok(start), Ok(stop), Ok(step)] =
                [at(taken.start), at(taken.stop), step].map(i64::try_from)
            {
                return Ok(Object::Range(Progression { start, stop, step }));
            }
        }
        self.afford(taken.len())?;
        let items: Vec<_> = (0..taken.len()).map(|at| object.item(taken.at(at) as usize)).collect();
        items.iter().for_each(|item| self.budget.count_copy(item));
        self.list(shape, items)
    }
}
