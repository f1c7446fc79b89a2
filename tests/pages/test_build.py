import json
import re
from urllib.parse import urlencode

import pytest
import streamlit as st
from streamlit.components.v2.bidi_component.main import _make_trigger_id

from dtcore.growth.nodewise import plan_of
from dtlab.lessons.build.experiment import TrainValidation, TreeScores, greedy_tree, optimal_tree, spell_plan
from dtlab.lessons.build.scenes import verdict
from dtlab.lessons.build.tree_editor import MOST_LETTERS, TreeHistory, _make_room
from dtlab.shell.data.samples import load_sample
from tests import oracle
from tests.actions import act, action
from tests.harness import (
    change,
    checked,
    click_tab,
    components,
    go_to,
    link_of,
    open_page,
    press,
    reload,
    text_of,
)

CLASSES = load_sample("iris").schema


def tree_of(app):
    """The latest tree, also where the link leaves it out."""
    kept = app.session_state["dt-store"].kept
    histories = json.loads(kept.get("upload.notebooks") or kept.get("build.notebooks", "{}"))
    return [history["current"] for history in histories.values()][-1] if histories else ""


def select(app, node, *, with_button=None):
    """Send what the stage does for a click on a node, perhaps together with a click on a button."""
    if with_button:
        action(app, with_button).click()
    states = app._tree.get_widget_states()
    event = json.dumps([{"event": "select", "value": [node]}])
    states.widgets.add(
        id=_make_trigger_id(components(app, "stage")[0].id, "events"), json_trigger_value=event
    )
    return checked(app._run(states))


@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
@pytest.mark.parametrize("seed", [1, 3, 5])
def test_following_greedys_hints_builds_greedys_tree_through_blanks_and_categories(seed, criterion):
    data = oracle.awkward_data(seed, criterion, 60)
    app = change(open_page("/build", upload=data), "depth", 2)
    expected = plan_of(greedy_tree(TrainValidation.of(data).training, criterion, 2))
    for _split in expected:
        act(press(app, "show-hint"), "hint-greedy", "split")
    assert tree_of(app) == spell_plan(expected)
    assert "tree" not in app.query_params
    assert "build.notebooks" not in app.session_state["dt-store"].kept


def test_following_the_other_hints_builds_the_optimal_tree():
    app = open_page("/build?data=penguins&depth=2")
    expected = plan_of(optimal_tree(TrainValidation.of(load_sample("penguins")).training, 2))
    for _split in expected:
        act(press(app, "show-hint"), "hint-optimal", "split")
    assert app.query_params["tree"] == spell_plan(expected)


@pytest.mark.parametrize(
    "link", ["tree=0t99_o_o", "tree=0t0_o", "node=r0", "tab=puzzles&puzzle.tree=0t8_0t6_0t4_o_o_o_o"]
)
def test_a_damaged_tree_falls_back_with_a_note(link):
    app = open_page(f"/build?{link}")
    assert "could not be read" in text_of(app)
    assert tree_of(app) == ""


def test_a_tree_waits_with_its_data():
    app = act(open_page("/build?data=iris"), "finish")
    built = app.query_params["tree"]
    assert "tree" not in press(app, "dt-source-wine").query_params
    assert press(app, "dt-source-iris").query_params["tree"] == built


def test_a_tree_that_a_prompt_replaced_can_be_restored_even_after_a_reload():
    app = act(open_page("/build"), "split", "split")
    built = app.query_params["tree"]
    app = act(reload(press(app, "try-deep")), "restore-0")
    assert app.query_params["tree"] == built
    assert press(press(press(app, "undo"), "undo"), "undo").query_params["tree"].count("t") == 1


def test_a_tree_on_a_drawing_stays_out_of_the_link_and_a_puzzle_is_all_in_it():
    app = act(go_to(press(open_page("/draw"), "use"), "build"), "finish")
    assert set(app.query_params) == {"v", "data"}
    on_drawing = tree_of(app)
    act(press(act(change(click_tab(app, "Puzzles"), "puzzle", "board"), "split"), "show-hint"), "hint-greedy")
    shared = open_page(link_of(app))
    assert {"puzzle", "puzzle.tree", "puzzle.node", "puzzle.cut.step"} <= set(shared.query_params)
    assert tree_of(shared) == app.query_params["puzzle.tree"]
    assert tree_of(act(click_tab(reload(app), "On any data"), "restart", "restore-0")) == on_drawing


def test_the_tree_survives_a_visit_to_another_page():
    app = act(open_page("/build"), "finish")
    built = app.query_params["tree"]
    assert go_to(go_to(app, "xor"), "build").query_params["tree"] == built


def test_the_page_says_why_there_is_no_optimal_tree_or_offers_to_wait():
    assert "not for a numeric target" in text_of(open_page("/build?data=sine"))
    assert "only at depth 1 to 3" in text_of(act(open_page("/build"), "finish"))
    assert act(open_page("/build?data=wine&depth=3"), "finish").toggle(key="patient")


