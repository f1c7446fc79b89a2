import re

import numpy as np
import pandas as pd
import pytest

from dtcore import C45Classifier, ID3Classifier, TreeClassifier, TreeRegressor
from dtcore.data.dataset import Dataset
from dtlab.derivations.tree import derivation, too_large
from dtlab.shell.data.samples import load_sample
from dtlab.text.wording import question
from tests.awkward import HOSTILE, LEARNERS, awkward_table
from tests.calculator import as_text, check_line, lines_in
from tests.reference_keys import load_table


def work(model, data):
    return derivation(model.fit_dataset(data), data)


def results(document, label):
    return [check_line(line) for line in lines_in(document) if line.startswith(label)]


def conclusions(document):
    return [as_text(part) for part in re.findall(r'<p class="dt-conclusion">(.*?)</p>', document, re.DOTALL)]


def test_the_buyers_table_by_id3_and_c45():
    buyers = load_sample("buyers")
    by_id3, by_c45 = work(ID3Classifier(), buyers), work(C45Classifier(), buyers)
    assert results(by_id3, "information gain")[:4] == [0.3219, 0.0955, 0.1245, 0.0200]
    assert results(by_c45, "gain ratio")[:4] == [0.2115, 0.0608, 0.1245, 0.0206]
    assert conclusions(by_id3)[0] == "The highest information gain is 0.3219, so split on age."


@pytest.mark.parametrize(
    ("name", "model", "gains"),
    [
        ("watermelon-2.0", ID3Classifier(), [0.108, 0.143, 0.141, 0.381, 0.289, 0.006]),
        ("watermelon-2.0-alpha", C45Classifier(), [0.252, 0.171, 0.145, 0.424, 0.289, 0.006]),
    ],
)
def test_the_textbooks_watermelons(shared, name, model, gains):
    assert results(work(model, load_table(shared, name)), "information gain")[:6] == pytest.approx(
        gains, abs=6e-4
    )


def test_a_regression_by_hand():
    data = Dataset.from_frame(pd.DataFrame({"x": [1, 2, 3, 4]}), [2, 4, 10, 12], "regression")
    document = work(TreeRegressor(max_depth=1), data)
    assert "squared error = (2 − 7)² + (4 − 7)² + (10 − 7)² + (12 − 7)² = 68" in lines_in(document)
    assert re.findall(r"Leaf: (\d+)", document) == ["3", "11"]


def test_iris_names_its_tie_and_its_weakest_links():
    document = work(TreeClassifier(ccp_alpha=0.02), load_sample("iris"))
    assert conclusions(document)[0].endswith("petal length ≤ 2.45. Equally good: petal width ≤ 0.8.")
    assert sorted(set(results(document, "g(t)"))) == [0.006522, 0.008889, 0.01306, 0.02966]
    assert document.count("→") == 4


@pytest.mark.parametrize("learner", [*LEARNERS.values(), C45Classifier])
@pytest.mark.parametrize("seed", range(3))
def test_every_node_has_a_step_every_line_adds_up_and_names_stay_text(learner, seed):
    X, rng = awkward_table(seed, n_rows=20)
    model = learner()
    y = rng.normal(size=len(X)).round(2) if model.task == "regression" else rng.choice(HOSTILE[7:10], len(X))
    document = work(model, Dataset.from_frame(X, y, model.task))
    assert len(re.findall(r"Step \d+:", document)) == len(getattr(model, "grown_tree_", model.tree_))
    assert "<b>&amp;" not in document.replace("<b>&amp;amp", "")
    for line in lines_in(document):
        check_line(line)


def test_carts_conclusions_name_the_splits_of_its_tree():
    data = load_sample("penguins").take(np.arange(0, 344, 4))
    model = TreeClassifier(criterion="entropy", min_samples_leaf=3)
    said, tree = conclusions(work(model, data)), model.grown_tree_
    splits = [tree.splits[node] for node in tree.depth_first() if tree.splits[node]]
    assert all(f"split on {question(s, data.schema)}" in text for s, text in zip(splits, said, strict=True))


def test_a_large_table_is_declined_with_its_size():
    assert too_large(load_sample("iris")) is None
    assert "178 rows" in too_large(load_sample("wine"))


def test_id3_names_the_features_that_tie_and_the_classes_that_tie():
    X = pd.DataFrame({"a": list("ppqq"), "b": list("rrss"), "c": list("tttt"), "d": list("uuvv")})
    document = work(ID3Classifier(), Dataset.from_frame(X, ["no", "no", "no", "yes"]))
    assert conclusions(document)[0].endswith(
        "split on a. It ties with “b”, “d”, and the earlier column wins."
    )
    assert document.count("The commonest classes tie") == 1


def test_very_long_work_breaks_off_on_screen_and_is_whole_in_the_file():
    rng = np.random.default_rng(0)
    data = Dataset.from_frame(rng.normal(size=(50, 20)), rng.integers(0, 12, 50))
    model = TreeClassifier("entropy").fit_dataset(data)
    on_screen = derivation(model, data, folded=True)
    assert len(on_screen.encode()) < 2e6
    assert f"The download has all {len(model.tree_)} steps" in on_screen
    assert len(re.findall(r"Step \d+:", derivation(model, data))) == len(model.tree_)
