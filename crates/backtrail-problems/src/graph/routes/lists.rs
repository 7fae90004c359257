//! A list of vertices for each vertex.

use std::ops::Range;

/// The lists, end to end. An *arc* is a place in them.
#[derive(Clone, Debug)]
pub(super) struct Lists {
    starts: Vec<u32>,
    pub items: Vec<u32>,
}

impl Lists {
    /// Puts the second of each pair on the list of the first, in the order given.
    pub fn new(len: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; len + 1];
        pairs.clone().for_each(|(owner, _)| starts[owner as usize + 1] += 1);
        for vertex in 0..len {
            starts[vertex + 1] += starts[vertex];
        }
        let (mut next, mut items) = (starts.clone(), vec![0; starts[len] as usize]);
        pairs.for_each(|(owner, item)| {
            items[next[owner as usize] as usize] = item;
            next[owner as usize] += 1;
        });
        Self { starts, items }
    }

    /// The same with every arc turned round. Its lists are ascending.
    pub fn reversed(&self) -> Self {
        Self::new(self.starts.len() - 1, self.pairs().map(|(owner, item)| (item, owner)))
    }

    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        let owners = 0..self.starts.len() as u32 - 1;
        owners.flat_map(|owner| self.of(owner).iter().map(move |&item| (owner, item)))
    }

    #[inline]
    pub fn arcs(&self, vertex: u32) -> Range<usize> {
        self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize
    }

    #[inline]
    pub fn of(&self, vertex: u32) -> &[u32] {
        &self.items[self.arcs(vertex)]
    }
}