@pytest.mark.parametrize(
    ("mine", "expected"),
    [
        ((0.7, 0.7, 4), "Greedy is ahead on the training rows."),
        (
            (0.7999, 0.8001, 4),
            "Greedy is ahead on the training rows. The gap is too small to show in the figures.",
        ),
        ((0.8, 0.8, 3), "<b>You match greedy with fewer leaves.</b>"),
        (
            (0.8, 0.9, 4),
            "You are level with greedy on the training rows. But yours does better on the validation rows.",
        ),
        (
            (0.85, 0.7, 4),
            "<b>You beat greedy</b> on the training rows. But greedy does better on the validation rows.",
        ),
        (
            (0.9, 0.9, 4),
            "<b>You beat greedy</b> on the training rows. No tree of this depth makes fewer errors.",
        ),
    ],
)
def test_the_verdict_follows_the_scores(mine, expected):
    assert (
        verdict(TreeScores(*mine, 2), TreeScores(0.8, 0.8, 4, 2), TreeScores(0.9, 0.8, 4, 2), CLASSES)
        == expected
    )


@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
@pytest.mark.parametrize("seed", [1, 3])
def test_a_chosen_node_has_its_own_cut_chosen_so_replacing_it_changes_nothing(seed, criterion):
    data = oracle.awkward_data(seed, criterion, 60)
    app = act(change(open_page("/build", upload=data), "depth", 3), "finish")
    built, tree = tree_of(app), greedy_tree(TrainValidation.of(data).training, criterion, 3)
    for node in (node for node, split in enumerate(tree.splits) if split):
        assert action(select(app, node), "split").label == "Replace this split"
        assert tree_of(act(app, "split")) == built


def test_moving_a_chosen_nodes_cut_replaces_it_on_its_own_feature():
    app = select(open_page("/build?tab=puzzles&puzzle=stripes&puzzle.tree=1t2.5_o_0t5_o_o"), 0)
    query = app.query_params | {"puzzle.cut.step": int(app.query_params["puzzle.cut.step"]) + 1}
    moved = act(open_page(f"/build?{urlencode(query)}"), "split")
    assert re.fullmatch(r"1t2\.[56]\d*_o_o", tree_of(moved))


@pytest.mark.parametrize("button", ["split", "prune"])
def test_a_click_meant_for_one_node_never_acts_on_another(button):
    app = open_page("/build?tab=puzzles&puzzle.tree=0t6.7_0t5_o_o_o&puzzle.node=r0")
    built = tree_of(app)
    assert tree_of(select(app, 0, with_button=button)) == built
    assert app.query_params["puzzle.node"] == "r"


def test_a_second_click_from_the_screen_before_makes_no_second_split():
    app = open_page("/build")
    action(app, "split").click()
    click = app._tree.get_widget_states()
    once = tree_of(checked(app._run(click)))
    assert tree_of(checked(app._run(click))) == once != ""


def test_a_click_outlasts_a_run_that_is_cut_short(monkeypatch):
    def cut_short(*_arguments):
        monkeypatch.undo()
        st.rerun()

    app = open_page("/build?depth=1")
    monkeypatch.setattr("dtlab.lessons.build.tree_editor.run_heavy", cut_short)
    assert tree_of(act(app, "finish")).count("t") == 1


def test_each_puzzle_keeps_its_tree():
    app = act(open_page("/build?tab=puzzles"), "finish")
    built = app.query_params["puzzle.tree"]
    assert "puzzle.tree" not in change(app, "puzzle", "board").query_params
    assert change(app, "puzzle", "bands").query_params["puzzle.tree"] == built


def test_old_edits_give_way_before_attempts_and_the_present_tree_stays():
    long = "o" * (MOST_LETTERS // 3)
    old, new = TreeHistory("a", [long, long], [], [long]), TreeHistory("b", [long, "c"])
    _make_room([old, new])
    assert (old, new) == (TreeHistory("a", [long], [], [long]), TreeHistory("b", [long, "c"]))


def percentages(app):
    return [float(figure) for figure in re.findall(r"([\d.]+)%", text_of(app).replace("\\", ""))]


def test_greedy_fails_the_stripes_by_peeling_off_an_outer_one():
    app = press(open_page("/build?data=iris"), "try-stripes")
    feature, threshold = re.match(r"(\d)t([\d.]+)", app.query_params["puzzle.tree"]).groups()
    assert (feature, abs(float(threshold) - 5)) == ("1", pytest.approx(2.5, abs=0.1))
    (training,) = percentages(app)
    assert training < 90


def test_deep_greedy_fits_nearly_every_training_row_and_does_clearly_worse_on_the_others():
    training, validation = percentages(press(open_page("/build?data=iris&criterion=entropy"), "try-deep"))
    assert training >= 98
    assert validation <= training - 5
