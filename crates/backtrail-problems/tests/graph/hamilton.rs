//! Hamiltonian cycles and paths.

use std::sync::Arc;

use backtrail::{Search, Watch};
use backtrail_problems::graph::Graph;
use backtrail_problems::graph::hamilton::{self, Ends, Listing, textbook};

use crate::random_graph;

const ANY_PATH: Ends = Ends::Path { from: None, to: None };

/// Every order of the vertices that is a solution, in its one standard form.
fn brute_force(graph: &Graph, ends: Ends) -> Vec<Vec<u32>> {
    let mut routes: Vec<_> = (0..graph.len() as u32).map(|vertex| vec![vertex]).collect();
    for _ in 1..graph.len() {
        let longer = |route: &Vec<u32>| -> Vec<_> {
            let next = graph.neighbours(route[route.len() - 1]).iter();
            next.filter(|it| !route.contains(it)).map(|&it| [&route[..], &[it]].concat()).collect()
        };
        routes = routes.iter().flat_map(longer).collect();
    }
    routes.retain(|route| {
        let (first, last) = (route[0], route[route.len() - 1]);
        let has_one_form = graph.is_directed() || route.len() == 1;
        match ends {
            Ends::Cycle => {
                first == 0 && graph.weight(last, 0).is_some() && (has_one_form || route[1] < last)
            }
            ANY_PATH => has_one_form || first < last,
            Ends::Path { from, to } => {
                from.is_none_or(|it| it == first) && to.is_none_or(|it| it == last)
            }
        }
    });
    routes
}

fn listing(graph: &Graph, ends: Ends) -> Listing {
    Listing::new(graph, ends, &Watch::never()).unwrap()
}

fn find(graph: &Graph, ends: Ends) -> Option<Vec<u32>> {
    hamilton::find(graph, ends, &Watch::never()).unwrap()
}

fn shuffled(len: u32, edges: impl IntoIterator<Item = (u32, u32)>, is_directed: bool) -> Graph {
    let mut names: Vec<_> = (0..len).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut names);
    let renamed = |(from, to): (u32, u32)| (names[from as usize], names[to as usize]);
    Graph::numbered(len, edges.into_iter().map(renamed), is_directed)
}

fn petersen(n: u32, k: u32) -> Graph {
    let edges = (0..n).flat_map(|i| [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + k) % n)]);
    shuffled(2 * n, edges, false)
}

fn flower_snark(n: u32) -> Graph {
    let spokes = (0..n).flat_map(|i| [(i, n + i), (i, 2 * n + i), (i, 3 * n + i)]);
    let inner = (0..n).map(|i| (n + i, n + (i + 1) % n));
    let outer = (0..2 * n).map(|i| (2 * n + i, 2 * n + (i + 1) % (2 * n)));
    shuffled(4 * n, spokes.chain(inner).chain(outer), false)
}

/// The squares of a board, joined by a piece that moves so many along one axis and the other.
fn board(side: u32, moves: [u32; 2]) -> Graph {
    let pairs = (0..side * side).flat_map(|from| (0..from).map(move |to| (from, to)));
    let is_move = |&(from, to): &(u32, u32)| {
        let [rows, columns] =
            [(from / side).abs_diff(to / side), (from % side).abs_diff(to % side)];
        [rows.min(columns), rows.max(columns)] == moves
    };
    shuffled(side * side, pairs.filter(is_move), false)
}

fn hypercube(bits: u32) -> Graph {
    let edges = (0..1 << bits).flat_map(|it| (0..bits).map(move |bit| (it, it ^ 1 << bit)));
    shuffled(1 << bits, edges, false)
}

/// A ring, and random chords of which no two meet.
fn ring_with_chords(len: u32, is_directed: bool) -> Graph {
    let mut ends: Vec<_> = (0..len).collect();
    fastrand::Rng::with_seed(2).shuffle(&mut ends);
    let chords = ends.chunks(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]);
    shuffled(len, (0..len).map(|it| (it, (it + 1) % len)).chain(chords), is_directed)
}

#[test]
fn every_method_agrees_with_brute_force() {
    for seed in 0..600 {
        let graph = Arc::new(random_graph(seed, 7, seed % 2 == 0));
        let mut rng = fastrand::Rng::with_seed(seed);
        let [from, to] = [(); 2].map(|()| rng.choice(0..graph.len() as u32));
        let paths = [(from, to), (from, None), (None, to), (None, None)];
        for ends in paths.map(|(from, to)| Ends::Path { from, to }).into_iter().chain([Ends::Cycle])
        {
            let expected = brute_force(&graph, ends);
            let mut listed: Vec<_> = Search::new(listing(&graph, ends)).solutions().collect();
            assert_eq!(find(&graph, ends).as_ref(), listed.first(), "seed {seed}, {ends:?}");
            listed.sort();
            assert_eq!(listed, expected, "seed {seed}, {ends:?}");
            let plain = Search::new(textbook::Hamiltonian::new(graph.clone(), ends));
            assert_eq!(plain.solutions().collect::<Vec<_>>(), expected, "seed {seed}, {ends:?}");
        }
    }
}

