//! The ways in which a vertex may use its later edges: none, one or two of them.
//!
//! A set of ways is a word, with a bit for each. Their order is that of the tree's choices.

/// The most later edges of a vertex. The number after theirs stands for ending the path there.
pub(super) const MOST_EDGES: usize = 8;
pub(super) const STOP: usize = MOST_EDGES;

const COUNT: usize = 1 + (STOP + 1) * (STOP + 2) / 2;

/// None, then each edge alone, then each pair by its second edge and then its first.
pub(super) const WAYS: [[Option<u8>; 2]; COUNT] = {
    let mut ways = [[None; 2]; COUNT];
    let (mut second, mut pair) = (0, STOP + 2);
    while second <= STOP as u8 {
        ways[1 + second as usize][0] = Some(second);
        let mut first = 0;
        while first < second {
            ways[pair] = [Some(first), Some(second)];
            (first, pair) = (first + 1, pair + 1);
        }
        second += 1;
    }
    ways
};

pub(super) const NONE: u64 = 1;
pub(super) const SINGLES: u64 = ((1 << (STOP + 1)) - 1) << 1;
pub(super) const PAIRS: u64 = (1 << COUNT) - 1 - NONE - SINGLES;

const USING: [u64; STOP + 1] = {
    let (mut using, mut way) = ([0; STOP + 1], 0);
    while way < 2 * COUNT {
        if let Some(edge) = WAYS[way / 2][way % 2] {
            using[edge as usize] |= 1 << (way / 2);
        }
        way += 1;
    }
    using
};

#[inline]
pub(super) const fn using(edge: usize) -> u64 {
    USING[edge]
}
