//! Switching lookups off at the depths where they cost more than they save.
//!
//! A hit saves about as many nodes as a miss at its depth walks. Where subtrees are large, lookups
//! stay on even with no hit in sight, as they then cost next to nothing. So switching off can lose
//! only a constant factor, and a depth that is off is tried again at growing intervals.

/// A depth is judged after so many lookups.
const TRIAL: u32 = 128;

/// A lookup and its store take about as long as so many quick nodes, and one more for each word.
const LOOKUP_NODES: u64 = 3;

/// Lookups may add one part in so many to the walk, in the hope of later hits.
const OVERHEAD_PARTS: u64 = 32;

const MOST_DOUBLINGS: u8 = 12;

#[derive(Clone, Default)]
pub(super) struct Payoff(Vec<Level>);

#[derive(Clone, Copy, Default)]
struct Level {
    /// The nodes to pass over before the next trial.
    rest: u32,
    failed_trials: u8,
    lookups: u32,
    hits: u32,
    /// The misses that were walked whole, and their nodes.
    walks: u32,
    nodes: u64,
}

impl Payoff {
    #[inline]
    pub fn is_on(&mut self, depth: usize) -> bool {
        let resting = self.0.get_mut(depth).filter(|level| level.rest > 0);
        resting.map(|level| level.rest -= 1).is_none()
    }

    #[inline]
    pub fn looked_up(&mut self, depth: usize, key_words: usize, is_hit: bool) {
        if depth >= self.0.len() {
            self.0.resize(depth + 1, Level::default());
        }
        let level = &mut self.0[depth];
        (level.lookups, level.hits) = (level.lookups + 1, level.hits + u32::from(is_hit));
        if level.lookups == TRIAL {
            level.judge(LOOKUP_NODES + key_words as u64);
        }
    }

    #[inline]
    pub fn walked(&mut self, depth: usize, nodes: u64) {
        let level = &mut self.0[depth];
        (level.walks, level.nodes) = (level.walks + 1, level.nodes + nodes);
    }
}

impl Level {
    fn judge(&mut self, lookup_nodes: u64) {
        let saved = (u64::from(self.hits) * self.nodes).checked_div(self.walks.into());
        let cost = u64::from(TRIAL) * lookup_nodes;
        let pays = saved.is_none_or(|saved| saved + self.nodes / OVERHEAD_PARTS >= cost);
        let failed_trials = if pays { 0 } else { (self.failed_trials + 1).min(MOST_DOUBLINGS) };
        let rest = if pays { 0 } else { TRIAL << failed_trials };
        *self = Self { rest, failed_trials, ..Self::default() };
    }
}
