"""Every answer about a graph agrees with networkx, on small random graphs."""

import itertools
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import backtrail
import networkx as nx
import pytest

seeds = pytest.mark.parametrize("seed", range(30))
directions = pytest.mark.parametrize("directed", [False, True])


def random_graph(seed, directed=False, loops=False):
    """From no edges to nearly all, with vertices that would be confused as text."""
    rng = random.Random(seed)
    nodes = rng.sample([1, "1", (0, 1), "(0, 1)", 2.5, "", frozenset()], 1 + seed % 7)
    graph = nx.empty_graph(nodes, nx.DiGraph if directed else nx.Graph)
    density = rng.choice([0.15, 0.3, 0.5, 0.7])
    for source, target in itertools.product(nodes, repeat=2):
        if (loops or source != target) and rng.random() < density:
            graph.add_edge(source, target, **({"weight": rng.randint(-2, 9)} if seed % 2 else {}))
    return graph


def edges_of(graph, vertices, cyclic):
    pairs = nx.utils.pairwise(vertices, cyclic=cyclic)
    return frozenset(pairs if graph.is_directed() else map(frozenset, pairs))


def check_routes(graph, search, expected, cyclic):
    def length(vertices):
        return len(vertices) - (not cyclic)

    def weight(vertices):
        pairs = nx.utils.pairwise(vertices, cyclic=cyclic)
        return sum(graph.edges[pair].get("weight", 1) for pair in pairs)

    def key(vertices):
        return edges_of(graph, vertices, cyclic)

    assert Counter(map(key, search)) == Counter(map(key, expected))
    assert search.count() == len(expected)
    assert search.count_by_length() == Counter(map(length, expected))
    found = [search.first(), search.any(), search.best()]
    if expected:
        assert set(map(key, found)) <= set(map(key, expected))
        assert weight(found[2]) == max(map(weight, expected))
    else:
        assert found == [None] * 3


@seeds
@directions
def test_paths_agree_with_networkx(seed, directed):
    graph = random_graph(seed, directed)
    source, *_, target = [*graph, *graph]
    for bound in (None, 0, 2, 3):
        expected = list(nx.all_simple_paths(graph, source, target, cutoff=bound))
        search = backtrail.paths(graph, source, target, max_length=bound)
        assert Counter(map(tuple, search)) == Counter(map(tuple, expected))
        check_routes(graph, search, expected, cyclic=False)
    whole = [path for path in nx.all_simple_paths(graph, source, target) if len(path) == len(graph)]
    check_routes(graph, backtrail.paths(graph, source, target, hamiltonian=True), whole, False)


@seeds
@directions
def test_cycles_agree_with_networkx(seed, directed):
    graph = random_graph(seed, directed, loops=True)
    for bound in (None, 0, 1, 4):
        expected = list(nx.simple_cycles(graph, length_bound=bound))
        check_routes(graph, backtrail.cycles(graph, max_length=bound), expected, cyclic=True)
    whole = [cycle for cycle in nx.simple_cycles(graph) if len(cycle) == len(graph)]
    check_routes(graph, backtrail.cycles(graph, hamiltonian=True), whole, cyclic=True)


@seeds
def test_cliques_agree_with_networkx(seed):
    graph = random_graph(seed)
    expected, search = list(map(frozenset, nx.find_cliques(graph))), backtrail.cliques(graph)
    assert Counter(map(frozenset, search)) == Counter(expected)
    assert search.count() == len(expected)
    assert {frozenset(search.best()), frozenset(search.any())} <= set(expected)
    assert len(search.best()) == max(map(len, expected))


@seeds
def test_colourings_agree_with_brute_force(seed):
    graph = random_graph(seed)

    def is_proper(colours):
        return list(colours) == list(graph) and all(
            colours[a] != colours[b] for a, b in graph.edges
        )

    def proper(k):
        choices = itertools.product(range(k), repeat=len(graph))
        return filter(is_proper, (dict(zip(graph, each, strict=True)) for each in choices))

    for k in range(4):
        expected, search = list(proper(k)), backtrail.colorings(graph, k)
        assert sorted(search, key=lambda colours: list(colours.values())) == expected
        assert search.count() == len(expected)
        assert search.any() in (expected or [None])
    best = backtrail.colourings(graph).best()
    assert is_proper(best)
    assert not any(proper(len(set(best.values())) - 1))


def test_the_empty_graph_has_one_colouring_and_nothing_else():
    assert list(backtrail.cycles([])) == list(backtrail.cliques(nx.Graph())) == []
    assert backtrail.colourings({}).best() == {}


def test_colourings_need_k_or_else_the_best():
    with pytest.raises(ValueError, match="give k"):
        backtrail.colourings([(1, 2)]).count()
    with pytest.raises(ValueError, match="takes no k"):
        backtrail.colourings([(1, 2)], 3).best()


def test_a_stopped_search_has_its_best_and_its_bound():
    graph = nx.gnp_random_graph(120, 0.7, seed=1)
    with pytest.raises(backtrail.NodeLimit) as stopped:
        backtrail.cliques(graph).best(max_nodes=30)
    assert len(stopped.value.partial or ()) <= len(backtrail.cliques(graph).best())
    assert len(backtrail.cliques(graph).best()) <= stopped.value.bound


def test_a_listing_resumes_and_belongs_to_its_graph(tmp_path):
    search, file = backtrail.cycles(nx.petersen_graph()), tmp_path / "cycles.ckpt"
    solutions = search.solutions(checkpoint=file)
    start = list(itertools.islice(solutions, 20))
    solutions.close()
    with pytest.raises(ValueError, match="another"):
        list(backtrail.cycles(nx.complete_graph(10)).solutions(checkpoint=file))
    assert start + list(search.solutions(checkpoint=file)) == list(search)


def test_other_processes_give_the_same_answers():
    grid = nx.grid_2d_graph(4, 4)
    routes = [backtrail.paths(grid, (0, 0), (3, 3)), backtrail.cycles(grid)]
    with ProcessPoolExecutor(2) as pool:
        for search in [*routes, backtrail.cliques(grid), backtrail.colourings(grid, 2)]:
            assert list(search.solutions(executor=pool)) == list(search)
            assert search.count(executor=pool) == search.count()
        for search in routes:
            assert search.count_by_length(executor=pool) == search.count_by_length()
            assert len(search.best(executor=pool)) == len(search.best())
