from xml.etree import ElementTree

import backtrail
import pytest
from problems import Queens


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_a_notebook_shows_the_first_picture():
    assert texts(backtrail.queens(6)._repr_svg_()).count("♛") == 6
    assert "".join(texts(backtrail.sudoku("1..4..1..3..4..3")._repr_svg_())) == "1234341223414123"
    assert "25" in texts(backtrail.knight(5)._repr_svg_())
    assert texts(backtrail.maze([[0, 0]])._repr_svg_()) == ["S", "E"]
    for search in (backtrail.queens(3), backtrail.subsets("ab"), backtrail.search(Queens(4))):
        assert search._repr_svg_() is None


def test_a_problem_s_own_text_stays_text():
    class Drawn(Queens):
        def picture(self):
            return backtrail.Picture([["</text>&\0", backtrail.Cell(str(self.placed), "given")]])

    expected = ["</text>&\ufffd", "[1, 3, 0, 2]", "</text>&\ufffd", "[2, 0, 3, 1]"]
    assert texts(backtrail.search(Drawn(4)).svg(limit=5)) == expected
    with pytest.raises(TypeError, match="picture method"):
        backtrail.search(Queens(4)).svg()
