//! A hash table from states to counts of any size.

/// Its methods take their memory out of a `room` of bytes, and give `None` if that is too small.
#[derive(Default)]
pub(super) struct States<const W: usize> {
    /// Open addressing, at most half full: a row's number from 1, or 0.
    slots: Vec<u32>,
    /// Each row is a state and then its count, least significant limb first.
    rows: Vec<u64>,
    limbs: usize,
    len: usize,
}

impl<const W: usize> States<W> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.slots.len(), self.limbs)
    }

    /// Each state, and its count with no leading zeros.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = ([u64; W], &[u64])> {
        self.rows.chunks_exact(W + self.limbs).map(|row| {
            let (state, mut count) = row.split_first_chunk().expect("a row starts with a state");
            while let [rest @ .., 0] = count {
                count = rest;
            }
            (*state, count)
        })
    }

    /// Adds to the count of `state`, and says whether it is new.
    #[inline(always)]
    pub fn add(&mut self, state: [u64; W], count: &[u64], room: &mut usize) -> Option<bool> {
        if 2 * self.len == self.slots.len() {
            self.resize((4 * self.len).max(16), self.limbs.max(count.len()), room)?;
        } else if count.len() > self.limbs {
            self.resize(self.slots.len(), count.len(), room)?;
        }
        let (mut slot, stride) = (self.home(&state), W + self.limbs);
        while let Some(number) = (self.slots[slot] as usize).checked_sub(1) {
            let (own, sum) = self.rows[number * stride..][..stride].split_at_mut(W);
            if *own == state {
                if add_overflows(sum, count) {
                    self.resize(self.slots.len(), self.limbs + 1, room)?;
                    self.rows[number * (stride + 1) + stride] = 1;
                }
                return Some(false);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.len += 1;
        self.slots[slot] = self.len as u32;
        self.rows.extend(state);
        if let (&[count], 1) = (count, self.limbs) {
            self.rows.push(count);
        } else {
            self.rows.extend(count);
            self.rows.resize(self.len * stride, 0);
        }
        Some(true)
    }

    #[inline(always)]
    fn home(&self, state: &[u64]) -> usize {
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = state.iter().fold(0, |hash, &word| mix(hash, word ^ word >> 31));
        (hash >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    fn bytes_for(slots: usize, limbs: usize) -> usize {
        slots.saturating_mul(size_of::<u32>() + (W + limbs) * size_of::<u64>() / 2)
    }

    #[cold]
    fn resize(&mut self, slots: usize, limbs: usize, room: &mut usize) -> Option<()> {
        u32::try_from(slots).ok()?;
        *room = room.checked_sub(Self::bytes_for(slots, limbs))? + self.bytes();
        let mut old = std::mem::take(&mut self.rows);
        let capacity = slots / 2 * (W + limbs);
        if limbs == self.limbs {
            old.try_reserve_exact(capacity - old.len()).ok()?;
            self.rows = old;
        } else {
            self.rows.try_reserve_exact(capacity).ok()?;
            for row in old.chunks_exact(W + self.limbs) {
                self.rows.extend(row);
                self.rows.resize(self.rows.len() + limbs - self.limbs, 0);
            }
            self.limbs = limbs;
        }
        self.slots = Vec::new();
        self.slots.try_reserve_exact(slots).ok()?;
        self.slots.resize(slots, 0);
        for (row, number) in self.rows.chunks_exact(W + limbs).zip(1..) {
            let mut slot = self.home(&row[..W]);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (slots - 1);
            }
            self.slots[slot] = number;
        }
        Some(())
    }
}

/// Adds `count` to a `sum` that is at least as long.
#[inline(always)]
fn add_overflows(sum: &mut [u64], count: &[u64]) -> bool {
    let mut carry = 0;
    for (place, limb) in sum.iter_mut().enumerate() {
        let total = u128::from(*limb) + u128::from(count.get(place).copied().unwrap_or(0)) + carry;
        (*limb, carry) = (total as u64, total >> 64);
    }
    carry > 0
}
