//! Lower bounds on the number of colours. Each gives up after a set amount of work.

use backtrail::Watch;

use super::adjacency::Adjacency;
use super::colours_in;
use super::saturation::greedy;
use crate::graph::{Graph, cliques};

/// The steps that a bound may take: so many for each edge, and so many more.
const WORK_PER_EDGE: usize = 20;
const LEAST_WORK: usize = 200_000;

/// So many vertices are tried as the one that Mycielski's construction adds last.
const APEXES: usize = 8;

fn allowance(graph: &Adjacency) -> usize {
    LEAST_WORK + WORK_PER_EDGE * graph.edge_count()
}

/// The bound of a greedy clique, and of an odd cycle. [`greedy`] has used `upper` colours.
pub(super) fn at_a_glance(graph: &Adjacency, upper: u32) -> u32 {
    if upper <= 3 { upper } else { (greedy_clique(graph, upper).len() as u32).max(3) }
}

/// A large clique. It looks no further once one has `enough` vertices.
pub(super) fn greedy_clique(graph: &Adjacency, enough: u32) -> Vec<u32> {
    let (mut best, mut work) = (Vec::new(), 0);
    let mut is_neighbour = vec![false; graph.len()];
    for start in graph.by_degree() {
        let is_hopeless = graph.of(start).len() < best.len();
        if is_hopeless || best.len() >= enough as usize || work > allowance(graph) {
            break;
        }
        let (mut clique, mut candidates) = (vec![start], graph.of(start).to_vec());
        while let Some(&next) = candidates.iter().max_by_key(|&&it| graph.of(it).len()) {
            if clique.len() + candidates.len() <= best.len() {
                break;
            }
            clique.push(next);
            work += candidates.len() + graph.of(next).len();
            graph.of(next).iter().for_each(|&it| is_neighbour[it as usize] = true);
            candidates.retain(|&it| is_neighbour[it as usize]);
            graph.of(next).iter().for_each(|&it| is_neighbour[it as usize] = false);
        }
        if clique.len() > best.len() {
            best = clique;
        }
    }
    best
}

/// Some of the cliques that have `size` vertices, each ascending.
pub(super) fn cliques_of_size(graph: &Adjacency, size: usize) -> Vec<Vec<u32>> {
    let (mut cliques, mut work) = (Vec::new(), 0);
    let (mut clique, mut candidates) = (Vec::new(), vec![graph.vertices().collect::<Vec<_>>()]);
    while let Some(left) = candidates.last_mut() {
        if work > 10 * allowance(graph) || cliques.len() > 2 * graph.len() {
            break;
        }
        if clique.len() == size {
            cliques.push(clique.iter().rev().copied().collect());
        } else if let Some(next) = left.pop().filter(|_| clique.len() + left.len() + 1 >= size) {
            let common = graph.of(next).iter().filter(|it| left.binary_search(it).is_ok());
            let common = common.copied().collect();
            work += 4 * graph.of(next).len();
            clique.push(next);
            candidates.push(common);
            continue;
        }
        clique.pop();
        candidates.pop();
    }
    cliques
}

/// Undoes Mycielski's construction for as long as it can, and adds a colour for each time.
pub(super) fn mycielski(graph: &Adjacency) -> u32 {
    let (mut bound, mut layers, mut work) = (0, 0, allowance(graph));
    let mut inner = peel(graph, &mut work);
    while let Some(graph) = inner {
        layers += 1;
        bound = bound.max(layers + at_a_glance(&graph, colours_in(&greedy(&graph))));
        inner = peel(&graph, &mut work);
    }
    bound
}

/// A subgraph that needs fewer colours than `graph`, if it finds one with a good part of the edges.
fn peel(graph: &Adjacency, work: &mut usize) -> Option<Adjacency> {
    for apex in graph.by_degree().into_iter().take(APEXES).filter(|&it| !graph.of(it).is_empty()) {
        let inner = graph.induced(&shadowed(graph, apex, work)?);
        // The construction triples the edges, and adds one for each vertex.
        if 4 * (inner.edge_count() + inner.len()) >= graph.edge_count() {
            return Some(inner);
        }
    }
    None
}

/// Vertices apart from `apex` that each have a *shadow*: a neighbour of the apex that is adjacent
/// to all their neighbours among these. Any that has the apex's colour could take its shadow's
/// instead, so they can do without that colour.
fn shadowed(graph: &Adjacency, apex: u32, work: &mut usize) -> Option<Vec<u32>> {
    let mut is_inner = vec![true; graph.len()];
    graph.of(apex).iter().chain([&apex]).for_each(|&it| is_inner[it as usize] = false);
    for vertex in graph.vertices() {
        if !is_inner[vertex as usize] {
            continue;
        }
        let around: Vec<_> = graph.of(vertex).iter().filter(|&&it| is_inner[it as usize]).collect();
        let Some(&&scarcest) = around.iter().min_by_key(|&&&it| graph.of(it).len()) else {
            continue;
        };
        *work = work.checked_sub(graph.of(vertex).len() + graph.of(scarcest).len())?;
        is_inner[vertex as usize] = graph.of(scarcest).iter().any(|&shadow| {
            graph.has_edge(apex, shadow) && around.iter().all(|&&it| graph.has_edge(shadow, it))
        });
    }
    Some(graph.vertices().filter(|&it| is_inner[it as usize]).collect())
}

/// The largest clique that is quickly found. It looks no further once one has `enough` vertices.
pub(super) fn clique(graph: &Adjacency, enough: u32, watch: &Watch<'_>) -> Vec<u32> {
    let greedy = greedy_clique(graph, enough);
    if greedy.len() >= enough as usize {
        return greedy;
    }
    let from =
        |from| graph.of(from).iter().filter(move |&&to| from < to).map(move |&to| (from, to));
    let numbered = Graph::numbered(graph.len() as u32, graph.vertices().flat_map(from), false);
    let (searched, _) = cliques::largest_within(&numbered, 10 * allowance(graph) as u64, watch);
    if searched.len() > greedy.len() { searched } else { greedy }
}
