//! Finding one cycle, or proving that there is none, by methods that take ever longer turns.
//!
//! Turns are counted in steps and the random numbers are seeded, so the answer is always the same.

use backtrail::Watch;
use fastrand::Rng;

use super::depth_first::DepthFirst;
use super::reduction::{Links, Reduction};
use super::segments::Segments;
use super::two_factor::TwoFactor;
use super::{Ends, obstacle};
use crate::graph::Graph;

/// What a method has learned.
pub(super) enum Verdict {
    Found(Links),
    Impossible,
    Unknown,
}

/// A Hamiltonian cycle or path, if there is one. The outer `None` means that the watch said to stop.
pub fn find(graph: &Graph, ends: Ends, watch: &Watch<'_>) -> Option<Option<Vec<u32>>> {
    if obstacle(graph, ends).is_some() {
        return Some(None);
    }
    let reduction = (!watch.should_stop()).then(|| Reduction::new(graph, ends))?;
    let Some(root) = Segments::new(&reduction) else { return Some(None) };
    let order = (!watch.should_stop()).then(|| root.order(&reduction))?;
    match search(&reduction, &root, &order, u32::MAX, watch) {
        Verdict::Found(links) => {
            let route = reduction.route(&links);
            assert!(ends.is_met_by(graph, &route), "the route that was found is not Hamiltonian");
            Some(Some(route))
        }
        Verdict::Impossible => Some(None),
        Verdict::Unknown => None,
    }
}

/// Gives each method up to `rounds` turns.
pub(super) fn search(
    graph: &Reduction,
    root: &Segments,
    order: &[u32],
    rounds: u32,
    watch: &Watch<'_>,
) -> Verdict {
    if root.is_complete() {
        return Verdict::Found(root.links.clone());
    }
    let (mut rng, mut depth_first) = (Rng::with_seed(0), DepthFirst::new(graph, root));
    let nodes = 0..graph.len() as u32;
    let no_preference: Vec<_> = nodes.clone().collect();
    let mut patience: u64 = 384;
    for _ in 0..rounds {
        // A move of the local search takes linear time, and a step of the other does not.
        let steps = patience.saturating_mul(graph.len() as u64 / 128 + 4);
        let patched = match TwoFactor::new(graph, root, order, &mut rng, watch) {
            Ok(factor) => factor.patch(patience, watch),
            Err(verdict) => verdict,
        };
        let verdict = patched
            // In the same order each time, the known dead ends let it go on where it left off.
            .or_try(watch, || depth_first.run(order, &no_preference, steps, watch))
            .or_try(watch, || {
                let order = graph.order(Some(rng.u32(nodes.clone())));
                let exits = nodes.clone().map(|node| graph.exits(node));
                let prefer: Vec<_> =
                    exits.map(|exits| exits[rng.u32(..exits.len() as u32) as usize].to).collect();
                depth_first.run(&order, &prefer, steps, watch)
            });
        if !matches!(verdict, Verdict::Unknown) || watch.should_stop() {
            return verdict;
        }
        patience = patience.saturating_add(patience / 4);
    }
    Verdict::Unknown
}

impl Verdict {
    fn or_try(self, watch: &Watch<'_>, next: impl FnOnce() -> Self) -> Self {
        if matches!(self, Self::Unknown) && !watch.should_stop() { next() } else { self }
    }
}
