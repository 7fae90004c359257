//! The number of colourings: the chromatic polynomial at one point.

use std::collections::{BTreeMap, VecDeque};

use backtrail::{Count, Watch};
use num_bigint::BigUint;

use super::adjacency::Adjacency;
use super::exhaustive::{Exhaustive, Step};
use super::sweep::Sweep;
use super::{Solver, bounds};
use crate::graph::Graph;

/// The steps, for each edge, that testing vertices of three or more neighbours may take.
const WORK_PER_EDGE: usize = 20;

/// The steps that DSATUR gets for each state of the sweep, once that has more than a few.
const WORK_PER_STATE: u64 = 100;
const FEW_STATES: usize = 100;

/// With more colours than this, there are too many colourings to visit.
const MOST_COLOURS_TO_VISIT: u32 = 64;

/// Each factor of a count, with its exponent.
type Factors = BTreeMap<BigUint, u32>;

/// The number of colourings with `k` labelled colours, unless `watch` says stop or the count needs
/// more than `memory` bytes. `report` gets the share of the vertices that are done.
pub fn count(
    graph: &Graph,
    k: u32,
    memory: usize,
    watch: &Watch<'_>,
    mut report: impl FnMut(f64),
) -> Option<Count> {
    let graph = Adjacency::new(graph);
    if Solver::new(graph.clone(), Some(k)).solve(watch).lower_bound > k {
        return Some(0.into());
    }
    let mut factors = Factors::new();
    let components = graph.components(remove_simplicial(&graph, k, &mut factors));
    let (mut done, all) = (0, components.iter().map(Vec::len).sum::<usize>());
    for vertices in components {
        let report = |more| report((done + more) as f64 / all as f64);
        let count = count_connected(&graph.induced(&vertices), k, memory, watch, report)?;
        *factors.entry(count).or_default() += 1;
        done += vertices.len();
    }
    let count: BigUint = factors.iter().map(|(factor, &exponent)| factor.pow(exponent)).product();
    Some(Count::from_le_bytes(&count.to_bytes_le()))
}

/// A vertex whose d neighbours form a clique has `k` - d colours, whichever those take. Removing
/// such vertices leaves nothing of a tree or any other chordal graph. Returns which are left.
fn remove_simplicial(graph: &Adjacency, k: u32, factors: &mut Factors) -> Vec<bool> {
    let (mut is_left, mut is_queued) = (vec![true; graph.len()], vec![true; graph.len()]);
    let mut degrees: Vec<_> = graph.vertices().map(|it| graph.of(it).len() as u32).collect();
    let (mut queue, mut work) = (graph.vertices().collect::<VecDeque<_>>(), 0);
    while let Some(vertex) = queue.pop_front() {
        let degree = degrees[vertex as usize];
        is_queued[vertex as usize] = false;
        if degree > 2 && work > WORK_PER_EDGE * graph.edge_count() {
            continue;
        }
        let around: Vec<u32> =
            graph.of(vertex).iter().copied().filter(|&it| is_left[it as usize]).collect();
        work += graph.of(vertex).len();
        let is_clique = around.iter().enumerate().all(|(at, &one)| {
            work += at;
            around[..at].iter().all(|&other| graph.has_edge(one, other))
        });
        if is_clique {
            is_left[vertex as usize] = false;
            *factors.entry(k.saturating_sub(degree).into()).or_default() += 1;
            for neighbour in around {
                degrees[neighbour as usize] -= 1;
                if !std::mem::replace(&mut is_queued[neighbour as usize], true) {
                    queue.push_back(neighbour);
                }
            }
        }
    }
    is_left
}

/// The sweep suits a narrow graph, and DSATUR one with few colourings, so they take turns.
fn count_connected(
    graph: &Adjacency,
    k: u32,
    memory: usize,
    watch: &Watch<'_>,
    mut report: impl FnMut(usize),
) -> Option<BigUint> {
    let (mut sweep, mut visit) = (Sweep::new(graph, k), None);
    while sweep.done < graph.len() {
        report(sweep.done);
        sweep.advance(memory, watch)?;
        if sweep.len() > FEW_STATES && k.min(graph.len() as u32) <= MOST_COLOURS_TO_VISIT {
            let visit = visit.get_or_insert_with(|| Visit::new(graph, k));
            if let Some(count) = visit.run(sweep.len() as u64 * WORK_PER_STATE, watch) {
                return Some(count);
            }
        }
    }
    Some(sweep.total())
}

/// Visits one of each set of colourings that differ only in the names of their colours.
struct Visit {
    search: Exhaustive,
    k: u32,
    /// How many it has seen with each number of colours.
    seen: Vec<u64>,
}

impl Visit {
    fn new(graph: &Adjacency, k: u32) -> Self {
        let most = k.min(graph.len() as u32);
        let search = Exhaustive::new(graph, most, &bounds::greedy_clique(graph, most));
        Self { search, k, seen: vec![0; most as usize + 1] }
    }

    /// The count, if so much more work gets to the end.
    fn run(&mut self, mut work: u64, watch: &Watch<'_>) -> Option<BigUint> {
        loop {
            match self.search.run(&mut work, watch) {
                Step::Solution => self.seen[self.search.used() as usize] += 1,
                Step::Paused => return None,
                Step::Exhausted => break,
            }
        }
        let namings = |used: u32| (0..used).map(|taken| self.k - taken).product::<BigUint>();
        Some(self.seen.iter().zip(0..).map(|(&seen, used)| namings(used) * seen).sum())
    }
}
