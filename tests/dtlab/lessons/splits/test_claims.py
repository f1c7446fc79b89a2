"""What /splits says, against gains worked out in plain Python: at every node, over several seeds."""

import numpy as np
import pandas as pd
import pytest

from dtcore.data.dataset import Dataset
from dtcore.growth.nodewise import address_of
from dtlab.lessons.splits import experiment, mix
from dtlab.lessons.splits.candidates import ALL_FEATURES, listing_of
from dtlab.lessons.splits.cut import node_cut_scene
from dtlab.lessons.splits.experiment import ChosenNode, Extras
from dtlab.lessons.splits.node import disputes, full_tree, verdict, view_of
from dtlab.shell.data.samples import load_sample
from dtlab.stage.parts import panels_of
from dtlab.text.translate import LANGUAGES, use_language
from tests.calculator import gain
from tests.captions import captions_of, figures_in, words_at


def gains_by_hand(rows, criterion):
    cuts = [column <= value for column in rows.X.T for value in np.unique(column)[:-1]]
    return np.array([gain(criterion, rows.y.tolist(), left) for left in cuts]).round(9)


@pytest.mark.parametrize("seed", range(6))
def test_the_winner_its_ties_and_the_second_opinion(seed):
    rng = np.random.default_rng(seed)
    data = Dataset.from_frame(rng.integers(0, 6, (30, 3)), rng.integers(0, 3, 30))
    tree, ringed = full_tree(data, "gini"), disputes(data, "gini")
    for node in np.flatnonzero(~tree.is_leaf):
        view = view_of(ChosenNode(data, "gini", address_of(tree, node)))
        said = words_at(verdict(view), 0)
        by_gini, by_entropy = (gains_by_hand(view.rows, name) for name in ("gini", "entropy"))
        n_best = np.count_nonzero(by_gini == by_gini.max())
        assert ("No question gains" in said) == (by_gini.max() == 0)
        assert ("The winner" in said) == (n_best == 1 and by_gini.max() > 0)
        assert ("questions tie" in said) == (n_best > 2 and by_gini.max() > 0)
        assert ("disagrees" in said) == (by_entropy[by_gini.argmax()] < by_entropy.max()) == (node in ringed)


@pytest.mark.parametrize("n_third", range(mix.N_ROWS + 1))
def test_a_mix_is_pure_or_as_mixed_as_two_draws_say(n_third):
    for n_first, caption in enumerate(captions_of(mix.mix_scene(n_third))):
        rows = np.repeat(range(3), [n_first, mix.N_ROWS - n_first, n_third])
        if len(set(rows)) == 1:
            assert "is pure" in caption
        else:
            assert figures_in(caption) == pytest.approx([(rows != rows[:, None]).mean()], abs=0.51e-4)
            assert ("No mix on the slider" in caption) == (2 * n_first == mix.N_ROWS)


@pytest.mark.parametrize("seed", range(6))
def test_the_search_opens_short_of_the_answer_and_is_told_how_it_goes(seed):
    rng = np.random.default_rng(seed)
    data = Dataset.from_frame(rng.integers(0, 12, (40, 3)), rng.integers(0, 2, 40))
    best = gains_by_hand(data, "gini").max()
    for column in range(3):
        scene = node_cut_scene(ChosenNode(data, "gini"), column, None, None, Extras())
        gains, tiles = gains_by_hand(data.select([column]), "gini"), panels_of(scene.layout)[-3:]
        assert gains[scene.start] < gains.max()
        before = (data.y != data.y[:, None]).mean()
        for step, (here, caption) in enumerate(zip(gains, captions_of(scene), strict=True)):
            assert ("Another cut gains more" in caption) == (here < gains.max())
            assert ("top of this curve" in caption) == (here == gains.max() < best)
            assert ("You have found it" in caption) == (here == best)
            shown = [float(words_at(each.tiles[0].value, step)) for each in tiles]
            assert shown == pytest.approx([before, before - here, here], abs=0.51e-4)


def test_what_the_answers_say_of_the_melons_and_the_wines():
    weights = load_sample("melons").X[:, 1]
    assert np.count_nonzero(weights == weights.min()) == 1
    wine = view_of(ChosenNode(load_sample("wine"), "gini"))
    assert not set(wine.explained["gini"].ties) & set(wine.explained["entropy"].ties)


def test_a_bounded_list_holds_the_best_with_their_true_figures(monkeypatch):
    monkeypatch.setattr(experiment, "_MOST_BYTES", 40_000)
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"x": rng.normal(size=150), "few": rng.choice(list("abcdefgh"), 150)})
    data = Dataset.from_frame(
        X.assign(many=rng.choice(list("abcdefghijklmnopqrst"), 150)), np.arange(150) % 3
    )
    found = listing_of(ChosenNode(data, "gini"), ALL_FEATURES)
    every_gain, gains, sizes = (
        np.hstack([each.gain for each in found.by_feature]),
        found.gains(found.listed),
        found.sizes(),
    )
    assert 20 < len(found.listed) < len(every_gain)
    assert gains["gini"].min() >= np.delete(every_gain, found.listed).max() - 1e-12
    for owner, each in enumerate(found.by_feature):
        assert every_gain[found.drawn][found.owner[found.drawn] == owner].max() == each.gain.max()
    for step in range(len(found.listed)):
        left = found.view.own.split(found.choice(step)).branches(data.X, np.arange(150)) == 0
        assert sizes[:, step].tolist() == [left.sum(), (~left).sum()]
        assert [gains[name][step] for name in gains] == pytest.approx(
            [gain(name, data.y.tolist(), left) for name in gains]
        )


def test_a_step_is_the_same_candidate_in_every_language(monkeypatch):
    monkeypatch.setattr(experiment, "_MOST_BYTES", 40_000)
    upload, lengths = load_sample("penguins"), set()
    for language in LANGUAGES:
        with use_language(language):
            sample = listing_of(ChosenNode(load_sample("penguins"), "gini", is_built_in=True), ALL_FEATURES)
            assert len(sample.listed) == len(sample.owner)
            lengths.add(len(listing_of(ChosenNode(upload, "gini"), ALL_FEATURES).listed))
    assert len(lengths) == 1
    assert lengths.pop() < len(sample.listed)