#[test]
fn a_sparse_graph_is_refuted_only_if_it_has_no_solution() {
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let len = rng.u32(10..15);
        let edges: Vec<_> = (0..2 * len).map(|it| (it / 2, rng.u32(..len))).collect();
        let graph = Arc::new(Graph::numbered(len, edges, false));
        let plain = Search::new(textbook::Hamiltonian::new(graph.clone(), Ends::Cycle));
        assert_eq!(find(&graph, Ends::Cycle).is_some(), plain.first().answer().unwrap().is_some());
    }
}

#[test]
fn counts_are_the_published_ones() {
    let count = |graph, ends| Search::new(listing(&graph, ends)).count().answer().unwrap();
    assert_eq!(count(petersen(10, 2), Ends::Cycle), 30);
    assert_eq!(count(petersen(5, 2), ANY_PATH), 120);
    assert_eq!(count(hypercube(4), Ends::Cycle), 1344);
    assert_eq!(count(board(6, [0, 1]), Ends::Cycle), 1072);
    assert_eq!(count(board(6, [1, 2]), Ends::Cycle), 9862);
    assert_eq!(count(board(5, [1, 2]), ANY_PATH), 864);
}

#[test]
fn a_generalised_petersen_graph_has_a_cycle_unless_its_ring_is_5_modulo_6() {
    for n in 5..60 {
        assert_eq!(find(&petersen(n, 2), Ends::Cycle).is_some(), n % 6 != 5, "{n}");
    }
}

#[test]
fn flower_snarks_have_paths_and_no_cycle() {
    for graph in [5, 7, 25].map(flower_snark) {
        assert_eq!(find(&graph, Ends::Cycle), None);
        assert!(find(&graph, ANY_PATH).is_some());
    }
}

#[test]
fn the_listing_of_a_large_graph_goes_straight_to_a_solution() {
    let rings = [false, true].map(|is_directed| ring_with_chords(2000, is_directed));
    for graph in [board(30, [0, 1]), board(30, [1, 2]), hypercube(10)].into_iter().chain(rings) {
        for ends in [Ends::Cycle, ANY_PATH] {
            let search = Search::new(listing(&graph, ends)).max_nodes(graph.len() as u64 + 3);
            assert!(ends.is_met_by(&graph, &search.first().answer().unwrap().unwrap()));
        }
    }
}

#[test]
fn a_simple_reason_is_named() {
    let names = |edges: &[(u32, u32)], is_directed, ends, reason: &str| {
        let len = edges.iter().map(|&(from, to)| from.max(to) + 1).max().unwrap();
        let graph = Graph::numbered(len, edges.iter().copied(), is_directed);
        let obstacle = hamilton::obstacle(&graph, ends).unwrap();
        assert!(obstacle.contains(reason), "{obstacle}");
    };
    let bow_tie = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 2)];
    let two_by_three = [(0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4)];
    names(&[(0, 1), (2, 3)], false, ANY_PATH, "not connected");
    names(&bow_tie[..4], false, Ends::Cycle, "\"3\" has only one neighbour");
    names(&bow_tie, false, Ends::Cycle, "removing vertex \"2\"");
    names(&bow_tie, false, Ends::Path { from: Some(0), to: Some(1) }, "two dead ends");
    names(&[(0, 1), (0, 2), (0, 3)], false, ANY_PATH, "three dead ends");
    names(&two_by_three, false, Ends::Cycle, "sides of 3 and 2");
    names(&two_by_three, false, Ends::Path { from: Some(0), to: None }, "smaller side");
    names(&[&two_by_three[..], &[(0, 1)]].concat(), false, Ends::Cycle, "3 separate parts");
    names(&[(0, 1), (1, 2), (0, 2)], true, Ends::Cycle, "not strongly connected");
    names(&[(0, 1), (0, 2)], true, ANY_PATH, "or back");
}

#[test]
fn a_stop_is_not_taken_for_an_answer() {
    let (graph, stop) = (flower_snark(25), Watch::new(&|| true));
    assert_eq!(hamilton::find(&graph, Ends::Cycle, &stop), None);
    assert!(Listing::new(&graph, Ends::Cycle, &stop).is_none());
}

/// Checkpoints depend on it, so a change here needs a new `Listing::VERSION`.
#[test]
fn the_guide_is_that_of_this_version() {
    let checksum = |graph: Graph| {
        let bytes: Vec<_> =
            find(&graph, ANY_PATH).unwrap().iter().flat_map(|it| it.to_le_bytes()).collect();
        crc32fast::hash(&bytes)
    };
    let graphs = [petersen(63, 2), ring_with_chords(200, true), board(12, [1, 2])];
    assert_eq!((Listing::VERSION, graphs.map(checksum)), (1, [1045847654, 3520352705, 2551955851]));
}
