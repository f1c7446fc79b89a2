"""The words of the lesson must agree with the numbers that it computes."""

import re

import numpy as np
import pytest

from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.experiments.ensembles.rows import set_aside
from dtlab.lessons.ensembles import results
from dtlab.lessons.ensembles.prompts import prompts
from dtlab.lessons.ensembles.sections import MOONS, SINE
from dtlab.stage.parts import panels_of
from tests.harness import change, click_tab, open_page, tab_labels


def answer_to(name):
    fields = next(prompt for prompt in prompts() if prompt.name == name).fields()
    return {key: float(re.sub("%", "", str(value))) for key, value in fields.items()}


def test_more_trees_do_not_overfit():
    facts = answer_to("more")
    assert facts["all"] > facts["one"] + 3
    assert abs(facts["all"] - facts["some"]) < 2


def test_fewer_features_lower_the_floor_at_the_price_of_bias():
    facts = answer_to("fewer")
    assert facts["one_floor"] < facts["all_floor"]
    assert facts["one_rho"] < facts["all_rho"]
    assert facts["one_sigma"] > facts["all_sigma"]
    assert facts["one_bias"] > facts["all_bias"]
    for end in ("one", "all"):
        assert facts[f"{end}_rho"] * facts[f"{end}_sigma"] == pytest.approx(facts[f"{end}_floor"], abs=0.007)


def test_whole_steps_turn_sooner_and_end_worse():
    facts = answer_to("rate")
    assert facts["long_round"] < facts["short_round"]
    assert facts["long_last"] > facts["short_last"] > facts["short_best"]


def test_the_drawn_sum_is_the_drawn_trees_added_up():
    rows = set_aside(SINE.load())
    residuals, _tree, total, _loss = panels_of(results.boosting(rows, 0.3, 2, 0).layout)
    x, running = rows.train.X[:, 0], np.full(len(rows.train), rows.train.y.mean())
    for step in range(100):
        np.testing.assert_allclose(residuals.overlays[1].y.at(step), rows.train.y - running, atol=1e-9)
        tree, drawn = residuals.overlays[2], total.overlays[1]
        running += 0.3 * np.interp(x - 1e-9, tree.x.at(step), tree.y.at(step))
        np.testing.assert_allclose(np.interp(x - 1e-9, drawn.x, drawn.y.at(step)), running, atol=1e-9)


def test_an_opened_tree_is_the_one_at_the_slider_with_its_missed_rows_hollow():
    rows = set_aside(MOONS.load())
    newest = panels_of(results.forest(rows, 1).layout)[0]
    opened = panels_of(results.one_tree(rows, 1, 7).layout)[1].points
    hollow = np.array([opened.swatches[place].hollow for place in opened.swatch])
    np.testing.assert_array_equal(hollow, newest.points.size.at(7) == 0)
    assert 0.25 < hollow.mean() < 0.5


@pytest.mark.parametrize(
    ("link", "setting", "value"),
    [
        ("tab=instability&data=surface", "change", "nudge"),
        ("tab=forest&data=diabetes&open=1", "features", 2),
        ("tab=bias", "noise", 0.5),
        ("tab=boosting&data=iris", "class", 2),
        ("tab=boosting&rate=0.01", "round-depth", 4),
        ("tab=born-again&data=penguins", "teacher", "boosting"),
    ],
)
def test_each_setting_works_and_enters_the_link(link, setting, value):
    app = change(open_page(f"/ensembles?{link}"), setting, value)
    assert not app.error
    assert str(value) in app.query_params[setting]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("task", ["classification", "regression"])
def test_data_that_one_question_settles_draws_in_every_tab(task):
    X = np.sign(generate("xor", 24).X)
    app = open_page("/ensembles?rate=1.0", upload=Dataset.from_frame(X, X[:, 0], task))
    for label in tab_labels(app):
        assert not click_tab(app, label).error
