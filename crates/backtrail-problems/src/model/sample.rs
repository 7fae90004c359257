//! Drawing solutions uniformly.
//!
//! One walk counts the solutions. Their ranks are drawn, and a second walk fetches those, passing
//! over each subtree that is known to hold none of them.

use std::mem;

use backtrail::{Problem, Watch};
use foldhash::{HashMap, HashSet};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::live::Live;
use super::{Solution, Solving};
use crate::random::Random;

/// The counts are forgotten when they take so many bytes.
const MEMORY: usize = 256 << 20;

/// A count that took fewer nodes is not worth keeping.
const FEWEST_NODES: u64 = 8;

/// The watch is asked after about so many words of work.
const WORK_PER_LOOK: usize = 1 << 16;

impl Solving {
    /// From the root, draws `wanted` different solutions, or all if there are fewer. Every set of them is as likely
    /// as any other, and so is every order. A `seed` gives the same draw on every machine.
    ///
    /// It takes up to twice as long as a count on one thread, and returns `None` if told to stop.
    pub fn sample(&self, wanted: usize, seed: u64, watch: &Watch<'_>) -> Option<Vec<Solution>> {
        let mut census = Census { solving: self.clone(), counts: HashMap::default(), bytes: 0 };
        let total = census.walk(&mut Fetch::default(), watch)?;
        let mut random = Random::new(seed, 0);
        let mut fetch =
            Fetch { gaps: gaps(&total, wanted, &mut random, watch)?, found: Vec::new() };
        if !fetch.gaps.is_empty() {
            census.walk(&mut fetch, watch)?;
        }
        for last in (1..fetch.found.len()).rev() {
            fetch.found.swap(last, random.below(last + 1));
        }
        Some(fetch.found)
    }
}

struct Census {
    solving: Solving,
    counts: HashMap<Box<[u64]>, BigUint>,
    bytes: usize,
}

/// The solutions that a walk is to pick up.
#[derive(Default)]
struct Fetch {
    /// From the last to the next: how far each is from the one before it, or from the walk.
    gaps: Vec<BigUint>,
    found: Vec<Solution>,
}

struct Frame {
    choices: Live,
    count: BigUint,
    nodes_before: u64,
}

impl Census {
    /// Returns the number of solutions that it has passed. It ends early once it has fetched its last.
    fn walk(&mut self, fetch: &mut Fetch, watch: &Watch<'_>) -> Option<BigUint> {
        let costs: Vec<_> =
            self.solving.tree.plan.levels.iter().map(|level| level.cost()).collect();
        let (mut stack, mut nodes, mut work) = (Vec::<Frame>::new(), 0, 0);
        loop {
            nodes += 1;
            let mut finished = self.pass_over(fetch, watch)?;
            if finished.is_none() {
                stack.push(Frame {
                    choices: self.solving.choices(),
                    count: BigUint::ZERO,
                    nodes_before: nodes,
                });
            }
            let position = loop {
                let is_done = fetch.gaps.is_empty() && !fetch.found.is_empty();
                let Some(top) = stack.last_mut().filter(|_| !is_done) else { return finished };
                if let Some(count) = finished.take() {
                    work += count.bits() as usize / 64;
                    top.count += count;
                    self.solving.undo(0);
                }
                if let Some(position) = top.choices.next() {
                    break position;
                }
                let Frame { count, nodes_before, .. } = stack.pop()?;
                if nodes - nodes_before >= FEWEST_NODES {
                    self.remember(&count);
                }
                finished = Some(count);
            };
            work += costs[self.solving.depth];
            if work >= WORK_PER_LOOK && mem::take(&mut work) > 0 && watch.should_stop() {
                return None;
            }
            self.solving.try_make(position, watch).then_some(())?;
        }
    }

    /// Deals with the whole subtree, and returns its count, if that takes no walk.
    fn pass_over(&mut self, fetch: &mut Fetch, watch: &Watch<'_>) -> Option<Option<BigUint>> {
        if !self.solving.is_alive {
            return Some(Some(BigUint::ZERO));
        }
        let count = if let Some(count) = self.solving.count_subtree(watch) {
            let count = count
                .to_u64()
                .map_or_else(|| BigUint::from_bytes_le(&count.to_le_bytes()), BigUint::from);
            while let Some(rank) = fetch.gaps.pop_if(|gap| *gap < count) {
                fetch.gaps.last_mut().into_iter().for_each(|next| *next += &rank);
                fetch.found.push(self.in_tail(rank));
                if watch.should_stop() {
                    return None;
                }
            }
            Some(count)
        } else {
            let count = self.solving.key().and_then(|key| self.counts.get(key.as_ref()));
            count.filter(|count| fetch.gaps.last().is_none_or(|gap| gap >= count)).cloned()
        };
        if let Some((gap, count)) = fetch.gaps.last_mut().zip(count.as_ref()) {
            *gap -= count;
        }
        Some(count)
    }

    /// The solution with this rank among those of the tail.
    fn in_tail(&self, mut rank: BigUint) -> Solution {
        let mut solution = self.solving.solution();
        for level in self.solving.tail().unwrap_or_default().iter().rev() {
            let live = self.solving.live(level);
            let (higher, digit) = rank.div_rem(&live.count().into());
            rank = higher;
            let position = digit.to_usize().and_then(|digit| live.iter().nth(digit));
            solution.positions[level.variable] =
                position.expect("a digit is below its base").into();
        }
        solution
    }

    fn remember(&mut self, count: &BigUint) {
        let Some(key) = self.solving.key() else { return };
        if self.bytes > MEMORY {
            self.counts.clear();
            self.bytes = 0;
        }
        self.bytes += 128 + size_of_val(key.as_ref()) + count.bits() as usize / 8;
        self.counts.insert(key.as_ref().into(), count.clone());
    }
}

/// The distances between different ranks below `total`, drawn by Floyd's method, from the last.
fn gaps(
    total: &BigUint,
    wanted: usize,
    random: &mut Random,
    watch: &Watch<'_>,
) -> Option<Vec<BigUint>> {
    let (mut ranks, mut last) = (HashSet::default(), total - total.min(&wanted.into()));
    while last < *total {
        let rank = at_most(&last, random);
        ranks.insert(if ranks.contains(&rank) { last.clone() } else { rank });
        last += 1u8;
        if ranks.len() % 1024 == 0 && watch.should_stop() {
            return None;
        }
    }
    let mut ranks: Vec<BigUint> = ranks.into_iter().collect();
    ranks.sort_unstable_by(|a, b| b.cmp(a));
    for next in 1..ranks.len() {
        ranks[next - 1] = &ranks[next - 1] - &ranks[next];
    }
    Some(ranks)
}

fn at_most(limit: &BigUint, random: &mut Random) -> BigUint {
    let words = limit.bits().div_ceil(64);
    while !limit.is_zero() {
        let bytes: Vec<u8> = (0..words).flat_map(|_| random.next().to_le_bytes()).collect();
        let number = BigUint::from_bytes_le(&bytes) >> (64 * words - limit.bits());
        if number <= *limit {
            return number;
        }
    }
    BigUint::ZERO
}
