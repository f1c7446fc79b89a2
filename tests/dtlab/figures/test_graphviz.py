import re
import struct
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pandas as pd
import pygraphviz
import pytest

from dtcore import ID3Classifier, TreeClassifier, TreeRegressor
from dtcore.data.generators import generate
from dtlab.figures import graphviz
from dtlab.figures.graphviz import MOST_LEAVES, render_tree, tree_dot
from tests.awkward import chain, model_of_text
from tools.server import REPOSITORY


def words_in(tree):
    picture = ElementTree.fromstring(render_tree(tree, "svg"))
    return [text.text.strip() for text in picture.iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize(
    "name", ['R&D "net" <k>', "A&B\\", "\\N \\G \\n", "a]b{c}|", "&amp;", "纹理", "<b>x</b>"]
)
def test_names_appear_exactly_as_typed(name):
    frame = pd.DataFrame({f"{name} f": [f"{name} c", "x", "y"]})
    tree = ID3Classifier().fit(frame, [name, "p", "q"]).tree_
    assert {f"{name} f", f"{name} c", name} <= set(words_in(tree))


@pytest.mark.parametrize(("file_format", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_pictures_render_on_many_threads_at_once(file_format, start):
    tree = TreeClassifier(max_depth=3).fit_dataset(generate("blobs")).tree_
    with ThreadPoolExecutor(4) as pool:
        assert all(
            picture.startswith(start) for picture in pool.map(render_tree, [tree] * 4, [file_format] * 4)
        )


def test_a_huge_tree_accounts_for_the_leaves_that_it_does_not_draw():
    tree = TreeRegressor().fit_dataset(generate("surface", 600)).tree_
    words = words_in(tree)
    folded = [int(count) for count in re.findall(r"(\d+) leaves below", " ".join(words))]
    ends = words.count("yes") + 1
    assert ends <= MOST_LEAVES
    assert ends - len(folded) + sum(folded) == tree.n_leaves


def test_a_long_list_wraps_between_its_names():
    model, _ = model_of_text((REPOSITORY / "tests/dtcore/export/fixtures/long-levels.csv").read_text())
    lines = [line for line in words_in(model.tree_) if "Village" in line]
    assert len(lines) == len(model.tree_.splits[0].groups[0]) > 5
    assert all(re.search(r"Upper Long Village Number \d\d[,}]$", line) for line in lines)


def test_the_dot_source_draws_the_same_picture():
    tree = TreeClassifier(max_depth=3).fit_dataset(generate("blobs")).tree_
    assert pygraphviz.AGraph(string=tree_dot(tree)).draw(format="svg", prog="dot") == render_tree(tree, "svg")


def test_a_png_keeps_within_its_pixels(monkeypatch):
    monkeypatch.setattr(graphviz, "MOST_PIXELS", 200_000)
    width, height = struct.unpack(">II", render_tree(chain(20)[0].tree_, "png")[16:24])
    assert 150_000 < width * height <= 200_000


def test_a_picture_names_its_target_and_has_a_legend():
    X = pd.DataFrame({"age": [1, 2, 3, 4]})
    words = words_in(TreeClassifier().fit(X, pd.Series([0, 0, 0, 1], name="survived")).tree_)
    assert words[:3] == ["Predicting survived", "survived = 0", "survived = 1"]
    assert {"100% · 3 of 3", "100% · 1 of 1"} <= set(words)
    words = words_in(TreeRegressor().fit(X, pd.Series([10, 10, 10, 30], name="price")).tree_)
    assert words[:3] == ["Predicting price", "10", "30"]


@pytest.mark.parametrize("name", ["balance", 'R&D "net" <k>', "\\N \\G \\n", "&amp;", "A\\"])
def test_a_rounded_threshold_is_exact_in_its_tooltip(name):
    tree = TreeClassifier().fit(pd.DataFrame({name: [1700.123456, 1708.469266]}), ["a", "b"]).tree_
    assert f"{name} ≤ 1704" in words_in(tree)
    links = ElementTree.fromstring(render_tree(tree, "svg")).iter("{http://www.w3.org/2000/svg}a")
    tips = {link.get("{http://www.w3.org/1999/xlink}title") for link in links}
    assert tips == {f"Exactly: {name} ≤ 1704.296361"}
    assert pygraphviz.AGraph(string=tree_dot(tree)).draw(format="svg", prog="dot") == render_tree(tree, "svg")
