use backtrail::Watch;
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::hamilton::{Ends, Listing};

use crate::harness::conforms;

#[test]
fn the_listing_conforms() {
    let pairs = || (0..5).flat_map(|from| (0..5).map(move |to| (from, to)));
    let path = |from, to| Ends::Path { from, to };
    for (is_directed, ends, count) in [
        (false, Ends::Cycle, 12),
        (true, Ends::Cycle, 24),
        (false, path(None, Some(1)), 24),
        (true, path(Some(2), Some(2)), 0),
    ] {
        let graph = Graph::numbered(5, pairs(), is_directed);
        assert_eq!(conforms(&Listing::new(&graph, ends, &Watch::never()).unwrap()), count);
    }
}
