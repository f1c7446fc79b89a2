"""What /missing says, against the rows' own answers: at every slider position, over several seeds."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.stats import binomtest

from dtcore.data.dataset import Dataset
from dtlab.lessons.missing.controls import (
    MOONS,
    default_removal,
    dropping_facts,
    failing_facts,
    telling_facts,
)
from dtlab.lessons.missing.experiment import Trial
from dtlab.lessons.missing.scenes import (
    comparison_caption,
    comparison_trials,
    later_caption,
    later_trials,
    one_row_scene,
    row_examples_of,
    strategy_names,
)
from tests.captions import captions_of, figure, figures_in, words_at

SEEDS = range(3)
NAMES = strategy_names()


def experiment(source, cause, seed):
    data = replace(MOONS, source=source, rows=300).load()
    return data, replace(default_removal(data), cause=cause, seed=seed)


def named(caption, before):
    found = re.search(rf"{before}: (.*?)\.(?: |$)", caption)
    return {NAMES.index(name) for name in found[1].split(", ")} if found else set()


@pytest.mark.parametrize(("source", "cause"), [("xor", "random"), ("moons", "column"), ("moons", "answer")])
def test_a_clear_lead_passes_the_test_and_no_other_seed_reverses_it(source, cause):
    leads = set()
    for seed in SEEDS:
        for step, trial in enumerate(comparison_trials(*experiment(source, cause, seed))):
            caption = words_at(comparison_caption(trial), 0)
            right = trial.answers == trial.data.y
            scores = right.sum(axis=1)
            best, behind = named(caption, "%"), named(caption, "every fold")
            assert caption.startswith("All five") == (np.ptp(scores) == 0)
            assert 100 * right.mean(axis=1).max() in map(pytest.approx, figures_in(caption), [0.002] * 9)
            assert best in (set(), set(np.flatnonzero(scores == scores.max())))
            for first, second in ((first, second) for first in best for second in behind):
                differ = right[first] != right[second]
                assert binomtest(right[first, differ].sum(), differ.sum()).pvalue < 0.05 / 10
                leads.add((step, first, second))
    assert not any((step, second, first) in leads for step, first, second in leads)
    assert leads or source == "xor"


@pytest.mark.parametrize("cause", ["random", "column", "answer"])
def test_a_shift_is_named_only_between_figures_that_differ(cause):
    for seed in SEEDS:
        trials = later_trials(*experiment("moons", cause, seed), 10 * seed)
        for trial in trials:
            caption = words_at(later_caption(trial, trials[0], "some"), 0)
            changed = (trial.answers != trials[0].answers).sum(axis=1)
            assert ("no answer has changed" in caption) == (not changed.any())
            if shift := re.search(r"“(.*)” for (\S+) of the rows, up from (\S+%)", caption):
                answers = trial.data.schema.labels(trial.answers[changed.argmax()])
                assert figure(shift[2]) == pytest.approx(100 * (answers == shift[1]).mean(), abs=0.051)
                assert figure(shift[2]) > figure(shift[3])
            if moved := re.search(r"gone from (\S+) to (\S+%)", caption):
                assert moved[1] != moved[2]


def test_changes_that_cancel_out_are_no_shift():
    data, folds = Dataset.from_frame(np.arange(4)[:, None], [0, 0, 1, 1]), np.zeros(4)
    start, now = (Trial(data, np.array([answers] * 5), folds) for answers in ([0, 1, 0, 1], [1, 0, 0, 1]))
    assert words_at(later_caption(now, start, "30%"), 0).endswith(
        "changed 50.0% of its answers. It gives each answer as often as before. Its accuracy is still 50.0%."
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rows_path_is_told_as_the_trees_take_it(seed, monkeypatch):
    data, removal = experiment("moons", "answer", seed)
    examples = row_examples_of(data, removal, 30)
    monkeypatch.setattr("dtlab.lessons.missing.scenes.row_examples_of", lambda *_given: examples)
    for place, row in enumerate(examples.rows.X):
        captions = captions_of(one_row_scene(data, removal, 30, place))
        for model, caption in zip(examples.models, captions, strict=True):
            if "never asks" in caption:
                known = np.tile(row, (2, 1))
                known[:, removal.column] = -9, 9
                assert set(model.predict(known)) == set(model.predict(row[None]))
            else:
                assert "x" in caption
        assert not any("It ends in" in caption for caption in captions[:-1])


@cache
def answers(seed):
    recipe = replace(MOONS, seed=seed)
    return dropping_facts(recipe), telling_facts(recipe), failing_facts(recipe)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_prompts_verdict_agrees_with_its_figures(seed):
    dropping, telling, failing = answers(seed)
    assert "not safe" not in dropping["verdict"] or figure(dropping["drop"]) < figure(dropping["fill"])
    assert figure(dropping["left"]) > 60
    loss = figure(telling["whole"]) - figure(telling["side"])
    assert loss < 2.1 if telling["verdict"].startswith("Next to none") else loss > 1.9
    assert figure(failing["after"]) > figure(failing["before"])


def test_the_lessons_own_scene_makes_its_points():
    dropping, telling, _failing = answers(MOONS.seed)
    assert dropping["verdict"] == "It is not safe."
    assert telling["verdict"].startswith("Next to none")
