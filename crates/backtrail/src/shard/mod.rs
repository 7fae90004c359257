//! Fixed shares of a tree, which machines can search with no coordination.
//!
//! The tree is cut at one depth. Every shard walks the part above the cut, and the subtrees at the
//! cut are dealt out by a hash of their paths, as are the solutions above it. Saved shards depend
//! on every formula in this file.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// With so many subtrees in each shard, their sizes even out.
const SUBTREES_PER_SHARD: u64 = 256;
const MOST_SUBTREES: u64 = 1 << 22;

/// One of several shares of a search, which together hold every solution exactly once.
///
/// ```
/// assert_eq!("3/8".parse(), backtrail::Shard::new(3, 8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) number: u64,
    pub(crate) of: u64,
}

impl Shard {
    /// The only share of one.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// Share `number`, counting from 1, `of` so many.
    pub fn new(number: u64, of: u64) -> Result<Self, Error> {
        if (1..=of).contains(&number) {
            Ok(Self { number, of })
        } else {
            Err(Error::new(format_args!("there is no shard {number}/{of}: I/N needs 1 <= I <= N")))
        }
    }

    /// Which share it is, counting from 1.
    pub fn number(self) -> u64 {
        self.number
    }

    /// How many shares there are.
    pub fn of(self) -> u64 {
        self.of
    }

    /// How many nodes the level at the cut should have.
    pub(crate) fn wanted_subtrees(self) -> u64 {
        self.of.saturating_mul(SUBTREES_PER_SHARD).min(MOST_SUBTREES)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = |(number, of): (&str, &str)| number.parse().ok().zip(of.parse().ok());
        let parsed = text.split_once('/').and_then(parse);
        let (number, of) = parsed.ok_or_else(|| Error::new("expected I/N, such as 3/8"))?;
        Self::new(number, of)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// A shard, and the depth at which its tree is cut. With no cut, only solutions are dealt out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ShardCut {
    pub number: u64,
    pub of: u64,
    pub cut: Option<usize>,
}

impl ShardCut {
    pub const WHOLE: Self = Self { number: 1, of: 1, cut: Some(0) };

    pub fn shard(self) -> Shard {
        Shard { number: self.number, of: self.of }
    }
}

/// How much of a subtree belongs to this shard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ownership {
    Subtree,
    /// The node itself, and perhaps some of what is below.
    Node,
    /// Only, perhaps, some of what is below.
    Descendants,
    Nothing,
}

/// Says whose each node is. It must be asked about a node's ancestors first.
pub(crate) struct ShardFilter {
    share: ShardCut,
    /// The hash of each ancestor's path, from the root's.
    hashes: Vec<u64>,
}

impl ShardFilter {
    pub fn new(share: ShardCut) -> Self {
        Self { share, hashes: vec![0] }
    }

    /// The depth of the cut. Below it, a node belongs to the shard of its parent.
    #[inline]
    pub fn cut(&self) -> usize {
        self.share.cut.unwrap_or(usize::MAX)
    }

    pub fn root_ownership(&self) -> Ownership {
        self.ownership_for(0, 0)
    }

    /// How much this shard owns of child number `index` of the current node at `depth`.
    #[inline]
    pub fn ownership(&mut self, depth: usize, index: u64) -> Ownership {
        if depth < self.cut() { self.deal(depth, index) } else { Ownership::Subtree }
    }

    #[cold]
    fn deal(&mut self, depth: usize, index: u64) -> Ownership {
        let (parent, shards) = (self.hashes[depth], self.share.of);
        self.hashes.truncate(depth + 1);
        self.hashes.push(mix(parent.wrapping_add(index)));
        // Neighbours are alike in size, so each run of N goes to N different shards.
        let first_of_run = mix(!parent ^ (index / shards));
        let owner = (u128::from(first_of_run) + u128::from(index)) % u128::from(shards);
        self.ownership_for(depth + 1, owner as u64)
    }

    fn ownership_for(&self, depth: usize, owner: u64) -> Ownership {
        match (depth == self.cut(), owner + 1 == self.share.number) {
            (true, true) => Ownership::Subtree,
            (true, false) => Ownership::Nothing,
            (false, true) => Ownership::Node,
            (false, false) => Ownership::Descendants,
        }
    }
}

/// One step of SplitMix64.
pub(crate) fn mix(seed: u64) -> u64 {
    let mut word = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}
