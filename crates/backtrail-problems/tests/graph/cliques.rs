use std::sync::Arc;

use backtrail::{Objective, Output, Search, Watch};
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::cliques::{
    Largest, Maximal, MaximalPrinter, largest_within, textbook,
};
use backtrail_problems::graph::print::{Shape, Writer};
use backtrail_problems::{Format, Simd};

use crate::random_graph;

fn is_clique(graph: &Graph, vertices: &[u32]) -> bool {
    let are_joined = |a, b| graph.has_edge(a, b) || graph.has_edge(b, a);
    vertices.iter().all(|&a| vertices.iter().all(|&b| a == b || are_joined(a, b)))
}

/// The maximal cliques, from every subset of the vertices.
fn brute_force(graph: &Graph) -> Vec<Vec<u32>> {
    let members = |set: usize| Vec::from_iter(backtrail::Bits(set as u64));
    let cliques: Vec<_> =
        (0..1 << graph.len()).map(|set| is_clique(graph, &members(set))).collect();
    let grows =
        |set: usize| (0..graph.len()).any(|it| set >> it & 1 == 0 && cliques[set | 1 << it]);
    sorted((1..cliques.len()).filter(|&set| cliques[set] && !grows(set)).map(members))
}

fn sorted(cliques: impl Iterator<Item = Vec<u32>>) -> Vec<Vec<u32>> {
    let mut cliques: Vec<_> = cliques.collect();
    cliques.iter_mut().for_each(|clique| clique.sort_unstable());
    cliques.sort();
    cliques
}

fn graph_where(len: u32, mut are_joined: impl FnMut(u32, u32) -> bool) -> Graph {
    let pairs = (0..len).flat_map(|b| (0..b).map(move |a| (a, b)));
    Graph::numbered(len, pairs.filter(|&(a, b)| are_joined(a, b)), false)
}

fn largest(graph: &Graph) -> Vec<u32> {
    let clique = Search::new(Largest::new(graph)).best().answer().unwrap().unwrap_or_default();
    assert!(is_clique(graph, &clique) && clique.is_sorted_by(|a, b| a < b));
    clique
}

#[test]
fn every_answer_matches_brute_force() {
    for seed in 0..300 {
        let graph = Arc::new(random_graph(seed, 10, seed % 3 == 0));
        let expected = brute_force(&graph);
        assert_eq!(sorted(Search::new(Maximal::new(&graph)).solutions()), expected);
        let count = Search::new(Maximal::new(&graph)).count().answer().unwrap();
        assert_eq!(count, expected.len() as u64);

        let size = expected.iter().map(Vec::len).max().unwrap_or(0);
        assert_eq!(largest(&graph).len(), size);
        assert!(Largest::new(&graph).bound().unwrap().0 >= size);

        let textbook = textbook::Cliques::new(graph);
        assert_eq!(sorted(Search::new(textbook.clone()).solutions()), expected);
        assert_eq!(Search::new(textbook).best().answer().unwrap().unwrap_or_default().len(), size);
    }
}

#[test]
fn hubs_with_several_words_of_neighbours_match_the_textbook() {
    let mut rng = fastrand::Rng::with_seed(1);
    let graph = Arc::new(graph_where(200, |a, _| rng.f64() < if a < 5 { 0.8 } else { 0.04 }));
    let expected = sorted(Search::new(textbook::Cliques::new(graph.clone())).solutions());
    assert_eq!(sorted(Search::new(Maximal::new(&graph)).solutions()), expected);
    for simd in Simd::available() {
        let search = Search::new(Maximal::new(&graph).with_simd(simd));
        assert_eq!(search.count().answer().unwrap(), expected.len() as u64);
    }
}

#[test]
fn the_kernel_prints_the_cliques_of_a_wide_graph_in_the_order_of_the_tree() {
    // A clique of 140 with six disjoint triangles taken out has 3⁶ maximal cliques.
    let graph = graph_where(140, |a, b| {
        a >= 18 * 7 || b >= 18 * 7 || a % 7 + b % 7 > 0 || a / 21 != b / 21
    });
    let mut writer = Writer::new(&Arc::new(graph.clone()), Shape::Clique, Format::JsonLines);
    let mut expected = Vec::new();
    Search::new(Maximal::new(&graph)).solutions().for_each(|it| writer.write(&it, &mut expected));
    for simd in Simd::available() {
        let (mut text, search) = (Vec::new(), Search::new(Maximal::new(&graph).with_simd(simd)));
        let written = search.write(MaximalPrinter::new(writer.clone()), Output::stream(&mut text));
        assert_eq!(written.answer(), Ok(729));
        assert!(text == expected);
    }
    assert_eq!(largest(&graph).len(), 128);
}

#[test]
fn hamming_and_johnson_graphs_have_their_published_clique_numbers() {
    let hamming = |bits: u32, apart| graph_where(1 << bits, |a, b| (a ^ b).count_ones() >= apart);
    assert_eq!(largest(&hamming(6, 2)).len(), 32);
    assert_eq!(largest(&hamming(6, 4)).len(), 4);
    let words: Vec<u32> = (0..256).filter(|word: &u32| word.count_ones() == 4).collect();
    let johnson = graph_where(70, |a, b| (words[a as usize] ^ words[b as usize]).count_ones() >= 4);
    assert_eq!(largest(&johnson).len(), 14);
}

#[test]
fn a_long_path_with_a_hub_has_a_clique_for_each_step() {
    let len = 30_000;
    let edges = (1..len).flat_map(|vertex| [(0, vertex), (vertex - 1, vertex)]);
    let fan = Graph::numbered(len, edges, false);
    assert_eq!(Search::new(Maximal::new(&fan)).count().answer().unwrap(), u64::from(len - 2));
    assert_eq!(largest(&fan).len(), 3);
}

#[test]
fn a_clique_is_called_largest_only_if_the_work_sufficed() {
    let mut rng = fastrand::Rng::with_seed(2);
    let graph = graph_where(80, |_, _| rng.f64() < 0.7);
    let size = largest(&graph).len();
    let results =
        [0, 1 << 12, 1 << 16, 1 << 30].map(|work| largest_within(&graph, work, &Watch::never()));
    for (clique, is_largest) in &results {
        assert!(is_clique(&graph, clique) && (!is_largest || clique.len() == size));
    }
    assert!(!results[0].1 && results[3].1);
}
