import json
from urllib.parse import parse_qsl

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
from tests.calculator import gain
from tests.cases import CASE_FILES
from tests.harness import change, click_tab, components, open_page, press, tab_labels, text_of, widget
from tests.stored_links import pictures_of


def plain(app):
    return text_of(app).replace("\\", "")


def assert_every_tab_works(address, data):
    """Both as it opens, and with the extras that a link of version 1 switches on."""
    for version in (1, 2):
        app = open_page(f"{address}?v={version}", upload=data)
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


def test_it_opens_on_one_curve_of_impurity_and_then_on_one_of_gain():
    app = open_page("/splits")
    assert pictures_of(app) == [
        {"slider": ["Class mix", 9, 11], "panels": ["chart", "chart"], "traces": 2, "lines": 0}
    ]
    (cut,) = pictures_of(click_tab(app, "Drag a cut"))
    assert (cut["panels"], cut["lines"]) == (["bars", "chart", *["tiles"] * 3], 0)
    assert "information gain" not in components(app, "stage")[0].bytes.decode()
    assert "★" not in str(widget(app, "feature").options)


def test_each_extra_is_one_click_and_only_the_answer_moves_the_cut():
    app = open_page("/splits?v=2&tab=cut&cut.step=3")
    (plain_cut,) = pictures_of(app)
    assert pictures_of(change(app, "compare", True))[0]["traces"] > plain_cut["traces"]
    assert pictures_of(change(app, "working", True))[0]["lines"] == 5
    assert "tree" in pictures_of(change(app, "nodes", True))[0]["panels"]
    assert pictures_of(app)[0]["slider"] == plain_cut["slider"]
    cut, _ranking = pictures_of(change(app, "best", True))
    assert cut["slider"][1] == np.argmax(melon_gains(0))


def melon_gains(column):
    data = load_sample("melons")
    values = data.X[:, column]
    return [gain("gini", data.y.tolist(), values <= value) for value in np.unique(values)[:-1]]


@pytest.mark.parametrize(
    ("tab", "button", "answer"),
    [
        ("mix", "mirror-2", "It was 0.42, and it is 0.42"),
        ("mix", "third", "from 0.5 to 0.6667"),
        ("cut", "lonely-2", f"gains {melon_gains(1)[0]:.4f}, against {max(melon_gains(1)):.4f}"),
        ("cut", "feature", f"gains {max(melon_gains(0)):.4f}. The best that the other"),
        ("cut", "dispute-2", "Gini picks proline ≤ 755, and entropy picks flavanoids ≤ 1.575"),
    ],
)
def test_answers_to_the_prompts(tab, button, answer):
    text = plain(press(open_page(f"/splits?v=2&data=moons&tab={tab}"), f"try-{button}"))
    assert answer in text
    assert "You were right" in text


@pytest.mark.parametrize(("data", "there"), [("weather", "weather"), ("wine", None)])
def test_the_arithmetic_leads_to_the_work_on_the_same_table_if_it_fits(data, there):
    app = open_page(f"/splits?v=2&tab=cut&working=1&data={data}")
    (link,) = (each.proto for each in app.main.get("page_link") if each.proto.page == "practice")
    assert dict(parse_qsl(link.query_string)).get("data") == there
    documents = open_page(f"/practice?{link.query_string}").get("html")
    assert any('class="dt-paper"' in each.proto.body for each in documents)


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
    app = open_page("/splits?v=2&tab=cut", upload=data)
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
