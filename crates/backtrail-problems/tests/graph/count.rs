//! Counts by the sweep, against brute force and published values.

use std::collections::BTreeMap;

use backtrail::{Count, Watch};
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::count::{Sweep, What};

use super::random_graph;

const MEMORY: usize = 1 << 28;

fn plan(graph: &Graph, what: What, most: Option<usize>) -> Sweep {
    Sweep::plan(graph, what, most, &Watch::never()).unwrap()
}

fn count(graph: &Graph, what: What) -> Count {
    plan(graph, what, None).count(MEMORY, &Watch::never(), |_| {}).unwrap()
}

fn visit_paths(graph: &Graph, path: &mut Vec<u32>, most: usize, visit: &mut dyn FnMut(&[u32])) {
    visit(path);
    for &next in graph.neighbours(path[path.len() - 1]) {
        if path.len() <= most && !path.contains(&next) {
            path.push(next);
            visit_paths(graph, path, most, visit);
            path.pop();
        }
    }
}

/// The length of the solution that a path stands for, if it does.
fn solution_length(graph: &Graph, what: What, path: &[u32]) -> Option<usize> {
    let (first, last, is_spanning) = (path[0], path[path.len() - 1], path.len() == graph.len());
    let is_cycle = || {
        let is_first_way = graph.is_directed() || path.len() == 1 || path[1] < last;
        graph.weight(last, first).is_some() && path.iter().all(|&it| it >= first) && is_first_way
    };
    match what {
        What::Paths(from, to) => ((first, last) == (from, to)).then_some(path.len() - 1),
        What::Cycles => is_cycle().then_some(path.len()),
        What::HamiltonianCycles => (is_spanning && is_cycle()).then_some(path.len()),
        What::HamiltonianPaths(from, to) => {
            let is_repeat = !graph.is_directed() && from.or(to).is_none() && first > last;
            let has_ends = from.unwrap_or(first) == first && to.unwrap_or(last) == last;
            (is_spanning && has_ends && !is_repeat).then_some(path.len() - 1)
        }
    }
}

/// Compares every kind of count with brute force.
fn check(graph: &Graph, seed: u64, most: Option<usize>) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut kinds = vec![What::Cycles, What::HamiltonianCycles, What::HamiltonianPaths(None, None)];
    if !graph.is_empty() {
        let [from, to] = [0; 2].map(|_| rng.u32(..graph.len() as u32));
        kinds.push(What::Paths(from, to));
        let ends = [(Some(from), Some(to)), (Some(from), None), (None, Some(to))];
        kinds.extend(ends.map(|(from, to)| What::HamiltonianPaths(from, to)));
    }
    let (mut expected, longest) = (vec![BTreeMap::new(); kinds.len()], most.unwrap_or(usize::MAX));
    for start in 0..graph.len() as u32 {
        visit_paths(graph, &mut vec![start], longest, &mut |path| {
            for (&what, tally) in kinds.iter().zip(&mut expected) {
                if let Some(length) = solution_length(graph, what, path).filter(|&it| it <= longest)
                {
                    *tally.entry(length).or_insert(0_u64) += 1;
                }
            }
        });
    }
    for (what, expected) in kinds.into_iter().zip(expected) {
        let (sweep, watch) = (plan(graph, what, most), &Watch::never());
        let total: u64 = expected.values().sum();
        let expected: Vec<_> = expected.into_iter().map(|(at, count)| (at, count.into())).collect();
        let case = format!("seed {seed}, {what:?}, at most {most:?}");
        assert_eq!(sweep.count_by_length(MEMORY, watch, |_| {}).unwrap(), expected, "{case}");
        assert_eq!(sweep.count(MEMORY, watch, |_| {}).unwrap(), total, "{case}");
    }
}

fn sparse_graph(seed: u64, len: u32, edges: u32, is_directed: bool) -> Graph {
    let mut rng = fastrand::Rng::with_seed(seed);
    let edges: Vec<_> = (0..edges).map(|_| (rng.u32(..len), rng.u32(..len))).collect();
    Graph::numbered(len, edges, is_directed)
}

/// A grid with its vertices shuffled, and two of its opposite corners.
fn grid(rows: u32, columns: u32, is_directed: bool) -> (Graph, What) {
    let mut names: Vec<u32> = (0..rows * columns).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut names);
    let across = (0..rows * columns).filter(|at| at % columns > 0).map(|at| (at - 1, at));
    let down = (columns..rows * columns).map(|at| (at - columns, at));
    let edges = across.chain(down).map(|(a, b)| (names[a as usize], names[b as usize]));
    let graph = Graph::numbered(rows * columns, edges.collect::<Vec<_>>(), is_directed);
    (graph, What::Paths(names[0], names[names.len() - 1]))
}

fn complete(len: u32, is_directed: bool) -> Graph {
    let edges = (0..len).flat_map(|a| (0..len).map(move |b| (a, b))).filter(|(a, b)| a != b);
    Graph::numbered(len, edges.collect::<Vec<_>>(), is_directed)
}

