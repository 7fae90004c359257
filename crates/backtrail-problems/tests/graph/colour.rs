use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;

use backtrail::{Count, Search, Watch};
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::colour::{self, Dsatur, Solver, State, textbook};

use crate::random_graph;

fn is_proper(graph: &Graph, colours: &[u32]) -> bool {
    colours.len() == graph.len()
        && graph.edges().all(|(from, to)| colours[from as usize] != colours[to as usize])
}

/// Tries every assignment.
fn brute_force(graph: &Graph, k: u32) -> BTreeSet<Vec<u32>> {
    let len = graph.len() as u32;
    let digits = |number| (0..len).map(|place| number / k.pow(place) % k).collect::<Vec<_>>();
    (0..k.pow(len)).map(digits).filter(|colours| is_proper(graph, colours)).collect()
}

fn fewest(graph: &Graph) -> u32 {
    let state = Solver::fewest(graph).solve(&Watch::never());
    assert!(state.is_finished && is_proper(graph, &state.colours));
    assert_eq!(state.lower_bound, state.upper_bound());
    state.lower_bound
}

fn count(graph: &Graph, k: u32) -> Count {
    colour::count(graph, k, 1 << 28, &Watch::never(), |_| ()).unwrap()
}

fn with_edges(len: u32, mut has_edge: impl FnMut(u32, u32) -> bool) -> Graph {
    let pairs = (0..len).flat_map(|to| (0..to).map(move |from| (from, to)));
    Graph::numbered(len, pairs.filter(|&(from, to)| has_edge(from, to)), false)
}

fn with_density(seed: u64, len: u32, density: f64) -> Graph {
    let mut rng = fastrand::Rng::with_seed(seed);
    with_edges(len, |_, _| rng.f64() < density)
}

fn queens(side: u32) -> Graph {
    with_edges(side * side, |one, other| {
        let (down, across) =
            ((one / side).abs_diff(other / side), (one % side).abs_diff(other % side));
        down == 0 || across == 0 || down == across
    })
}

fn grid(side: u32) -> Graph {
    with_edges(side * side, |from, to| to - from == side || (to - from == 1 && to % side > 0))
}

fn shuffled(graph: &Graph, seed: u64) -> Graph {
    let mut numbers: Vec<u32> = (0..graph.len() as u32).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut numbers);
    let edges = graph.edges().map(|(from, to)| (numbers[from as usize], numbers[to as usize]));
    Graph::numbered(graph.len() as u32, edges, false)
}

fn mycielskian(graph: &Graph) -> Graph {
    let len = graph.len() as u32;
    let edges = graph.edges().flat_map(|(a, b)| [(a, b), (a + len, b), (a, b + len)]);
    Graph::numbered(2 * len + 1, edges.chain((len..2 * len).map(|it| (it, 2 * len))), false)
}

#[test]
fn listings_and_counts_agree_with_brute_force() {
    for seed in 0..150 {
        let (graph, k) = (Arc::new(random_graph(seed, 6, seed % 2 == 0)), seed as u32 % 5);
        let all = brute_force(&graph, k);
        let listed: Vec<_> = Search::new(Dsatur::listing(&graph, k)).solutions().collect();
        assert_eq!((listed.len(), &listed.into_iter().collect()), (all.len(), &all));
        let plain = Search::new(textbook::Colourings::new(graph.clone(), k)).solutions();
        assert_eq!(plain.collect::<BTreeSet<_>>(), all);
        assert_eq!(count(&graph, k), all.len() as u64);
        let counted = Search::new(Dsatur::counting(&graph, k)).count().answer().unwrap();
        assert_eq!(counted, all.len() as u64);
        assert_eq!(fewest(&graph) <= k, !all.is_empty());
    }
}

