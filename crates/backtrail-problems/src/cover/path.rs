//! What both forms of the search keep: the options taken, and the moves on offer at each node.

/// A step from a node to a child. An option has its number in the form that offered the move.
#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    Take(u32),
    Skip(u32),
    /// Skip every option of this item.
    Leave(u32),
}

#[derive(Clone, Default)]
pub(super) struct Path {
    pub taken: Vec<u32>,
    pub moves: Vec<Move>,
}

impl Path {
    /// Offers the ways to settle an item that has room for one more of its live `options`.
    #[inline(always)]
    pub fn offer_each(&mut self, item: u32, is_needed: bool, options: impl Iterator<Item = u32>) {
        if !is_needed {
            self.moves.push(Move::Leave(item));
        }
        options.for_each(|option| self.moves.push(Move::Take(option)));
    }

    /// Offers the ways to settle the lowest live option of an item that has more room.
    #[inline(always)]
    pub fn offer_both(&mut self, option: u32, is_needed: bool) {
        let (take, skip) = (Move::Take(option), Move::Skip(option));
        self.moves.extend(if is_needed { [take, skip] } else { [skip, take] });
    }
}
