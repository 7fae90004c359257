//! One method settles most small graphs before the others get a turn, so here each runs alone.

use backtrail::{Search, Watch};

use super::adjacency::Adjacency;
use super::clauses::Clauses;
use super::exhaustive::{Exhaustive, Step};
use super::saturation::greedy;
use super::sweep::Sweep;
use super::tabu::Tabu;
use super::{Dsatur, bounds, colours_in};
use crate::graph::Graph;

/// Random connected graphs, each with the fewest colours as the plain tree finds them.
fn graphs() -> impl Iterator<Item = (Graph, Adjacency, u32)> {
    (0..200).map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let (len, density) = (random.u32(2..=11), random.f64());
        let pairs = (0..len).flat_map(|to| (0..to).map(move |from| (from, to)));
        let edges = pairs.filter(|&(from, to)| from == to / 2 || random.f64() < density);
        let graph = Graph::numbered(len, edges, false);
        let fits =
            |&k: &u32| Search::new(Dsatur::unlabelled(&graph, k)).first().partial().is_some();
        let (adjacency, fewest) = (Adjacency::new(&graph), (2..=len).find(fits).unwrap());
        (graph, adjacency, fewest)
    })
}

fn is_proper(graph: &Graph, k: u32, colours: &[u32]) -> bool {
    colours_in(colours) <= k
        && graph.edges().all(|(a, b)| colours[a as usize] != colours[b as usize])
}

#[test]
fn no_bound_is_above_the_fewest_colours() {
    for (_, graph, fewest) in graphs() {
        assert!(bounds::mycielski(&graph) <= fewest);
        assert!(bounds::at_a_glance(&graph, colours_in(&greedy(&graph))) <= fewest);
    }
}

#[test]
fn the_clauses_hold_just_where_there_is_a_colouring() {
    for (graph, adjacency, fewest) in graphs() {
        let clique = bounds::greedy_clique(&adjacency, fewest);
        for (k, fixed) in [(fewest, 1), (fewest, 9), (fewest - 1, 1), (fewest - 1, 9)] {
            let clauses =
                Clauses::new(&adjacency, k, &clique[..clique.len().min(fixed.min(k) as usize)]);
            let outcome = backtrail_cp::Search::new(&clauses.model).solve(&Watch::never()).unwrap();
            let is_valid = outcome.solution.map(|it| is_proper(&graph, k, &clauses.colours(&it)));
            assert_eq!(is_valid, (k == fewest).then_some(true));
        }
    }
}

#[test]
fn tabu_search_colours_a_small_graph() {
    for (graph, adjacency, k) in graphs() {
        let mut tabu = Tabu::new(&adjacency, k, &vec![0; graph.len()], 0);
        assert!(tabu.run(&adjacency, 1_000_000, &Watch::never()));
        assert!(is_proper(&graph, k, &tabu.colours));
    }
}

#[test]
fn a_search_that_is_replayed_at_each_pause_sees_what_the_sweep_counts() {
    for (graph, adjacency, k) in graphs() {
        let new = || Exhaustive::new(&adjacency, k, &bounds::greedy_clique(&adjacency, k));
        let (mut search, mut seen, mut work) = (new(), 0u64, 1);
        loop {
            match search.run(&mut work, &Watch::never()) {
                Step::Solution => seen += u64::from(is_proper(&graph, k, &search.colours())),
                Step::Exhausted => break,
                Step::Paused => {
                    search.forecast();
                    let path = search.path();
                    (search, work) = (new(), 200);
                    search.replay(&path);
                }
            }
        }
        let mut sweep = Sweep::new(&adjacency, k);
        adjacency.vertices().for_each(|_| sweep.advance(usize::MAX, &Watch::never()).unwrap());
        assert_eq!(sweep.total(), (seen * (1..=u64::from(k)).product::<u64>()).into());
    }
}
