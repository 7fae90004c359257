//! All that the rest of a route depends on, as sets of a block's vertices.

use backtrail::Bits;

use crate::graph::routes::Network;

/// Vertices, by their place in their block.
pub(super) type Set = u128;

/// The members of a set, ascending.
pub(super) fn members(set: Set) -> impl Iterator<Item = u32> {
    Bits(set as u64).chain(Bits((set >> 64) as u64).map(|bit| bit + 64))
}

/// Routes with equal states go on in the same ways. So a state leaves out whatever cannot matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// The steps that lead to an end.
    pub next: Set,
    /// The free vertices that can be reached, and that lead to an end.
    pub open: Set,
    ends: Set,
    /// The lowest vertex of the block.
    pub base: u32,
    room: u8,
    /// Whether the route so far is whole.
    pub is_closed: bool,
}

impl State {
    pub fn is_dead(&self) -> bool {
        !self.is_closed && self.next == 0
    }

    pub fn words(&self) -> [u64; 7] {
        let rest =
            u64::from(self.base) << 32 | u64::from(self.room) << 1 | u64::from(self.is_closed);
        let [a, b, c] = [self.next, self.open, self.ends];
        [a, b, c, a >> 64, b >> 64, c >> 64, rest.into()].map(|word| word as u64)
    }
}

/// The edges of a network whose blocks each fit a [`Set`].
#[derive(Debug)]
pub(super) struct Sets {
    out: Vec<Set>,
    into: Vec<Set>,
    bases: Vec<u32>,
    is_directed: bool,
}

impl Sets {
    pub fn new(network: &Network) -> Option<Self> {
        if network.blocks.iter().any(|block| block.len() > Set::BITS as usize) {
            return None;
        }
        let bases = network.blocks.iter().flat_map(|block| block.clone().map(|_| block.start));
        let bases = Vec::from_iter(bases);
        let (mut out, mut into) = (vec![0; network.len()], vec![0; network.len()]);
        for (tail, head) in network.out.pairs() {
            out[tail as usize] |= 1 << (head - bases[tail as usize]);
            into[head as usize] |= 1 << (tail - bases[tail as usize]);
        }
        Some(Self { out, into, bases, is_directed: network.is_directed() })
    }

    /// The state after an opening, whose ends are no lower than `lowest_end`.
    pub fn open(&self, (root, first): (u32, u32), lowest_end: u32, room: usize) -> State {
        if root == first {
            return State { is_closed: true, ..State::default() };
        }
        let base = self.bases[root as usize];
        let from = |vertex: u32| Set::MAX.checked_shl(vertex - base).unwrap_or(0);
        let (open, ends) = (from(root + 1), self.into[root as usize] & from(lowest_end));
        let room = room.min(Set::BITS as usize) as u8 + 1;
        self.step(&State { next: 0, open, ends, base, room, is_closed: false }, first - base)
    }

    /// The state after a step to `member`.
    #[inline]
    pub fn step(&self, state: &State, member: u32) -> State {
        let State { base, ends, .. } = *state;
        let (out, into) = (&self.out[base as usize..], &self.into[base as usize..]);
        let (free, room) = (state.open & !(1 << member), state.room - 1);
        let is_closed = ends >> member & 1 == 1;
        let leading = flood(into, ends & free, free, room, free);
        let next = out[member as usize] & leading;
        if next == 0 {
            return State { is_closed, ..State::default() };
        }
        // Without directions, whatever leads to an end is reached once that end is.
        let enough = if self.is_directed { leading } else { ends & leading };
        let open = flood(out, next, leading, room, enough);
        let room = room.min(open.count_ones() as u8);
        State { next, open, ends: ends & open, base, room, is_closed }
    }
}

/// The vertices of `within` that are fewer than `levels` edges from `start`. If `enough` are among
/// them, it gives all of `within`.
#[inline]
fn flood(edges: &[Set], start: Set, within: Set, levels: u8, enough: Set) -> Set {
    let (mut reached, mut level) = (0, start);
    for _ in 0..levels {
        reached |= level;
        if level == 0 {
            break;
        } else if enough & !reached == 0 {
            return within;
        }
        level = members(level).fold(0, |next, it| next | edges[it as usize]) & within & !reached;
    }
    reached
}
