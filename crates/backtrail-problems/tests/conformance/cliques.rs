use std::sync::Arc;

use backtrail_problems::Format;
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::cliques::{Largest, Maximal, MaximalPrinter, textbook};
use backtrail_problems::graph::print::{Shape, Writer};

use crate::harness::{conforms, prints_alike};

/// Three groups of three, with every edge between groups, and a vertex on its own.
fn three_groups() -> Graph {
    let pairs = (0..9).flat_map(|b| (0..b).map(move |a| (a, b)));
    Graph::numbered(10, pairs.filter(|(a, b)| a % 3 != b % 3), false)
}

#[test]
fn the_searches_conform() {
    for (graph, count) in [(three_groups(), 28), (Graph::numbered(0, [], false), 0)] {
        assert_eq!(conforms(&Maximal::new(&graph)), count);
        assert_eq!(conforms(&Largest::new(&graph)), count.min(1));
        assert_eq!(conforms(&textbook::Cliques::new(Arc::new(graph))), count);
    }
}

#[test]
fn cliques_are_printed_alike() {
    let graph = Arc::new(three_groups());
    for format in [Format::Text, Format::Json, Format::Dot] {
        let printer = MaximalPrinter::new(Writer::new(&graph, Shape::Clique, format));
        prints_alike(&Maximal::new(&graph), &printer);
    }
}