#[test]
fn counts_on_small_graphs_are_those_of_brute_force() {
    for seed in 0..300 {
        let most = (seed % 3 == 0).then_some(seed as usize / 6 % 8);
        check(&random_graph(seed, 7, seed % 2 == 0), seed, most);
    }
}

#[test]
fn counts_on_graphs_with_blocks_and_corridors_are_those_of_brute_force() {
    for seed in 0..200 {
        let (most, is_directed) =
            ((seed % 3 == 0).then_some(seed as usize / 6 % 12), seed % 2 == 0);
        check(&sparse_graph(seed, 16, if is_directed { 32 } else { 21 }, is_directed), seed, most);
    }
}

/// Every vertex leads to all later ones, so all are on the frontier, yet few frontiers occur.
#[test]
fn a_frontier_may_take_several_words() {
    for len in [8, 16, 24, 50] {
        let onward = || (0..len).flat_map(|from| (from + 1..len).map(move |to| (from, to)));
        let pairs =
            Graph::numbered(len, onward().chain((0..len / 2).map(|it| (2 * it + 1, 2 * it))), true);
        assert_eq!(count(&pairs, What::HamiltonianPaths(None, None)), 1 << (len / 2));

        let closed = Graph::numbered(len, onward().chain([(len - 1, 0)]), true);
        let by_length =
            plan(&closed, What::Cycles, Some(4)).count_by_length(MEMORY, &Watch::never(), |_| {});
        let inner = u64::from(len - 2);
        let expected = [(2, 1), (3, inner), (4, inner * (inner - 1) / 2)];
        assert_eq!(by_length.unwrap(), expected.map(|(length, count)| (length, count.into())));
    }
}

/// OEIS A007764, A140517, A003763 and A120443.
#[test]
fn counts_on_shuffled_grids_are_the_published_ones() {
    let (graph, corners) = grid(10, 10, false);
    assert_eq!(count(&graph, corners).to_string(), "41044208702632496804");
    assert!(plan(&graph, corners, None).cost() < 2e6);
    let (graph, _) = grid(8, 8, false);
    assert_eq!(count(&graph, What::Cycles), 603_841_648_931);
    assert_eq!(count(&graph, What::HamiltonianCycles), 4_638_576);
    assert_eq!(count(&grid(7, 7, false).0, What::HamiltonianPaths(None, None)), 13_535_280);
}

#[test]
fn a_vertex_may_have_many_later_edges() {
    let factorial = |n| (1..=n).product::<u64>();
    assert_eq!(count(&complete(11, false), What::HamiltonianCycles), factorial(10) / 2);
    assert_eq!(count(&complete(9, true), What::HamiltonianPaths(None, None)), factorial(9));
    assert_eq!(count(&complete(9, true), What::HamiltonianPaths(None, Some(3))), factorial(8));
}

#[test]
fn hubs_do_not_widen_the_frontier() {
    let wheel = (0..500).flat_map(|at| [(at + 1, (at + 1) % 500 + 1), (0, at + 1)]);
    assert_eq!(count(&Graph::numbered(501, wheel, false), What::Cycles), 500 * 499 + 1);
    let spindle = (2..502).flat_map(|at| [(0, at), (1, at)]);
    assert_eq!(count(&Graph::numbered(502, spindle, false), What::Cycles), 500 * 499 / 2);
}

#[test]
fn counts_have_any_size() {
    let (ladder, corners) = grid(2, 400, false);
    assert_eq!(count(&ladder, corners), (1..400).map(|_| Count::from(2)).product::<Count>());
}

#[test]
fn a_graph_without_cycles_may_have_any_width() {
    let (graph, corners) = grid(80, 80, true);
    let binomial = (1..80).fold(Count::from(1), |it, k| it * Count::from(79 + k) / k);
    assert_eq!(count(&graph, corners), binomial);
    assert_eq!(count(&graph, What::Cycles), 0);
    let shortest = plan(&grid(80, 80, false).0, corners, Some(158));
    assert_eq!(shortest.count(MEMORY, &Watch::never(), |_| {}), Some(binomial));
}

#[test]
fn a_count_gives_up_when_stopped_too_wide_or_hopeless_but_not_for_memory() {
    let ((graph, corners), never) = (grid(9, 9, false), &Watch::never());
    let on_disk = plan(&graph, corners, None).count(20_000, never, |_| {});
    assert_eq!(on_disk.unwrap(), 3_266_598_486_981_642);
    assert_eq!(plan(&complete(40, false), What::Cycles, None).count(20_000, never, |_| {}), None);
    assert_eq!(plan(&graph, corners, None).count(MEMORY, &Watch::new(&|| true), |_| {}), None);
    assert!(Sweep::plan(&complete(70, false), What::Cycles, None, never).is_none());
}
