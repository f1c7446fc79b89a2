"""Each verdict agrees with the figures beside it, at every position of the slider and on several samples."""

import numpy as np
import pytest

from dtcore.tree.routing import predict
from dtlab.lessons.pitfalls.controls import balanced_classes, perfect_leak
from dtlab.lessons.pitfalls.drift import RISES, drift_scene
from dtlab.lessons.pitfalls.experiments.drift import TODAY, run_drift
from dtlab.lessons.pitfalls.importance import noise_scene, twins_scene
from dtlab.lessons.pitfalls.leak import leak_scene
from dtlab.lessons.pitfalls.overconfidence import overconfidence_scene
from dtlab.lessons.pitfalls.proxy import proxy_scene
from dtlab.lessons.pitfalls.rare_class import rare_class_scene
from dtlab.stage.parts import panels_of
from tests.captions import captions_of, figure, figures_in, words_at
from tests.harness import open_page, press, text_of

on_several_samples = pytest.mark.parametrize("seed", range(4))


def with_tiles(scene):
    """At each step: the caption, and the tiles below the picture as they read."""
    tiles = panels_of(scene.layout)[-1].tiles
    for step, caption in enumerate(captions_of(scene)):
        yield caption, [words_at(tile.value, step) for tile in tiles]


@on_several_samples
def test_the_gap_narrows_only_where_the_tiles_show_it(seed):
    scene = proxy_scene(seed)
    refused = panels_of(scene.layout)[-1].tiles[0]
    for step, caption in enumerate(captions_of(scene)):
        before, after = (np.ptp(figures_in(words_at(each, step))) for each in (refused.value, refused.note))
        assert ("narrows" in caption, "widens" in caption) == (after < before, after > before)
        assert after == before or figures_in(caption)[-2:] == pytest.approx([before, after])


def test_at_70_percent_the_first_sample_s_gap_widens():
    assert "widens from 2 to 6 points" in captions_of(proxy_scene(0))[4]


@on_several_samples
def test_the_test_holds_in_use_only_without_the_survey(seed):
    for caption, (tested, in_use, _clean) in with_tiles(leak_scene(seed)):
        assert ("holds in real use" in caption) == (tested == in_use)
    answer = perfect_leak(seed)
    assert ("No," in answer["verdict"]) == (figure(answer["in_use"]) < figure(answer["clean"]))


@pytest.mark.parametrize("seed", [0, 1, 2, 106])
def test_drift_is_blamed_only_if_there_is_some_and_the_future_is_worse(seed):
    for rise, (caption, tiles) in zip(RISES, with_tiles(drift_scene(seed)), strict=True):
        gap = figure(tiles[0]) - figure(tiles[2])
        if "does not mislead" in caption:
            assert abs(gap) <= 3.1
        else:
            assert abs(gap) >= 2.9
            assert ("brings only" in caption) == (rise > 0 and gap > 0)


def test_after_today_the_boundary_stays_flat():
    run = run_drift(RISES[-1])
    prices = np.arange(100.0)
    today, later = (predict(run.tree, np.column_stack([0 * prices + week, prices])) for week in (TODAY, 99))
    np.testing.assert_array_equal(today, later)


@on_several_samples
def test_a_tree_is_called_useless_only_if_it_raises_no_alarm(seed):
    for caption, (_accuracy, _recall, precision) in with_tiles(rare_class_scene(seed)):
        assert ("useless" in caption) == (not figures_in(precision))
    answer = balanced_classes(seed)
    assert (answer["verdict"] == "It falls.") == (figure(answer["accuracy"]) < figure(answer["before"]))


@on_several_samples
def test_noise_is_said_to_get_no_credit_only_if_its_bars_are_empty(seed):
    scene = noise_scene(seed)
    impurity, shuffled = (panel.updates[0].values["x"] for panel in panels_of(scene.layout))
    for step, caption in enumerate(captions_of(scene)):
        assert ("asks nothing" in caption) == (not any([*impurity.at(step)[2:], *shuffled.at(step)[2:]]))
        if "at most" in caption:
            assert 100 * max(shuffled.at(step)[2:]) <= figures_in(caption)[2] + 0.05


@on_several_samples
def test_twins_are_called_unequal_only_if_they_are(seed):
    for caption in captions_of(twins_scene(seed))[1:]:
        least, most, *_others = figures_in(caption)
        assert most - least >= 1.9 if "yet" in caption else most - least <= 2.1


@on_several_samples
def test_no_tree_beats_the_best_to_hope_for_and_a_sure_one_is_called_so(seed):
    scene = overconfidence_scene(seed)
    for _caption, (raw, smoothed, best) in with_tiles(scene):
        assert figure(best) <= min(figure(raw), figure(smoothed))
    assert "says 0% or 100% on 5,000 new days" in captions_of(scene)[0]
    assert "never says" in captions_of(scene)[-1]


@pytest.mark.parametrize(
    ("prompt", "verdict"), [("perfect", "No, it does worse."), ("balanced", "It falls.")]
)
def test_the_page_s_own_sample_springs_the_trap(prompt, verdict):
    assert verdict in text_of(press(open_page("/pitfalls?sample=3"), f"try-{prompt}")).replace("\\", "")
