"""The outline names what can reach a branch, and nothing else."""

import re
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from dtcore import C45Classifier, CHAIDClassifier, TreeClassifier
from dtcore.data.schema import UNSEEN
from dtcore.export.text import to_text
from dtcore.tree.routing import descend
from dtlab.figures.tree import draw_tree
from tests.awkward import model_of_text

COATS = [f"_{letter}" for letter in "abcdefghijklmn"]


def test_a_category_that_an_earlier_question_ruled_out_is_not_listed():
    model, _ = model_of_text((Path(__file__).parent / "fixtures/ruled-out.csv").read_text())
    assert [line for line in to_text(model.tree_, marks=True).splitlines() if "coat" in line] == [
        "coat in {blue, grey, red} [*+]",
        "|   coat = blue",
        "|   coat in {grey, red} [*+]: y (100%, 14 of 14)",
        "coat = green: x (100%, 8 of 8)",
    ]


def test_marks_appear_only_when_asked_for():
    model, _ = model_of_text((Path(__file__).parent / "fixtures/ruled-out.csv").read_text())
    assert "[" not in to_text(model.tree_)
    assert "[+] also takes new categories" in to_text(model.tree_, marks=True)


def test_a_long_list_runs_on_between_its_names():
    villages = [f"Village {number:02}" for number in range(40)]
    tree = TreeClassifier().fit(pd.DataFrame({"home": villages}), list("ab") * 20).tree_
    lines = to_text(tree).splitlines()
    assert max(map(len, lines)) <= 110
    assert sorted(name for line in lines for name in re.findall(r"Village \d\d", line)) == villages


@pytest.mark.parametrize(
    "model",
    [TreeClassifier(), C45Classifier(prune=False), CHAIDClassifier(alpha=0.5, min_samples_leaf=1)],
    ids=["cart", "c45", "chaid"],
)
@pytest.mark.parametrize("seed", range(3))
def test_each_line_agrees_with_every_row_that_could_be_sent_down(model, seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"coat": rng.choice(COATS, 300), "x": rng.integers(6, size=300) * 1.0})
    y = (X["coat"].map(COATS.index) + X["x"] + rng.integers(4, size=300)) // 4
    tree = model.fit(X, y).tree_
    every = np.array(list(product([*range(UNSEEN, len(COATS)), np.nan], [*np.arange(0, 6, 0.25), np.nan])))
    steps = [(here.node, here.row) for here in descend(tree, every)]
    nodes, rows = (np.concatenate(each) for each in zip(*steps, strict=True))
    drawing = draw_tree(tree, room=999)
    assert len(tree) > 5
    for node, line in zip(tree.depth_first()[1:], to_text(tree, marks=True).splitlines(), strict=False):
        feature = tree.condition(node).feature
        came, arrived = (every[rows[nodes == each], feature] for each in (node, tree.parent[node]))
        marks = "".join(re.findall(r"\[(.*)\]", line))
        assert "*" not in marks or np.isnan(came).any()
        assert ("+" in marks) == (feature == 0 and UNSEEN in came)
        if feature == 0:
            taken, offered = ({COATS[int(code)] for code in each[each >= 0]} for each in (came, arrived))
            assert set(re.findall(r"_\w", line)) == (offered - taken if " not in " in line else taken)
            drawn = f"{drawing.condition[node]} {drawing.edge[node]} {drawing.question[tree.parent[node]]}"
            assert set(re.findall(r"_\w", drawn)) <= offered
