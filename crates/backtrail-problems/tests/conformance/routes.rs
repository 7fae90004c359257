use std::sync::Arc;

use backtrail::{Search, Watch};
use backtrail_problems::Format;
use backtrail_problems::graph::print::{Shape, Writer};
use backtrail_problems::graph::routes::{Large, Longest, Network, Small, SmallPrinter};
use backtrail_problems::graph::{Graph, cycles, paths};

use crate::harness::{conforms, in_shards, in_stages, prints_alike, scratch};

/// Four vertices that are all joined, a triangle that hangs from one of them, and a self-loop.
fn graph() -> Arc<Graph> {
    let edges = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (5, 3), (5, 5)];
    Graph::numbered(6, edges, false).into()
}

#[test]
fn the_textbook_searches_conform() {
    assert_eq!(conforms(&paths::textbook::Paths::new(graph(), 0, 5, None)), 10);
    assert_eq!(conforms(&cycles::textbook::Cycles::new(graph(), None)), 9);
}

#[test]
fn the_listings_conform_and_print_alike() {
    let graph = graph();
    let networks = [
        (Network::of_paths(&graph, 0, 5, None), 10),
        (Network::of_paths(&graph, 0, 5, Some(3)), 4),
        (Network::of_cycles(&graph, None), 9),
    ];
    for (network, count) in networks.map(|(network, count)| (Arc::new(network), count)) {
        let small = Small::new(network.clone()).unwrap();
        assert_eq!(conforms(&small), count);
        assert_eq!(conforms(&Large::new(network)), count);
        prints_alike(&small, &SmallPrinter::new(Writer::new(&graph, Shape::Path, Format::Json)));
    }
}

#[test]
fn the_longest_cycle_is_the_same_in_stages_and_in_shards() {
    // The bounds cannot see that the Petersen graph has no cycle of 10.
    let edges =
        (0..5).flat_map(|it| [(it, (it + 1) % 5), (it, it + 5), (it + 5, (it + 2) % 5 + 5)]);
    let graph = Graph::numbered(10, edges, false);
    let network = Network::of_cycles(&graph, None).into();
    let longest = Longest::new(&graph, network, 1 << 20, &Watch::never()).unwrap();
    let best = Search::new(longest.clone()).best().answer().unwrap();
    assert_eq!(best.as_ref().map(Vec::len), Some(9));
    assert_eq!(in_stages(&longest, &scratch().path().join("best"), |search| search.best()), best);
    let merged = in_shards(&longest, 3, |search| search.best()).unwrap();
    assert_eq!(merged.solution(longest).unwrap(), best);
}
