//! A list of texts, which a search arranges by their positions.

use std::collections::HashMap;
use std::sync::Arc;

use crate::text::lines;

/// A list of texts, stored end to end. Clones share them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Items {
    text: Arc<str>,
    /// Where each item starts, and where the last ends.
    starts: Arc<[usize]>,
}

impl Items {
    /// Reads one item from each line that is not blank, without the white space at its ends. There
    /// are no comments, quotes or escapes.
    ///
    /// ```
    /// use backtrail_problems::arrangements::Items;
    ///
    /// assert!(Items::read("New York\r\n\r\nLima").iter().eq(["New York", "Lima"]));
    /// ```
    pub fn read(text: impl AsRef<str>) -> Self {
        lines(text.as_ref()).map(str::trim).filter(|line| !line.is_empty()).collect()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The item at a position, which must be below [`len`](Self::len).
    #[inline]
    pub fn get(&self, position: usize) -> &str {
        &self.text[self.starts[position]..self.starts[position + 1]]
    }

    #[inline]
    pub(super) fn bytes(&self, position: usize) -> &[u8] {
        &self.text.as_bytes()[self.starts[position]..self.starts[position + 1]]
    }

    /// The items, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|position| self.get(position))
    }

    /// For each item, the position of the first that equals it. Arrange these for distinct solutions.
    pub fn classes(&self) -> Vec<usize> {
        let mut firsts = HashMap::new();
        self.iter().zip(0..).map(|(item, at)| *firsts.entry(item).or_insert(at)).collect()
    }
}

impl<T: AsRef<str>> FromIterator<T> for Items {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let (mut text, mut starts) = (String::new(), vec![0]);
        for item in items {
            text.push_str(item.as_ref());
            starts.push(text.len());
        }
        Self { text: text.into(), starts: starts.into() }
    }
}
