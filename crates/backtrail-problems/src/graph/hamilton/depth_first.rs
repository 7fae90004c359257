//! A depth-first search for one cycle, which remembers its dead ends from one run to the next.
//!
//! What is left to do depends only on which nodes have both their edges, and how the ends of the
//! segments pair up. Along a narrow order there are few such states, so that refuting each once
//! proves quickly that a snark has no cycle. A state is known by a 128-bit Zobrist hash.

use std::hash::{DefaultHasher, Hasher};

use backtrail::Watch;
use foldhash::HashSet;

use super::finder::Verdict;
use super::reduction::Reduction;
use super::segments::{Change, Segments};

/// So many dead ends fill a table of 34 MB.
const MOST_DEAD_ENDS: usize = 7 << 18;

/// Connectivity is tested once in as many steps as it takes to pay for the test, at so many of the
/// missing edges a step.
const EDGES_TESTED_PER_STEP: usize = 16;

/// A state on the way from the root.
struct Frame {
    /// Where in the order the node is that it branches on.
    place: usize,
    next_rank: u32,
    trail_length: usize,
    hash: u128,
}

pub(super) struct DepthFirst<'a> {
    graph: &'a Reduction,
    root: &'a Segments,
    dead_ends: HashSet<u128>,
}

impl<'a> DepthFirst<'a> {
    /// The root must not be complete.
    pub fn new(graph: &'a Reduction, root: &'a Segments) -> Self {
        Self { graph, root, dead_ends: HashSet::default() }
    }

    /// Takes up to `steps` branches, at the nodes in `order`. `prefer` names the neighbour that a
    /// node tries first.
    pub fn run(&mut self, order: &[u32], prefer: &[u32], steps: u64, watch: &Watch<'_>) -> Verdict {
        let (graph, mut segments) = (self.graph, self.root.clone());
        let (place, trail_length) = (segments.next_place(order, 0), segments.trail.len());
        let mut frames = vec![Frame { place, next_rank: 0, trail_length, hash: 0 }];
        let mut credit = 0;
        for step in 0..steps {
            if step % 256 == 0 && watch.should_stop() {
                break;
            }
            let Some(frame) = frames.last_mut() else { return Verdict::Impossible };
            segments.undo_to(graph, frame.trail_length);
            let Frame { place, next_rank: rank, trail_length, hash } = *frame;
            let node = order[place];
            frame.next_rank += 1;
            if rank == segments.branches(node) {
                frames.pop();
                // The hash does not tell which edges a branch has dropped at an unfinished node.
                if frames.last().is_none_or(|parent| parent.place != place) {
                    self.remember(hash);
                }
                continue;
            }
            if !segments.branch(graph, node, rank, [prefer[node as usize], node]) {
                continue;
            }
            if segments.is_complete() {
                return Verdict::Found(segments.links);
            }
            let hash = hash ^ self.hash_of(&segments.trail[trail_length..]);
            if self.dead_ends.contains(&hash) {
                continue;
            }
            let place = segments.next_place(order, place);
            credit += EDGES_TESTED_PER_STEP;
            if credit >= segments.missing() {
                if !segments.is_connected(graph, order[place]) {
                    continue;
                }
                credit = 0;
            }
            frames.push(Frame { place, next_rank: 0, trail_length: segments.trail.len(), hash });
        }
        Verdict::Unknown
    }

    fn remember(&mut self, hash: u128) {
        if self.dead_ends.len() == MOST_DEAD_ENDS {
            self.dead_ends.clear();
        }
        self.dead_ends.insert(hash);
    }

    /// What these changes do to the hash. It has a term for the two ends of each segment, and one
    /// for each node inside a segment.
    fn hash_of(&self, changes: &[Change]) -> u128 {
        let mut hash = 0;
        for &change in changes {
            let Change::Taken(edge, mates) = change else { continue };
            hash ^= term(mates[0], mates[1]);
            for (node, mate) in self.graph.edges[edge as usize].into_iter().zip(mates) {
                if node != mate {
                    hash ^= term(node, mate) ^ term(node, node);
                }
            }
        }
        hash
    }
}

/// Random bits for an unordered pair of nodes.
fn term(one: u32, other: u32) -> u128 {
    let mut hasher = DefaultHasher::new();
    hasher.write_u64(u64::from(one.min(other)) << 32 | u64::from(one.max(other)));
    let low = hasher.finish();
    hasher.write_u8(0);
    u128::from(hasher.finish()) << 64 | u128::from(low)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use backtrail::Search;

    use super::*;
    use crate::graph::Graph;
    use crate::graph::hamilton::{Ends, obstacle, textbook};

    /// Through `find`, the local search would hide a cycle that this one misses.
    #[test]
    fn dead_ends_from_other_orders_hide_no_cycle() {
        let mut outcomes = [0, 0];
        for seed in 0..1500 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (len, is_directed) = (rng.u32(8..16), seed % 2 == 0);
            let edges = (0..2 * len).map(|it| (it / 2, rng.u32(..len)));
            let graph = Arc::new(Graph::numbered(len, edges, is_directed));
            let ends =
                if seed % 3 == 0 { Ends::Cycle } else { Ends::Path { from: Some(0), to: None } };
            if obstacle(&graph, ends).is_some() {
                continue;
            }
            let reduction = Reduction::new(&graph, ends);
            let Some(root) = Segments::new(&reduction).filter(|it| !it.is_complete()) else {
                continue;
            };
            let mut search = DepthFirst::new(&reduction, &root);
            let nodes: Vec<_> = (0..reduction.len() as u32).collect();
            let is_found = (1..).find_map(|steps| {
                let order = reduction.order(Some(rng.u32(..len)));
                match search.run(&order, &nodes, steps, &Watch::never()) {
                    Verdict::Unknown => None,
                    verdict => Some(matches!(verdict, Verdict::Found(_))),
                }
            });
            let expected = Search::new(textbook::Hamiltonian::new(graph, ends)).first();
            let expected = expected.answer().unwrap().is_some();
            assert_eq!(is_found, Some(expected), "seed {seed}");
            outcomes[usize::from(expected)] += 1;
        }
        assert!(outcomes.iter().all(|&count| count > 5), "{outcomes:?}");
    }
}
