"""Each way to hold a graph gives the same answers, and one that is ambiguous is refused."""

import io

import backtrail
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

TRIPLES = [(0, 1, 1.0), (1, 2, 1.0), (2, 3, 1.5), (0, 3, 9.0), (0, 2, 1.0)]
GRAPH = nx.Graph([(source, target, {"weight": weight}) for source, target, weight in TRIPLES])
FRAME = pd.DataFrame(TRIPLES, columns=["source", "target", "weight"])
SPARSE = nx.to_scipy_sparse_array(GRAPH)

WEIGHTED = {
    "networkx": GRAPH,
    "multigraph": nx.MultiGraph([*GRAPH.edges(data=True), (0, 3, {"weight": 0})]),
    "triples": TRIPLES,
    "edge view": GRAPH.edges(data=True),
    "array": np.array(TRIPLES),
    "frame": FRAME,
    "frame in another order": FRAME[["weight", "target", "source"]].rename(columns=str.title),
    "frame with no heading": pd.DataFrame(TRIPLES),
    "frame with an index": pd.read_csv(
        io.StringIO(FRAME.set_axis([*"ab", "weight"], axis=1).to_csv())
    ),
    "square frame": nx.to_pandas_adjacency(GRAPH),
    "dense": SPARSE.toarray(),
    "np.matrix": scipy.sparse.csr_matrix(SPARSE).todense(),
    **{kind: SPARSE.asformat(kind) for kind in ("csr", "csc", "coo", "lil", "dok", "bsr", "dia")},
    "dict of dicts": nx.to_dict_of_dicts(GRAPH),
    "dict of attributes": dict(GRAPH.edges),
    "dict of weights": {(source, target): weight for source, target, weight in TRIPLES},
}
PLAIN = {
    "pairs": list(GRAPH.edges),
    "edge view": GRAPH.edges,
    "multigraph's edge view": nx.MultiGraph(GRAPH).edges,
    "set": set(map(frozenset, GRAPH.edges)),
    "array": np.array(GRAPH.edges),
    "frame": FRAME[["source", "target"]].set_axis(["a", "b"], axis=1),
    "dict of lists": nx.to_dict_of_lists(GRAPH),
    "booleans": SPARSE.astype(bool),
}


@pytest.mark.parametrize(
    "graph, longest",
    [pytest.param(graph, [0, 3], id=name) for name, graph in WEIGHTED.items()]
    + [pytest.param(graph, [0, 1, 2, 3], id=f"plain {name}") for name, graph in PLAIN.items()],
)
def test_every_kind_of_graph_gives_the_same_paths(graph, longest):
    search = backtrail.paths(graph, 0, 3)
    assert repr(sorted(search)) == "[[0, 1, 2, 3], [0, 2, 3], [0, 3]]"
    assert search.best() == longest
    assert backtrail.paths(graph, 0, 3, weight=None).best() == [0, 1, 2, 3]


def test_a_file_gives_its_names_as_strings(tmp_path):
    FRAME.to_csv(file := tmp_path / "edges.csv", index=False)
    for source in (file, str(file), io.StringIO(file.read_text())):
        assert backtrail.paths(source, 0, "3").best() == ["0", "3"]
    assert backtrail.paths(file, 3, 0, directed=True).count() == 0
    with pytest.raises(FileNotFoundError):
        backtrail.cycles(tmp_path / "absent.csv")


def test_solutions_hold_the_callers_own_objects():
    one, other = object(), object()
    assert list(backtrail.paths([(one, other)], one, other)) == [[one, other]]
    assert list(backtrail.colourings([(1, "1")], 2).first()) == [1, "1"]


@pytest.mark.parametrize("graph", [scipy.sparse.triu(SPARSE), {0: [1, 2, 3], 1: [2], 2: [3]}])
def test_an_asymmetric_graph_needs_its_direction_only_where_that_matters(graph):
    with pytest.raises(ValueError, match="directed=True or directed=False"):
        backtrail.cycles(graph)
    assert [backtrail.cycles(graph, directed=way).count() for way in (True, False)] == [0, 3]
    assert backtrail.cliques(graph).count() == 2


def test_the_caller_may_overrule_a_direction():
    assert backtrail.cycles(nx.path_graph(3), directed=True).count() == 2
    assert backtrail.paths(nx.DiGraph([(1, 2)]), 2, 1, directed=False).count() == 1
    with pytest.warns(UserWarning, match="each edge leads both ways"):
        assert backtrail.cliques(nx.DiGraph([(1, 2), (2, 1)])).count() == 1


def test_a_stored_zero_is_no_edge():
    matrix = scipy.sparse.coo_array(([1, 1, 0, 0], ([0, 1, 1, 2], [1, 0, 2, 1])))
    with pytest.warns(UserWarning, match="stored zeros"):
        assert backtrail.paths(matrix, 0, 2).count() == 0
    assert matrix.nnz == 4


def test_only_cycles_use_a_self_loop():
    assert list(backtrail.cycles([(1, 1)])) == [[1]]
    with pytest.warns(UserWarning, match="self-loops are ignored") as warned:
        assert list(backtrail.cliques([(1, 1)])) == [[1]]
    assert warned[0].filename == __file__


@pytest.mark.parametrize(
    "graph, message",
    [
        (np.ones((3, 3)) - np.eye(3), "edges or a matrix"),
        ([[0, 1], [1, 0]], "edges or a matrix"),
        ([[1, 3], [0, 2], [1, 3], [0, 2]], "or the neighbours"),
        ([[1, 2], [0], [0]], "or the neighbours"),
        (np.arange(10).reshape(2, 5), "transpose"),
        (["ab", "bc"], "an edge is a pair"),
        ([["a", "b", "c"], ["b", "c"]], "three vertices"),
        ([(1, 2, 3, 4)], "an edge is a pair"),
        (pd.DataFrame({"id": [7], "a": [1], "b": [2]}), "which of the columns"),
        (pd.DataFrame({"a": ["x", "y"], "b": ["y", None]}), "is missing"),
        ({"a": [("b", 2)], "b": [("a", 2)]}, "one with a weight"),
        ({"a": "bc"}, "must be a list"),
        (nx.node_link_data(GRAPH), "node-link"),
        (scipy.sparse.eye(2, 3), "is square"),
        (7, "not int"),
    ],
)
def test_unclear_input_is_refused(graph, message):
    with pytest.raises((TypeError, ValueError), match=message):
        backtrail.cycles(graph)


def test_format_settles_what_rows_are():
    assert backtrail.cycles(np.ones((3, 3)) - np.eye(3), format="matrix").count() == 1
    assert backtrail.cycles([[1, 3], [0, 2], [1, 3], [0, 2]], format="adjacency").count() == 1
    assert backtrail.cycles([[1, 3], [0, 2], [1, 3], [0, 2]], format="edges").count() == 0


def test_doubtful_weights_stop_only_the_longest():
    frame = FRAME.rename(columns={"weight": "km"})
    for graph, message in [(frame, "weight='km'"), ([(0, 3, "road")], "no finite number")]:
        assert backtrail.paths(graph, 0, 3).count() > 0
        with pytest.raises(ValueError, match=message):
            backtrail.paths(graph, 0, 3).best()
    assert backtrail.paths(frame, 0, 3, weight="km").best() == [0, 3]
    with pytest.raises(ValueError, match="no edge has the attribute 'km'"):
        backtrail.paths(GRAPH, 0, 3, weight="km")


def test_an_unknown_vertex_gets_the_nearest():
    with pytest.raises(ValueError, match="no vertex '1'; the nearest is 1"):
        backtrail.paths(GRAPH, "1", 3)
