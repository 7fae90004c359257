//! Graph problems, against brute force on small random graphs.

mod cliques;
mod colour;
mod count;
mod hamilton;
mod reading;
mod routes;

use backtrail_problems::graph::Graph;

/// A seeded graph of up to `most` vertices and any density. It may have self-loops.
fn random_graph(seed: u64, most: u32, is_directed: bool) -> Graph {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (len, density) = (rng.u32(0..=most), rng.f64());
    let mut edges = Vec::new();
    for from in 0..len {
        for to in if is_directed { 0 } else { from }..len {
            if rng.f64() < if from == to { 0.05 } else { density } {
                edges.push((from, to));
            }
        }
    }
    Graph::numbered(len, edges, is_directed)
}

#[test]
fn each_edge_is_seen_from_both_ends_in_order() {
    for seed in 0..100 {
        let graph = random_graph(seed, 9, seed % 2 == 0);
        assert_eq!(graph.edges().count(), graph.edge_count());
        for (from, to) in graph.edges() {
            assert!(graph.has_edge(from, to) && graph.predecessors(to).contains(&from));
            assert!(graph.neighbours(from).is_sorted() && graph.predecessors(to).is_sorted());
        }
    }
}

#[test]
fn a_repeated_edge_counts_once() {
    let edges = [(0, 1), (1, 0), (0, 1), (1, 1), (1, 1)];
    assert_eq!(Graph::numbered(2, edges, false).edge_count(), 1);
    assert_eq!(Graph::numbered(2, edges, true).edge_count(), 2);
    assert_eq!(Graph::numbered(2, edges, true).loops().len(), 1);
}
