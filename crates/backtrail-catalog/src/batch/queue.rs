//! Cutting the input of a batch into numbered pieces.

use std::collections::VecDeque;
use std::mem;

/// The inputs of a batch.
pub trait Source: Send {
    /// One input.
    type Item: Send;

    /// Why reading failed.
    type Error: Send;

    /// Appends the inputs that are at hand, and says whether more may follow.
    fn read_some(&mut self, items: &mut Vec<Self::Item>) -> Result<bool, Self::Error>;

    /// The share of all the inputs that has been read, if that is known.
    fn share_read(&self) -> Option<f64>;
}

/// Inputs that are all at hand.
impl<T: Send> Source for Vec<T> {
    type Item = T;
    type Error = std::convert::Infallible;

    fn read_some(&mut self, items: &mut Vec<T>) -> Result<bool, Self::Error> {
        items.append(self);
        Ok(false)
    }

    fn share_read(&self) -> Option<f64> {
        None
    }
}

pub(super) struct InputQueue<S: Source> {
    source: S,
    waiting: VecDeque<S::Item>,
    taken: u64,
    has_more: bool,
    error: Option<S::Error>,
}

impl<S: Source> InputQueue<S> {
    pub fn new(source: S) -> Self {
        Self { source, waiting: VecDeque::new(), taken: 0, has_more: true, error: None }
    }

    /// Replaces `items` with up to `most` of the next inputs, and returns the number of the first.
    pub fn take(&mut self, most: usize, items: &mut Vec<S::Item>) -> Option<u64> {
        while self.waiting.is_empty() && self.has_more {
            let mut read = Vec::from(mem::take(&mut self.waiting));
            let has_more = self.source.read_some(&mut read);
            self.has_more = has_more.map_err(|error| self.error = Some(error)).unwrap_or(false);
            self.waiting = read.into();
        }
        // Even pieces leave no small one at the end.
        let pieces = Some(self.waiting.len().div_ceil(most)).filter(|&pieces| pieces > 0)?;
        items.clear();
        items.extend(self.waiting.drain(..self.waiting.len().div_ceil(pieces)));
        let first = self.taken;
        self.taken += items.len() as u64;
        Some(first)
    }

    /// How many inputs there seem to be in all.
    pub fn expected(&self) -> Option<f64> {
        let share = if self.has_more { self.source.share_read()? } else { 1.0 };
        Some((self.taken as f64 + self.waiting.len() as f64) / share)
    }

    /// The number of inputs, if they have all been taken.
    pub fn finish(self) -> Result<Option<u64>, S::Error> {
        let is_over = !self.has_more && self.waiting.is_empty();
        self.error.map_or(Ok(is_over.then_some(self.taken)), Err)
    }
}
