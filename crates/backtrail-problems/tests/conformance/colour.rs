use std::sync::Arc;

use backtrail_problems::graph::Graph;
use backtrail_problems::graph::colour::{Dsatur, textbook};

use crate::harness::conforms;

#[test]
fn the_trees_of_colourings_conform() {
    // A pentagon with a tail, and a vertex apart.
    let graph = Graph::numbered(7, [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0), (2, 5)], false);
    assert_eq!(conforms(&Dsatur::listing(&graph, 3)), 180);
    assert_eq!(conforms(&Dsatur::counting(&graph, 3)), 180);
    assert_eq!(conforms(&Dsatur::unlabelled(&graph, 3)), 30);
    assert_eq!(conforms(&Dsatur::listing(&graph, 2)), 0);
    backtrail::check_objective(Dsatur::fewest(&graph)).unwrap();
    assert_eq!(conforms(&textbook::Colourings::new(Arc::new(graph), 3)), 180);
}
