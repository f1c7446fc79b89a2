import re

import numpy as np
import pytest

from dtcore.data.generators import generate
from dtcore.tree.routing import predict
from dtlab.lessons.regression.experiment import OutlierStump
from dtlab.lessons.regression.scenes import (
    HEIGHTS,
    beyond_scene,
    deepening_of,
    depth_verdict,
    extrapolations_of,
    outlier_scene,
    staircase_scene,
)
from tests.captions import captions_of, figures_in
from tests.harness import open_page, press, text_of


def figures(prompt, opening):
    text = text_of(press(open_page("/regression"), f"try-{prompt}"))
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", re.search(f"{opening}.*", text)[0])]


def test_the_deepest_tree_is_worse_as_the_answer_says():
    train, held_out, best_depth, best = figures("deep", "Worse")
    assert train < best < held_out
    assert best_depth < 10


def test_the_outlier_moves_the_mean_far_and_the_median_little():
    assert figures("outlier", "The mean goes") == [11, 27.3333, 11, 12]


def test_the_training_rows_end_where_the_wave_climbs():
    edge, _answer, inside, outside = figures("beyond", "No. Past")
    assert -0.3 < edge < 0.3
    assert outside > 2 * inside


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("noise", [0.0, 0.05, 0.3])
def test_depth_is_said_to_harm_only_where_the_captions_show_it(noise, seed):
    data = generate("sine", 100, noise, seed)
    _leaves, train, _shown, held_out, _hidden = np.transpose(
        [figures_in(caption) for caption in captions_of(staircase_scene(data))]
    )
    assert (np.diff(train) <= 0).all()
    assert ("higher again" in depth_verdict(deepening_of(data))) == (held_out[-1] > held_out.min())


def test_without_noise_the_page_does_not_blame_depth():
    assert "does no harm" in text_of(open_page("/regression?data=sine&data.noise=0"))
    assert "is higher again" in text_of(open_page("/regression"))


def test_the_mean_follows_the_outlier_and_the_median_stops():
    captions = captions_of(outlier_scene())
    means, medians = np.transpose([figures_in(caption) for caption in captions])
    sizes = np.array([len(OutlierStump("squared_error", height).targets) for height in HEIGHTS])
    assert (np.diff(means) > 0).all()
    assert (medians[12:] == 12).all()
    np.testing.assert_array_equal(np.diff(means) > 1, np.diff(sizes) < 0)
    assert ["pulled" in caption for caption in captions] == (sizes != 5).tolist()


@pytest.mark.parametrize("seed", range(3))
def test_past_the_edge_the_answer_is_the_printed_one_however_far(seed):
    data = generate("sine", 80, 0.3, seed)
    for step, caption in zip(extrapolations_of(data), captions_of(beyond_scene(data)), strict=True):
        edge, answer, *_errors = figures_in(caption)
        far = predict(step.tree, edge + np.array([[1e-6], [1], [1e9]]))
        assert far == pytest.approx([answer] * 3, abs=0.006)
        assert step.seen.y.min() <= far[0] <= step.seen.y.max()
