//! Paths and cycles, against the textbook searches and published counts.

use std::collections::BTreeMap;
use std::sync::Arc;

use backtrail::{Count, Output, Problem, Search, Tally, Watch};
use backtrail_problems::Format;
use backtrail_problems::graph::count::What;
use backtrail_problems::graph::hamilton::Ends;
use backtrail_problems::graph::print::{Shape, Writer};
use backtrail_problems::graph::routes::{
    Counter, Large, Longest, Network, Rival, Small, SmallPrinter,
};
use backtrail_problems::graph::{Builder, Graph, cycles, paths};

const MEMORY: usize = 1 << 24;

/// A question about a graph.
#[derive(Debug)]
struct Case {
    graph: Arc<Graph>,
    what: What,
    max_length: Option<usize>,
}

impl Case {
    fn new(graph: Graph, what: What, max_length: Option<usize>) -> Self {
        Self { graph: graph.into(), what, max_length }
    }

    /// Small and of any density, or larger and sparse. Weights are quarters, so sums are exact.
    fn random(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (len, is_directed) = (rng.u32(1..=14), rng.bool());
        let edges = rng.u32(0..=if is_directed { 16 + len } else { 8 + len });
        let weights =
            [None, Some(1..40), Some(-20..20), Some(-9..1), Some(1..3)][rng.usize(..5)].clone();
        let (mut builder, is_acyclic) = (Builder::default(), rng.u8(..6) == 0);
        (0..len).for_each(|vertex| _ = builder.vertex(&vertex.to_string()));
        for _ in 0..edges {
            let (one, other) = (rng.u32(..len), rng.u32(..len));
            let weight = weights.clone().map(|range| f64::from(rng.i32(range)) / 4.0);
            let (tail, head) =
                if is_acyclic { (one.min(other), one.max(other)) } else { (one, other) };
            builder.edge(tail, head, weight);
        }
        let what =
            if rng.bool() { What::Paths(rng.u32(..len), rng.u32(..len)) } else { What::Cycles };
        Self::new(builder.build(is_directed), what, rng.bool().then(|| rng.usize(..10)))
    }

    fn network(&self) -> Arc<Network> {
        match self.what {
            What::Paths(from, to) => {
                Network::of_paths(&self.graph, from, to, self.max_length).into()
            }
            _ => Network::of_cycles(&self.graph, self.max_length).into(),
        }
    }

    fn is_path(&self) -> bool {
        self.what != What::Cycles
    }

    /// Ascending.
    fn expected(&self) -> Vec<Vec<u32>> {
        let (graph, most) = (self.graph.clone(), self.max_length);
        match self.what {
            What::Paths(from, to) => all(paths::textbook::Paths::new(graph, from, to, most)),
            _ => all(cycles::textbook::Cycles::new(graph, most)),
        }
    }

    /// A route as the textbook gives it.
    fn normal(&self, mut route: Vec<u32>) -> Vec<u32> {
        if !self.is_path() {
            let lowest = (0..route.len()).min_by_key(|&at| route[at]).unwrap();
            route.rotate_left(lowest);
            if !self.graph.is_directed() && route.get(1) > route.last() {
                route[1..].reverse();
            }
        }
        route
    }

    fn weight(&self, route: &[u32]) -> f64 {
        let edges = route.iter().zip(route.iter().cycle().skip(1));
        let edges = edges.take(route.len() - usize::from(self.is_path()));
        edges.map(|(&tail, &head)| self.graph.weight(tail, head).unwrap()).sum()
    }

    fn by_length(&self) -> Tally {
        let Self { graph, what, max_length } = self;
        let (rival, watch) = (Rival::of_network(&self.network(), MEMORY), &Watch::never());
        let counter = Counter {
            graph,
            what: *what,
            max_length: *max_length,
            rival,
            memory: MEMORY,
            threads: 2,
            watch,
        };
        counter.by_length(|_| ()).unwrap()
    }

    fn longest(&self) -> Longest {
        Longest::new(&self.graph, self.network(), MEMORY, &Watch::never()).unwrap()
    }

    fn assert_best(&self, longest: Longest, routes: &[Vec<u32>]) {
        let expected = routes.iter().map(|route| self.weight(route)).max_by(f64::total_cmp);
        assert!(longest.upper_bound() >= expected, "{self:?}");
        let best = Search::new(longest.clone()).best().answer().unwrap();
        assert_eq!(best.as_ref().map(|route| self.weight(route)), expected, "{self:?}");
        assert!(best.clone().is_none_or(|route| routes.contains(&self.normal(route))), "{self:?}");
        assert_eq!(Search::new(longest).threads(3).slice_nodes(5).best().answer().unwrap(), best);
    }
}

fn all<P: Problem>(problem: P) -> Vec<P::Solution> {
    Search::new(problem).solutions().collect()
}

fn grid(side: u32) -> Graph {
    let right = (0..side * side).filter(|it| it % side != 0).map(|it| (it - 1, it));
    Graph::numbered(side * side, right.chain((side..side * side).map(|it| (it - side, it))), false)
}

fn has_no_dead_end<P: Problem>(problem: &mut P) -> bool {
    let mut leads_on = problem.is_solution();
    for choice in problem.choices() {
        if problem.is_valid(choice.clone()) {
            problem.make(choice.clone());
            assert!(has_no_dead_end(problem));
            problem.undo(choice);
            leads_on = true;
        }
    }
    leads_on
}

