import pytest

from dtcore.building.rivals import Arena, Standing, greedy_tree, optimal_tree
from dtcore.building.spelling import spell_plan
from dtcore.growth.nodewise import plan_of
from dtlab.lessons.build.scoreboard import verdict
from dtlab.shell.data.samples import load_sample
from tests import oracle
from tests.harness import change, go_to, open_page, press, text_of


def tree_of(app):
    (notebook,) = app.session_state["dt-notebooks"].values()
    return notebook.current


@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
@pytest.mark.parametrize("seed", [1, 3, 5])
def test_following_greedys_hints_builds_greedys_tree_through_blanks_and_categories(seed, criterion):
    data = oracle.awkward_data(seed, criterion, 60)
    app = change(open_page("/build", upload=data), "depth", 2)
    expected = plan_of(greedy_tree(Arena.of(data).training, criterion, 2))
    for _split in expected:
        press(press(press(app, "show-hint"), "hint-greedy"), "split")
    assert tree_of(app) == spell_plan(expected)
    assert "tree" not in app.query_params


def test_following_the_other_hints_builds_the_optimal_tree():
    app = open_page("/build?data=penguins&depth=2")
    expected = plan_of(optimal_tree(Arena.of(load_sample("penguins")).training, 2))
    for _split in expected:
        press(press(press(app, "show-hint"), "hint-optimal"), "split")
    assert app.query_params["tree"] == spell_plan(expected)


@pytest.mark.parametrize(
    "link", ["tree=0t99_o_o", "tree=0t0_o", "node=r0", "tab=puzzles&puzzle.tree=0t8_0t6_0t4_o_o_o_o"]
)
def test_a_damaged_tree_falls_back_with_a_note(link):
    app = open_page(f"/build?{link}")
    assert "could not be read" in text_of(app)
    assert tree_of(app) == ""


def test_a_tree_left_behind_on_other_data_can_be_restored():
    app = press(open_page("/build?data=iris"), "finish")
    built = app.query_params["tree"]
    press(press(app, "dt-source-wine"), "dt-source-iris")
    assert "tree" not in app.query_params
    assert press(app, "restore-0").query_params["tree"] == built


def test_the_tree_survives_a_visit_to_another_page():
    app = press(open_page("/build"), "finish")
    built = app.query_params["tree"]
    assert go_to(go_to(app, "xor"), "build").query_params["tree"] == built


def test_the_page_says_why_there_is_no_optimal_tree_or_offers_to_wait():
    assert "not for a numeric target" in text_of(open_page("/build?data=sine"))
    assert "only at depth 1 to 3" in text_of(press(open_page("/build"), "finish"))
    assert press(open_page("/build?data=wine&depth=3"), "finish").toggle(key="patient")


@pytest.mark.parametrize(
    ("mine", "expected"),
    [
        ((0.7, 0.7, 4), "Greedy is ahead on the training rows."),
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
    assert verdict(Standing(*mine, 2), Standing(0.8, 0.8, 4, 2), Standing(0.9, 0.8, 4, 2)) == expected
