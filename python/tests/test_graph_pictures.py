"""Answers on graphs, as SVG and as DOT."""

import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import backtrail
import networkx as nx
import pytest

NAMES = ["node", 'say "hi"', "a\\b", "end\\", 'x\\"y', "<b>", "&amp;", "é 東京", "two\nlines", "-1"]
KITE = [("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")]


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def bold_edges(svg):
    paths = ElementTree.fromstring(svg).findall(".//{*}path[@class='bold']")
    return [path.get("d").count("M") for path in paths]


def test_the_edges_of_the_answer_are_bold():
    assert sorted(bold_edges(backtrail.paths(KITE, "a", "d").svg(limit=None))) == [2, 3]
    assert bold_edges(backtrail.cycles(KITE).svg()) == [3]
    assert bold_edges(backtrail.cycles(KITE[:3], hamiltonian=True).svg()) == [3]
    assert bold_edges(backtrail.cliques(KITE).svg(best=True)) == [3]
    assert backtrail.cycles(KITE[:2]).svg() is None


def test_a_colouring_shows_numbers_and_names_as_text():
    search = backtrail.colourings([("<b>", "&amp;")])
    assert sorted(texts(search.svg())) == ["&amp;", "0", "1", "<b>"]
    assert search._repr_svg_() == search.svg()


def test_a_large_graph_is_refused_with_the_limit():
    search = backtrail.cliques(nx.path_graph(2001))
    with pytest.raises(ValueError, match="holds 2000 vertices"):
        search.svg()
    assert search._repr_svg_() is None


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
@pytest.mark.parametrize("question, marked", [("cycles", len(NAMES)), ("cliques --best", 1)])
def test_graphviz_reads_every_name_back(question, marked, tmp_path):
    file = tmp_path / "ring.json"
    file.write_text(json.dumps(nx.node_link_data(nx.cycle_graph(NAMES))))
    line = [sys.executable, "-m", "backtrail", "graph", *question.split(), file, "--format", "dot"]
    dot = subprocess.run(line, capture_output=True, check=True).stdout
    read = subprocess.run(["dot", "-Tjson"], input=dot, capture_output=True, check=True)
    graph = json.loads(read.stdout)
    assert [vertex["name"] for vertex in graph["objects"]] == NAMES
    shown = [[op["text"] for op in each["_ldraw_"] if "text" in op] for each in graph["objects"]]
    assert list(map("\n".join, shown)) == NAMES
    assert len(graph["edges"]) == len(NAMES)
    assert sum(edge.get("penwidth") == "3" for edge in graph["edges"]) == marked
