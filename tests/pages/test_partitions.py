import json

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from dtcore.data.dataset import Dataset
from dtlab.lessons.partitions.controls import DEFAULT_DATA
from tests.harness import change, open_page, press, text_of


def scene_of(app):
    return json.loads(app.get("bidi_component")[0].proto.bytes.partition(b"\n")[2])


def tree_of(app):
    return scene_of(app)["layout"]["parts"][1]


@pytest.mark.parametrize(
    ("setting", "value", "their_name", "tag"),
    [
        ("depth", 2, "max_depth", "max depth"),
        ("leaves", 5, "max_leaf_nodes", "max leaves"),
        ("split", 60, "min_samples_split", "few rows"),
        ("leaf", 20, "min_samples_leaf", "min leaf"),
        ("decrease", 0.02, "min_impurity_decrease", "low gain"),
    ],
)
def test_each_stopping_control_grows_scikit_learns_tree_and_leaves_name_it(setting, value, their_name, tag):
    tree = tree_of(change(open_page("/partitions?v=2&depth=0&limits=1"), setting, value))
    data = DEFAULT_DATA["grow"].load()
    theirs = DecisionTreeClassifier(random_state=0, **{their_name: value}).fit(data.X, data.y)
    score = theirs.score(data.X, data.y)
    assert tree["title"]["$steps"][-1] == f"{theirs.get_n_leaves()} leaves, training accuracy {score:.1%}"
    assert tag in tree["drawing"]["tag"]


def test_the_lesson_opens_on_the_uncut_plane_and_a_tree_that_is_asked_for_is_shown_whole():
    def shown(app):
        header = json.loads(app.get("bidi_component")[0].proto.bytes.partition(b"\n")[0])
        return header["order"]["step"], len(scene_of(app)["steps"]["values"]) - 1

    app = open_page("/partitions")
    assert shown(app) == (0, 6)
    assert shown(change(app, "depth", 2)) == (3, 3)
    assert shown(change(app, "depth", 3)) == (6, 6)
    assert shown(open_page("/partitions?v=1")) == (6, 6)


def test_a_tree_with_no_cut_says_why():
    story = scene_of(open_page("/partitions?decrease=1.0"))["caption"]["fields"]["story"]
    assert story["fields"]["reasons"] == "low gain (1)"
    assert "no cut at all" in story["$html"]["$steps"][0]


def test_wide_data_with_a_numeric_target_uses_two_columns_and_a_colour_scale():
    app = open_page("/partitions?data=diabetes")
    assert "just two of the 10 features" in text_of(app)
    assert "R²" in tree_of(app)["title"]["$steps"][-1]
    assert "colors" in scene_of(app)["legend"][0]


@pytest.mark.filterwarnings("error")
def test_the_largest_and_smallest_floats_are_drawn_or_refused_by_name():
    share = np.random.default_rng(0).uniform(-1, 1, (60, 2))
    frame = pd.DataFrame(share * [1.7e308, 1e-310], columns=["huge", "tiny"])
    data = Dataset.from_frame(frame, share.sum(axis=1) > 0)
    for link in ("/", "/partitions", "/partitions?tab=rotate"):
        assert '"60 rows"' in json.dumps(scene_of(open_page(link, upload=data)))
    assert "“huge” are too large" in open_page("/partitions?tab=units", upload=data).error[0].value


def test_prompts_answer_from_their_own_data_whatever_was_chosen():
    app = press(open_page("/partitions?data=iris"), "try-turn")
    assert "**16** leaves for the staircase, and **2** once" in text_of(app)
    assert "change leaf: **0**" in text_of(press(app, "try-log"))
