"""ID3 and C4.5 against the trees that Weka printed: every edge, threshold and leaf weight."""

import re

import numpy as np
import pytest

from dtcore import C45Classifier, ID3Classifier
from dtcore.pruning.pessimistic import leaf_errors
from dtcore.tree.routing import predict, predict_output
from dtcore.tree.splits import CategorySplit
from tests.reference_keys import find_key

J48_TABLES = [
    *("contact-lenses", "iris", "labor", "mushroom", "penguins", "titanic", "vote", "wdbc", "wine"),
    *("watermelon-2.0", "watermelon-2.0-alpha", "watermelon-3.0", "weather-nominal", "weather-numeric"),
]
KEYS = [
    *(f"{table}.{program}" for table in J48_TABLES for program in ("j48", "j48-unpruned")),
    *("titanic.j48-allcols", "titanic.j48-unpruned-allcols"),
    *(f"{table}.id3" for table in ("contact-lenses", "watermelon-2.0", "weather-nominal")),
]
EDGE = re.compile(r"(?P<bars>(?:\| +)*)(?P<name>.+?) (?P<sign><=|>|=) (?P<value>.+?)(?:: (?P<leaf>.+))?")
WEIGHTS = re.compile(r"\(([\d.]+)(?:/([\d.]+))?\)$")


def printed_leaves(text):
    """Each leaf's path, with its (weight, errors) if they were printed."""
    leaves, path = {}, []
    for edge in filter(None, map(EDGE.fullmatch, text.splitlines())):
        value = edge["value"] if edge["sign"] == "=" else float(edge["value"])
        path[edge["bars"].count("|") :] = [(edge["name"], edge["sign"], value)]
        if edge["leaf"]:
            weights = WEIGHTS.search(edge["leaf"])
            leaves[tuple(path)] = weights and (float(weights[1]), float(weights[2] or 0))
    return leaves


def edge_to(tree, node):
    split, branch = tree.splits[tree.parent[node]], tree.branch(node)
    feature = tree.schema.features[split.feature]
    if isinstance(split, CategorySplit):
        return feature.name, "=", feature.categories[branch]
    return feature.name, ("<=", ">")[branch], round(split.threshold, 6)


def test_no_key_is_left_out(shared):
    names = {path.stem for path in (shared / "reference" / "keys").glob("*.json")}
    assert set(KEYS) == {name for name in names if re.search(r"\.(j48|id3)", name)}


@pytest.mark.parametrize("name", KEYS)
def test_the_tree_is_wekas(request, name):
    key, table = find_key(request, name)
    data = table.dataset()
    model = ID3Classifier() if key["program"] == "id3" else C45Classifier("unpruned" not in name)
    tree = model.fit_dataset(data).tree_

    assert (tree.n_leaves, tree.max_depth) == (key["n_leaves"], key["depth"])
    assert np.count_nonzero(tree.weight == 0) == key["extra"]["n_empty_leaves"]
    assert model.score_dataset(data) == pytest.approx(key["train_accuracy"])

    expected = printed_leaves(key["printed"])
    found = {tuple(edge_to(tree, node) for node in tree.path(leaf)[1:]): leaf for leaf in tree.leaves}
    assert set(found) == set(expected)
    for path, weights in expected.items():
        if weights:
            leaf = found[path]
            assert (tree.weight[leaf], leaf_errors(tree.value[leaf])) == pytest.approx(weights, abs=0.00501)

    shares = np.sort(predict_output(tree, data.X), axis=1)
    untied = shares[:, -1] - shares[:, -2] > 1e-9
    answers = np.array(data.schema.classes)[predict(tree, data.X)]
    assert (answers == np.array(key["train_predictions"]))[untied].all()
