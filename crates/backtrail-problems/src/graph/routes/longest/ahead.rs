//! Bounds on a path from each vertex to the root, which ignore the vertices that are taken.
//!
//! They are exact where no cycle adds weight: in an acyclic graph, or with no positive weight.

use std::collections::BinaryHeap;

use super::weights::{IMPOSSIBLE, Weight, Weighted};
use crate::graph::decompose::strong_components;

/// A bound for each vertex, and a path from the first vertex that meets its bound.
#[derive(Debug, Default)]
pub(super) struct Ahead {
    bounds: Vec<Weight>,
    pub heaviest_route: Option<Vec<u32>>,
}

impl Ahead {
    pub fn new(weighted: &Weighted) -> Self {
        let network = &weighted.network;
        if !network.is_path || network.len() < 2 {
            Self::default()
        } else if weighted.heaviest == 0 {
            Self::by_dijkstra(weighted)
        } else if network.is_directed() {
            Self::by_components(weighted)
        } else {
            Self::default()
        }
    }

    pub fn bound(&self, vertex: u32) -> Weight {
        self.bounds.get(vertex as usize).copied().unwrap_or(Weight::MAX)
    }

    fn by_dijkstra(weighted: &Weighted) -> Self {
        let len = weighted.network.len();
        let (mut bounds, mut next) = (vec![IMPOSSIBLE; len], vec![0; len]);
        let mut heap = BinaryHeap::from([(0, 0, 0)]);
        while let Some((weight, vertex, after)) = heap.pop() {
            if bounds[vertex as usize] == IMPOSSIBLE {
                (bounds[vertex as usize], next[vertex as usize]) = (weight, after);
                heap.extend(weighted.to(vertex).map(|(last, more)| (weight + more, last, vertex)));
            }
        }
        Self { bounds, heaviest_route: Some(follow(&next)) }
    }

    /// A strong component gives at most the best arc from each vertex, and then its best way out.
    fn by_components(weighted: &Weighted) -> Self {
        let (network, len) = (&weighted.network, weighted.network.len());
        let components =
            strong_components(len, |it| network.out.of(it), |it| network.backward().of(it));
        let component = |vertex: u32| components[vertex as usize];
        let mut order = Vec::from_iter(1..len as u32);
        order.sort_unstable_by_key(|&vertex| component(vertex));
        let (mut bounds, mut next, mut is_acyclic) = (vec![0; len], vec![0; len], true);
        for members in order.chunk_by(|&one, &other| component(one) == component(other)).rev() {
            let (mut inside, mut way_out) = (0, (IMPOSSIBLE, 0));
            for &vertex in members {
                let mut best_inside = 0;
                for (head, weight) in weighted.from(vertex) {
                    if component(head) == component(vertex) {
                        best_inside = weight.max(best_inside);
                    } else {
                        way_out = way_out.max((weight + bounds[head as usize], head));
                    }
                }
                inside += best_inside;
            }
            members.iter().for_each(|&vertex| bounds[vertex as usize] = inside + way_out.0);
            next[members[0] as usize] = way_out.1;
            is_acyclic &= members.len() == 1;
        }
        Self { bounds, heaviest_route: is_acyclic.then(|| follow(&next)) }
    }
}

/// The route from the root to the first vertex, and on by `next`.
fn follow(next: &[u32]) -> Vec<u32> {
    let after = |&vertex: &u32| Some(next[vertex as usize]).filter(|&it| it != 0);
    [0].into_iter().chain(std::iter::successors(Some(1), after)).collect()
}