#[test]
fn each_route_is_listed_once_with_no_dead_end() {
    for case in (0..2000).map(Case::random) {
        let expected = case.expected();
        let (mut small, mut large) =
            (Small::new(case.network()).unwrap(), Large::new(case.network()));
        assert_eq!(has_no_dead_end(&mut small), !expected.is_empty(), "{case:?}");
        assert_eq!(has_no_dead_end(&mut large), !expected.is_empty(), "{case:?}");
        assert_eq!(Search::new(small.clone()).count().answer().unwrap(), expected.len() as u64);
        for routes in [all(small), all(large)] {
            let mut routes = Vec::from_iter(routes.into_iter().map(|route| case.normal(route)));
            routes.sort();
            assert_eq!(routes, expected, "{case:?}");
        }
    }
}

#[test]
fn every_method_counts_the_same_by_length() {
    for case in (0..1000).map(Case::random) {
        let mut expected = BTreeMap::new();
        for route in case.expected() {
            *expected.entry(route.len() - usize::from(case.is_path())).or_default() +=
                Count::from(1);
        }
        let (small, large) = (Small::new(case.network()).unwrap(), Large::new(case.network()));
        assert_eq!(case.by_length(), expected, "{case:?}");
        assert_eq!(Search::new(small).tally(Small::length).answer().unwrap(), expected);
        assert_eq!(Search::new(large).tally(Large::length).answer().unwrap(), expected);
    }
}

#[test]
fn counts_are_the_published_ones() {
    // OEIS A007764, A140517 and A002807.
    let complete = Graph::numbered(12, (0..12).flat_map(|a| (0..a).map(move |b| (a, b))), false);
    let cases = [
        (Case::new(grid(5), What::Paths(0, 24), None), 8512),
        (Case::new(grid(5), What::Cycles, None), 9349),
        (Case::new(complete, What::Cycles, None), 59_740_609),
    ];
    for (case, count) in cases {
        assert_eq!(case.by_length().into_values().sum::<Count>(), count);
    }
}

#[test]
fn blocks_that_fill_both_words_are_listed_alike() {
    for len in [64, 65, 127, 128] {
        let chords = [(3, 40), (20, len - 2), (50, len - 9), (10, 61)];
        let graph =
            Graph::numbered(len, (0..len).map(|it| (it, (it + 1) % len)).chain(chords), false);
        let case = Case::new(graph, What::Cycles, None);
        let routes = all(Small::new(case.network()).unwrap());
        let mut routes = Vec::from_iter(routes.into_iter().map(|route| case.normal(route)));
        routes.sort();
        assert_eq!(routes, case.expected());
    }
}

#[test]
fn the_printer_writes_what_the_plain_writer_does() {
    let grids = [What::Paths(0, 24), What::Cycles].map(|what| Case::new(grid(5), what, None));
    for case in (0..100).map(Case::random).chain(grids) {
        let (small, mut texts) = (Small::new(case.network()).unwrap(), [Vec::new(), Vec::new()]);
        let writer = Writer::new(&case.graph, Shape::Path, Format::JsonLines);
        let [plain, fast] = &mut texts;
        Search::new(small.clone()).write(writer.clone(), Output::stream(plain)).answer().unwrap();
        Search::new(small).write(SmallPrinter::new(writer), Output::stream(fast)).answer().unwrap();
        assert!(texts[0] == texts[1], "{case:?}");
    }
}

#[test]
fn the_best_is_the_heaviest_on_any_number_of_threads() {
    for case in (0..1500).map(Case::random) {
        case.assert_best(case.longest(), &case.expected());
    }
}

#[test]
fn the_search_finds_the_heaviest_where_planning_is_cut_short() {
    for case in (0..3000).map(Case::random) {
        let polls = std::cell::Cell::new(0);
        let after_the_first = || polls.replace(1) == 1;
        let longest =
            Longest::new(&case.graph, case.network(), MEMORY, &Watch::new(&after_the_first));
        longest.into_iter().for_each(|longest| case.assert_best(longest, &case.expected()));
    }
}

#[test]
fn the_heaviest_hamiltonian_route_is_found_with_any_ends() {
    for seed in 0..1500 {
        let mut case = Case { max_length: None, ..Case::random(seed) };
        let (len, mut routes) = (case.graph.len() as u32, Vec::new());
        let ends = if let What::Paths(from, to) = case.what {
            let (from, to) = ((seed % 2 == 0).then_some(from), (seed % 4 < 2).then_some(to));
            let either = |end: Option<u32>| end.map_or(0..len, |end| end..end + 1);
            for (from, to) in either(from).flat_map(|from| either(to).map(move |to| (from, to))) {
                case.what = What::Paths(from, to);
                routes.extend(case.expected());
            }
            Ends::Path { from, to }
        } else {
            routes = case.expected();
            Ends::Cycle
        };
        routes.retain(|route| route.len() == len as usize);
        if let Some(route) = routes.first() {
            let is_cut_short = || seed % 3 > 0;
            let longest =
                Longest::hamiltonian(&case.graph, ends, route, MEMORY, &Watch::new(&is_cut_short));
            case.assert_best(longest.unwrap(), &routes);
        }
    }
}

#[test]
fn parity_proves_the_longest_path_of_a_grid() {
    let longest = Case::new(grid(10), What::Paths(0, 99), None).longest();
    assert_eq!(longest.upper_bound(), Some(98.0));
    assert_eq!(Search::new(longest).max_nodes(2000).best().answer().unwrap().unwrap().len(), 99);
}

#[test]
fn a_long_ring_is_walked_once() {
    let len = 50_000;
    let ring =
        |is_directed| Graph::numbered(len, (0..len).map(|it| (it, (it + 7919) % len)), is_directed);
    for is_directed in [false, true] {
        let case = Case::new(ring(is_directed), What::Cycles, None);
        assert_eq!(Vec::from_iter(all(Large::new(case.network())).iter().map(Vec::len)), [50_000]);
        assert_eq!(Search::new(case.longest()).best().answer().unwrap().unwrap().len(), 50_000);
    }
}
