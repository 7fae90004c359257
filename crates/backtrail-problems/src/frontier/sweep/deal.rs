//! Dealing the frontiers to shards.
//!
//! After each of a few steps, the shards that have agreed so far split in two. One half keeps the
//! frontiers in which a certain vertex is the end of a piece, and the other keeps the rest. That
//! thins the levels for as long as the vertex matters. A share by hash would not: a frontier has many
//! parents, so any scattered share of a level leads to most of the next.

use backtrail::Shard;

use super::key::{FULL, Key, Layout};
use super::step::Step;
use crate::frontier::Network;

/// One shard's side of each split.
#[derive(Debug)]
pub(super) struct Deal {
    splits: Vec<Split>,
    /// A solution belongs to the first of the shards that meet it. This one is that from here on.
    pub first_step: u32,
}

#[derive(Clone, Copy, Debug)]
struct Split {
    step: u32,
    vertex: u32,
    keeps_ends: bool,
}

/// Picks a shard's frontiers from those that a step makes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Filter {
    layout: Layout,
    code: u32,
    keeps_ends: bool,
}

impl Deal {
    /// `None` if the network has too few splits to give this shard anything.
    pub fn new(network: &Network, shard: Shard) -> Option<Self> {
        let (mut index, mut shards) = (shard.number() - 1, shard.of());
        let mut deal = Self { splits: Vec::new(), first_step: 0 };
        let wanted = (u64::BITS - (shards - 1).leading_zeros()) as usize;
        for (step, vertex) in places(network, wanted) {
            if shards == 1 {
                break;
            }
            let half = shards.div_ceil(2);
            let keeps_ends = index >= half;
            if keeps_ends {
                (index, shards, deal.first_step) = (index - half, shards - half, step + 1);
            } else {
                shards = half;
            }
            deal.splits.push(Split { step, vertex, keeps_ends });
        }
        (index == 0).then_some(deal)
    }

    pub fn filter<K: Key>(&self, step: &Step<'_, K>) -> Option<Filter> {
        let split = self.splits.iter().find(|split| split.step == step.frontier[0])?;
        let (code, keeps_ends) = (step.code(split.vertex), split.keeps_ends);
        Some(Filter { layout: step.layout, code, keeps_ends })
    }
}

impl Filter {
    #[inline(always)]
    pub fn keeps<K: Key>(&self, key: K) -> bool {
        let value = self.layout.get(key, self.code);
        (value != FULL && value != self.code) == self.keeps_ends
    }
}

/// Up to so many steps to split after, each with its vertex. They are amid the widest levels, and as
/// far apart as a long network allows, since each thins only the levels just after it.
fn places(network: &Network, wanted: usize) -> Vec<(u32, u32)> {
    if wanted == 0 {
        return Vec::new();
    }
    let widths = widths(network);
    let all = network.vertices().filter_map(|step| Some((step, steadiest(network, step)?)));
    let mut places: Vec<_> = all.collect();
    let width = places.iter().map(|&(step, _)| widths[step as usize]).max().unwrap_or(1);
    places.retain(|&(step, _)| widths[step as usize] + 2 >= width);

    // Levels take about as many steps as the frontier has vertices to fill, and as many to drain.
    let stride = (places.len().saturating_sub(2 * width) / wanted).clamp(1, width);
    let first = places.len().saturating_sub(stride * (wanted - 1)) / 2;
    places.into_iter().skip(first).step_by(stride).take(wanted).collect()
}

/// The vertices on the frontier after each step.
fn widths(network: &Network) -> Vec<usize> {
    let (mut is_seen, mut width) = (vec![false; network.len()], 0);
    let mut widths = Vec::new();
    for vertex in network.vertices() {
        width -= usize::from(is_seen[vertex as usize]);
        for link in network.later(vertex) {
            width += usize::from(!std::mem::replace(&mut is_seen[link.to as usize], true));
        }
        widths.push(width);
    }
    widths
}

/// The neighbour that goes longest without another edge, of those that still have a choice of edges.
fn steadiest(network: &Network, step: u32) -> Option<u32> {
    let undecided = |vertex| network.links(vertex).iter().map(|it| it.to).filter(|&to| to > step);
    let neighbours = network.later(step).map(|link| link.to);
    neighbours
        .filter(|&vertex| undecided(vertex).nth(1).is_some())
        .max_by_key(|&vertex| (undecided(vertex).fold(vertex, u32::min), vertex))
}