#[test]
fn counts_of_larger_graphs_agree_with_the_tree() {
    for seed in 0..24 {
        let graph = with_density(seed, 14 + seed as u32, 0.45 + seed as f64 / 60.0);
        let k = fewest(&graph);
        let classes = Search::new(Dsatur::unlabelled(&graph, k)).count().answer().unwrap();
        let expected = classes * (1..=u64::from(k)).map(Count::from).product();
        assert_eq!(count(&graph, k), expected);
        assert_eq!(Search::new(Dsatur::counting(&graph, k)).count().answer().unwrap(), expected);
    }
}

#[test]
fn counts_match_published_values() {
    assert_eq!(count(&shuffled(&grid(4), 1), 3), 7812);
    assert_eq!(count(&shuffled(&grid(6), 1), 3), 101_596_896);
    assert_eq!(count(&queens(5), 5), 240);

    let power = |base: u64, exponent| (0..exponent).map(|_| Count::from(base)).product::<Count>();
    let cycle = Graph::numbered(200, (0..200).map(|it| (it, (it + 1) % 200)), false);
    assert_eq!(count(&cycle, 1000), power(999, 200) + 999.into());
    let tree = Graph::numbered(500, (1..500).map(|it| (it, it / 3)), false);
    assert_eq!(count(&tree, 1000), power(999, 499) * 1000.into());
    assert_eq!(count(&with_edges(60, |from, to| from < 30 && to >= 30), 3), (6 << 30) - 6);
}

#[test]
fn the_fewest_colours_agree_with_the_tree() {
    for seed in 0..150 {
        let graph = random_graph(seed, 34, seed % 5 == 0);
        let best = Search::new(Dsatur::fewest(&graph)).best().answer().unwrap().unwrap();
        let k = fewest(&graph);
        assert!(is_proper(&graph, &best));
        assert_eq!(best.iter().collect::<BTreeSet<_>>().len(), k as usize);

        let enough = Solver::at_most(&graph, k).solve(&Watch::never());
        assert!(enough.upper_bound() == k && is_proper(&graph, &enough.colours));
        if let Some(fewer) = k.checked_sub(1) {
            assert_eq!(Solver::at_most(&graph, fewer).solve(&Watch::never()).lower_bound, k);
        }
    }
}

#[test]
fn queens_graphs_need_their_published_colours() {
    assert_eq!([4, 5, 6, 7, 8].map(|side| fewest(&shuffled(&queens(side), 1))), [5, 5, 7, 7, 9]);
}

#[test]
fn each_mycielskian_needs_one_more_colour() {
    let mut graph = with_edges(2, |_, _| true);
    for colours in 3..=9 {
        graph = shuffled(&mycielskian(&graph), colours.into());
        assert_eq!(fewest(&graph), colours);
    }
    for seed in 0..30 {
        let graph = random_graph(seed, 12, false);
        assert_eq!(fewest(&shuffled(&mycielskian(&graph), seed)), fewest(&graph) + 1);
    }
}

#[test]
fn a_stopped_search_has_true_bounds_and_resumes() {
    let graph = with_density(3, 58, 0.5);
    let (k, mut saved, mut stages) = (fewest(&graph), None::<String>, 0);
    loop {
        let (solver, looks) = (Solver::fewest(&graph), Cell::new(0));
        let earlier = saved.map(|text| serde_json::from_str::<State>(&text).unwrap());
        let solver = earlier.into_iter().fold(solver, Solver::resume);
        let state = solver.solve(&Watch::new(&|| looks.replace(looks.get() + 1) > 8));
        assert!(is_proper(&graph, &state.colours));
        assert!((state.lower_bound..=state.upper_bound()).contains(&k));
        if state.is_finished {
            assert_eq!((state.lower_bound, state.upper_bound()), (k, k));
            break;
        }
        (saved, stages) = (Some(serde_json::to_string(&state).unwrap()), stages + 1);
    }
    assert!(stages > 1);
}

#[test]
fn a_long_odd_cycle_needs_three_colours() {
    let len = 100_001;
    let cycle = Graph::numbered(len, (0..len).map(|it| (it, (it + 1) % len)), false);
    assert_eq!((fewest(&cycle), count(&cycle, 2)), (3, 0.into()));
}
