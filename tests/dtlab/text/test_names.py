import gc
import pickle
import random
import weakref

import numpy as np
import pandas as pd
import pytest

from dtcore import C45Classifier, TreeClassifier
from dtcore.data.schema import Feature, Schema
from dtlab.figures.tree import draw_tree
from dtlab.text import wording
from dtlab.text.names import LONGEST_NAME, short_names, shortened


def test_a_long_name_keeps_its_start_and_its_end():
    asked = [f"How satisfied were you with the {what}?" for what in ("labs", "talks")]
    assert short_names([*asked, "age"], 24) == ["How satisfied w…he labs?", "How satisfied w…e talks?", "age"]


def test_names_that_differ_only_in_the_middle_are_numbered():
    names = [f"{'a' * 20}{middle}{'z' * 20}" for middle in "xyx"]
    assert short_names(names, 12) == ["aaaaa…zz (1)", "aaaaa…zz (2)", "aaaaa…zz (1)"]


@pytest.mark.parametrize("seed", range(5))
def test_short_names_are_as_distinct_as_the_names(seed):
    rng = random.Random(seed)
    names = ["".join(rng.choices("ab…", [9, 1, 2], k=rng.randint(8, 16))) for _ in range(500)]
    names += short_names(names, 10)[:100]
    short = short_names(names, 10)
    assert max(map(len, short)) == 10
    assert len(set(short)) == len(set(names)) == len(set(zip(names, short, strict=True)))


def test_an_ordinary_schema_is_shown_as_it_is_and_none_is_held_on_to():
    ordinary, long = Schema((Feature("x"),), "y", (0, 1)), Schema((Feature("x" * 99),), "y", (0, 1))
    assert shortened(ordinary) is ordinary
    assert shortened(long).classes == (0, 1)
    alive = [weakref.ref(each) for each in (ordinary, long, shortened(long))]
    del ordinary, long
    gc.collect()
    assert [each() for each in alive] == [None] * 3


@pytest.mark.parametrize("learner", [TreeClassifier, C45Classifier])
def test_a_drawing_does_not_grow_with_the_length_of_names(learner):
    def size(length):
        rng, pad = np.random.default_rng(0), "n" * length
        X = pd.DataFrame(
            {f"{pad}x": rng.random(99), f"{pad}c": [f"{pad}{k}" for k in rng.integers(9, size=99)]}
        )
        tree = learner().fit(X, [f"{pad}{k}" for k in rng.integers(3, size=99)]).tree_
        words = wording.path_sentences(tree), wording.class_counts(tree.value[0], tree.schema)
        return len(pickle.dumps((draw_tree(tree), words)))

    assert size(5000) <= 1.1 * size(LONGEST_NAME)


def test_a_long_list_counts_what_it_leaves_out():
    X = pd.DataFrame({"town": [f"Village {number:03}" for number in range(200)]})
    drawing = draw_tree(TreeClassifier().fit(X, np.arange(200) % 2).tree_)
    assert drawing.question[0] == "town in {Village 000, Village 002, … 98 more}"
    assert drawing.condition[1].endswith("Village 034, … 82 more}")
