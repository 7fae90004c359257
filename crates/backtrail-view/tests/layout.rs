//! Where the vertices of a graph are placed.

use backtrail_view::{MAX_VERTICES, network};

fn places(len: usize, edges: &[(usize, usize)]) -> Option<Vec<(u32, u32)>> {
    let network = network(&vec!["v"; len], edges.to_vec(), false)?;
    Some(network.vertices.into_iter().map(|(_, place)| place).collect())
}

#[test]
fn a_grid_stands_upright_with_its_first_vertex_at_the_top_left() {
    let across = (0..24).filter(|at| at % 6 < 5).map(|at| (at, at + 1));
    let edges: Vec<_> = across.chain((0..18).map(|at| (at, at + 6))).collect();
    let places = places(24, &edges).unwrap();
    for (from, to) in edges {
        let ((x0, y0), (x1, y1)) = (places[from], places[to]);
        let (along, aside) = match to - from {
            1 => (x1.saturating_sub(x0), y0.abs_diff(y1)),
            _ => (y1.saturating_sub(y0), x0.abs_diff(x1)),
        };
        assert!(along > 60 && aside < 10, "from {from} to {to}");
    }
}

#[test]
fn no_two_vertices_overlap_and_each_run_agrees() {
    let mut rng = fastrand::Rng::with_seed(7);
    for (len, edges) in [(1, 1), (2, 0), (3, 9), (12, 200), (30, 15), (30, 60), (40, 40)] {
        let edges: Vec<_> = (0..edges).map(|_| (rng.usize(..len), rng.usize(..len))).collect();
        let found = places(len, &edges).unwrap();
        assert_eq!(places(len, &edges).unwrap(), found);
        for (at, &(x0, y0)) in found.iter().enumerate() {
            for &(x1, y1) in &found[..at] {
                assert!(x0.abs_diff(x1).pow(2) + y0.abs_diff(y1).pow(2) > 36 * 36, "{edges:?}");
            }
        }
    }
}

#[test]
fn a_graph_past_the_limit_has_no_layout() {
    assert!(places(MAX_VERTICES, &[]).is_some());
    assert!(places(MAX_VERTICES + 1, &[]).is_none());
}
