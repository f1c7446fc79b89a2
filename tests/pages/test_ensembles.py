"""The words of the lesson must agree with the numbers that it computes."""

from dataclasses import replace

import numpy as np
import pytest

from dtcore.data.copies import mark_copies
from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtlab.lessons.ensembles import results
from dtlab.lessons.ensembles.bias_variance import bias_variance_facts
from dtlab.lessons.ensembles.controls import (
    MOONS,
    NOISE,
    RATE,
    SINE,
    forest_scores,
    long_steps,
    more_trees,
    prompts,
    validation_losses,
)
from dtlab.lessons.ensembles.experiments.rows import set_aside
from dtlab.stage.parts import panels_of
from tests.captions import captions_of, figure, figures_in
from tests.harness import change, click_tab, open_page, reload, tab_labels, text_of, widget


def answer_to(name):
    fields = next(prompt for prompt in prompts() if prompt.name == name).fields()
    return {key: value if key in {"verdict", "outcome"} else figure(value) for key, value in fields.items()}


def test_more_trees_do_not_overfit():
    facts = answer_to("more")
    assert facts["verdict"].startswith("No")
    assert facts["all"] > facts["one"] + 3
    assert abs(facts["all"] - facts["some"]) < 2


def test_fewer_features_lower_the_floor_at_the_price_of_bias():
    facts = answer_to("fewer")
    assert facts["verdict"] == "It falls."
    assert facts["one_floor"] < facts["all_floor"]
    assert facts["one_rho"] < facts["all_rho"]
    assert facts["one_sigma"] > facts["all_sigma"]
    assert facts["one_bias"] > facts["all_bias"]
    for end in ("one", "all"):
        assert facts[f"{end}_rho"] * facts[f"{end}_sigma"] == pytest.approx(facts[f"{end}_floor"], abs=0.007)


def test_whole_steps_turn_sooner_and_end_worse():
    facts = answer_to("rate")
    assert facts["verdict"] == "Only sooner."
    assert facts["long_round"] < facts["short_round"]
    assert facts["long_last"] > facts["short_last"] > facts["short_best"]


@pytest.mark.parametrize("seed", range(1, 5))
def test_on_other_samples_the_answers_follow_their_figures(seed):
    more = more_trees(forest_scores(replace(MOONS, rows=30, seed=seed)))
    assert more["verdict"].startswith("No") == (figure(more["all"]) >= figure(more["one"]))
    rate = long_steps(*(validation_losses(replace(SINE, rows=40, seed=seed), rate) for rate in (1.0, 0.3)))
    is_better = figure(rate["long_best"]) < figure(rate["short_best"])
    is_sooner = figure(rate["long_round"]) < figure(rate["short_round"])
    assert ("better" in rate["verdict"]) == is_better
    assert ("sooner" in rate["verdict"]) == (is_sooner and not is_better)


def test_a_forest_that_does_worse_than_its_first_tree_is_not_called_better():
    assert "happens to do better" in more_trees(np.linspace(0.9, 0.8, 200))["verdict"]


@pytest.mark.parametrize(("seed", "rate"), list(enumerate(RATE.options)))
@pytest.mark.parametrize("recipe", [("sine", 60, 0.3), ("blobs", 30, 0.0)])
def test_each_round_is_judged_by_the_losses_that_the_captions_print(recipe, seed, rate):
    captions = captions_of(results.boosting(set_aside(generate(*recipe, seed)), rate, 1, 0))
    losses = [figures_in(caption)[1] for caption in captions]
    for step, caption in enumerate(captions):
        assert ("at its lowest" in caption) == (losses[step] == min(losses))
        if "further to fall" in caption:
            assert min(losses[step:]) < losses[step]
        if "did better" in caption:
            assert losses[int(figures_in(caption)[2]) - 1] < losses[step]


@pytest.mark.parametrize("noise", NOISE.options)
def test_depth_is_said_to_cost_variance_only_where_it_does(noise):
    facts = bias_variance_facts(*results.fits_by_depth(noise))
    shallow, *_between, deep = map(figures_in, captions_of(results.bias_variance(noise)))
    assert ("variance rises" in facts["depth"]) == (deep[1] > shallow[1]) == (noise > 0.1)
    assert ("Averaging cuts" in facts["averaging"]) == (deep[3] < deep[1])


def test_at_every_max_features_the_floor_holds_and_bias_is_the_price():
    measured = results.correlations()
    assert all(each.measured_variance(n) > each.shared_variance for each in measured for n in (1, 8, 24))
    assert (np.diff([each.squared_bias for each in measured]) < 0).all()


def test_on_copied_noise_the_page_says_how_it_draws_and_counts_each_row_once():
    rng = np.random.default_rng(0)
    noise = Dataset.from_frame(rng.normal(size=(90, 3)).round(1), rng.integers(0, 2, 90))
    copied = noise.take(np.arange(270) % 90)
    text = text_of(open_page("/ensembles?tab=forest", upload=copied))
    assert "60 draws" in text
    assert "together with its copies" in text
    draws, found, _leaves, missed, _share = figures_in(
        *captions_of(results.one_tree(set_aside(mark_copies(copied).select([0, 1])), 1, 0))
    )
    assert draws == found + missed == 60


@pytest.mark.parametrize(
    "link", ["ensembles?tab=bias", "ensembles?tab=correlation", "pitfalls?", "regression?tab=outlier", "xor?",
             "xor?tab=noise", "xor?tab=spread"],
)  # fmt: skip
def test_a_tab_with_rows_of_its_own_says_so_once_data_is_chosen(link):
    assert "It does not use “Iris”" in text_of(open_page(f"/{link}&data=iris"))
    assert "It does not use" not in text_of(open_page(f"/{link}"))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("link", ["ensembles?change=nudge", "ensembles?tab=born-again", "xor?tab=cloud"])
@pytest.mark.parametrize("size", [1e308, 1e-310])
def test_values_that_cannot_be_multiplied_are_refused_by_name(link, size):
    data = generate("xor", 30, 0.0)
    app = open_page(f"/{link}", upload=replace(data, X=data.X * [1, size]))
    assert "“x2” are too large or too small" in app.error[0].value


def test_the_strip_of_partitions_spans_the_widest_floats():
    data = generate("xor", 30, 0.0)
    strip = panels_of(results.instability(replace(data, X=data.X * 1.5e308), "resample", 2, 0).layout)[-1]
    across = np.concatenate([trace["x"] for trace in strip.figure["data"]])
    assert (np.nanmin(across), np.nanmax(across)) == (0, 7.92)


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


def test_each_tab_keeps_its_settings_through_the_others_and_a_reload():
    app = open_page("/ensembles?tab=forest&forest.step=199&rate=1.0&depth=5")
    for label in ("Boosting", "One tree is jumpy"):
        click_tab(app, label)
    app = click_tab(reload(app), "Boosting")
    assert (widget(app, "rate").value, widget(app, "round-depth").value) == (1.0, 2)
    assert click_tab(app, "Grow a forest").query_params["forest.step"] == "199"
