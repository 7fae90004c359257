//! Local search usually finds a largest clique, so these tests go without it.

use backtrail::{Checkpoint, Search, Shard, merge};

use super::*;
use crate::graph::cliques::bitset::Matrix;

fn random_graph(rng: &mut fastrand::Rng, len: u32, density: f64) -> Graph {
    let pairs = (0..len).flat_map(|b| (0..b).map(move |a| (a, b)));
    Graph::numbered(len, pairs.filter(|_| rng.f64() < density), false)
}

/// The size of a largest clique among `candidates`, or `floor` if that is more.
fn clique_number(graph: &Graph, candidates: &[u32], mut floor: usize) -> usize {
    for (at, &vertex) in candidates.iter().enumerate() {
        let earlier = candidates[..at].iter().copied();
        let inner: Vec<_> = earlier.filter(|&other| graph.has_edge(vertex, other)).collect();
        if inner.len() >= floor {
            floor = 1 + clique_number(graph, &inner, floor.saturating_sub(1));
        }
    }
    floor
}

fn assert_is_clique(graph: &Graph, clique: &[u32], size: usize) {
    assert_eq!(clique.len(), size);
    assert!((0..size).all(|b| (0..b).all(|a| graph.has_edge(clique[a], clique[b]))));
}

#[test]
fn the_kernel_is_exact_at_every_width() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..160 {
        let density = 0.4 + 0.45 * rng.f64();
        let graph = random_graph(&mut rng, 32, density);
        let size = clique_number(&graph, &Vec::from_iter(0..32), 0);

        // The vertices are spread over all the words, among others that have no edges.
        let width = decide::WIDTHS[round % decide::WIDTHS.len()];
        let (len, gap) = (64 * width, 2 * width);
        let mut matrix = Matrix::new(len, width);
        for (a, b) in graph.edges() {
            matrix.set(a as usize * gap, b as usize * gap);
            matrix.set(b as usize * gap, a as usize * gap);
        }
        let spread = Subgraph { originals: (0..len).map(|it| (it / gap) as u32).collect(), matrix };
        let simd = Simd::available().nth(round % Simd::available().count()).unwrap();
        let decide = |size| decide(&spread, size, &mut { u64::MAX }, &Watch::never(), simd);
        let Verdict::Found(clique) = decide(size) else { panic!("round {round} lost a clique") };
        assert_is_clique(&graph, &clique, size);
        assert!(matches!(decide(size + 1), Verdict::Refuted));
    }
}

#[test]
fn every_schedule_improves_a_poor_start_to_one_largest_clique() {
    let (mut rng, mut improved) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..12 {
        let graph = random_graph(&mut rng, 50, 0.6);
        let problem = Largest::after_local_search(&graph, 0);
        backtrail::check_objective(problem.clone()).unwrap();
        let search = || Search::new(problem.clone());
        let best = search().best().answer().unwrap();
        let size = clique_number(&graph, &Vec::from_iter(0..50), 0);
        assert_is_clique(&graph, best.as_ref().unwrap(), size);
        improved += usize::from(problem.solution().len() < size);

        assert_eq!(search().threads(3).slice_nodes(2).best().answer().unwrap(), best);
        let without_kernel = Largest { too_many: vec![0; size], ..problem.clone() };
        assert_eq!(Search::new(without_kernel).best().answer().unwrap(), best);

        let folder = tempfile::tempdir().unwrap();
        let file = |number: u64| folder.path().join(number.to_string());
        for number in 1..=3 {
            let shard = || search().shard(Shard::new(number, 3).unwrap()).max_nodes(40);
            let saved = || shard().checkpoint(Checkpoint::new(file(number), "clique", ""));
            while !saved().best().is_complete() {}
        }
        assert_eq!(merge((1..=3).map(file)).unwrap().solution(problem).unwrap(), best);
    }
    assert!(improved > 3);
}
