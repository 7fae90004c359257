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

/// Offers the ways to settle an item that has room for one more of its live `options`.
#[inline(always)]
pub(super) fn offer_each(
    moves: &mut Vec<Move>,
    item: u32,
    is_needed: bool,
    options: impl Iterator<Item = u32>,
) {
    if !is_needed {
        moves.push(Move::Leave(item));
    }
    for option in options {
        moves.push(Move::Take(option));
    }
}

/// Offers the ways to settle the lowest live option of an item that has more room.
#[inline(always)]
pub(super) fn offer_both(moves: &mut Vec<Move>, option: u32, is_needed: bool) {
    let (take, skip) = (Move::Take(option), Move::Skip(option));
    moves.extend(if is_needed { [take, skip] } else { [skip, take] });
}
