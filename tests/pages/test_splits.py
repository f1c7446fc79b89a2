import json

import numpy as np
import pandas as pd
import pytest

from dtcore.data.dataset import Dataset
from dtcore.growth.nodewise import address_of
from dtcore.tables import choose_columns, read_table
from dtlab.figures.cuts.candidates import MOST_SUBSETS
from dtlab.lessons.splits.candidates import ALL_FEATURES, listing_of
from dtlab.lessons.splits.experiment import ChosenNode
from dtlab.lessons.splits.node import disputes, full_tree, question_of, view_of
from dtlab.shell.data.samples import load_sample
from tests.awkward import awkward_table
from tests.cases import CASE_FILES
from tests.harness import change, click_tab, open_page, press, tab_labels, text_of, widget


def plain(app):
    return text_of(app).replace("\\", "")


def assert_every_tab_works(address, data):
    app = open_page(address, upload=data)
    for label in tab_labels(app):
        assert not click_tab(app, label).error, app.error[0].value


@pytest.mark.parametrize(
    ("name", "criterion"), [("penguins", "gini"), ("weather", "entropy"), ("buyers", "gini")]
)
def test_the_winner_shown_at_each_node_is_the_trees_split(name, criterion):
    data = load_sample(name)
    tree = full_tree(data, criterion)
    for node, split in enumerate(tree.splits):
        assert view_of(ChosenNode(data, criterion, address_of(tree, node))).own.winner == split


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [
        ("lonely", "petal length ≤ 1.05 gains 0.0045, against 0.3333"),
        ("tie", "petal length ≤ 2.45 and petal width ≤ 0.8"),
        ("dispute", "Gini picks proline ≤ 755, and entropy picks flavanoids ≤ 1.575"),
    ],
)
def test_answers_to_the_prompts(prompt, answer):
    assert answer in plain(press(open_page("/splits?data=moons&tab=mix"), f"try-{prompt}"))


def test_another_criterion_keeps_the_feature_and_the_cut():
    app = change(open_page("/splits?data=wine&cut.step=5"), "criterion", "entropy")
    assert widget(app, "feature").value == load_sample("wine").schema.names.index("proline")
    assert app.query_params["cut.step"] in ("5", ["5"])


@pytest.mark.parametrize("query", ["node=L", "node=LLLLLLL", "node=L&tab=candidates", "node=x", "feature=99"])
def test_leaves_and_damaged_links_still_show_a_page(query):
    assert not open_page(f"/splits?{query}").error


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_every_feature_of_an_awkward_upload(task):
    X, rng = awkward_table(1, n_rows=40)
    data = Dataset.from_frame(X, rng.integers(0, 3, len(X)), task)
    app = open_page("/splits", upload=data)
    assert not any(change(app, "feature", column).error for column in range(X.shape[1]))
    assert_every_tab_works("/regression", data)


def test_rows_that_no_question_separates():
    assert_every_tab_works("/splits", Dataset.from_frame(np.ones((4, 1)), list("abab")))


def test_the_edge_cases():
    for path in CASE_FILES.values():
        frame = read_table(path).frame
        data = choose_columns(frame, target=frame.columns[-1]).data
        assert_every_tab_works("/splits", data)
        if not data.schema.classes:
            assert_every_tab_works("/regression", data)


def test_disputes_are_found_all_the_way_down_a_large_tree():
    rng = np.random.default_rng(0)
    data = Dataset.from_frame(rng.normal(size=(900, 3)), rng.integers(0, 3, 900))
    splits = np.flatnonzero(~full_tree(data, "gini").is_leaf)
    assert disputes(data, "gini").max() > splits[len(splits) // 2]


def test_the_worst_of_many_subsets_opens_as_itself():
    rng = np.random.default_rng(0)
    data = Dataset.from_frame(
        pd.DataFrame({"c": rng.choice(list("abcdefghij"), 200)}), rng.integers(0, 3, 200)
    )
    listing = listing_of(ChosenNode(data, "gini"), ALL_FEATURES)
    worst = int(listing.gains(listing.listed)["gini"].argmin())
    assert len(listing.listed) > MOST_SUBSETS
    app = open_page("/splits?tab=candidates", upload=data)
    app.session_state["dt-store"].put("candidates.step", str(worst), "data")
    header, scene = map(
        json.loads, press(app, "open-candidate").get("bidi_component")[0].proto.bytes.splitlines()
    )
    assert scene["steps"]["values"][header["order"]["step"]] == question_of(
        listing.view, listing.choice(worst)
    )
