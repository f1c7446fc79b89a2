"""What /algorithms says, against its own figures: at every slider position, over several seeds."""

import re

import numpy as np
import pandas as pd
import pytest

from dtcore import C45Classifier, ID3Classifier, TreeClassifier
from dtcore.data.dataset import Dataset
from dtcore.pruning.pessimistic import MARGIN
from dtlab.derivations.node_scores import scores_at, verdict
from dtlab.derivations.scoreboard import feature_lines
from dtlab.lessons.algorithms import identifier, pruning
from dtlab.lessons.algorithms.controls import CONFIDENCE, RAISING, identifier_facts, one_hot_facts
from dtlab.lessons.algorithms.experiment import exam_results
from dtlab.lessons.algorithms.node import node_scene
from dtlab.lessons.algorithms.trees import fitted
from dtlab.shell.data.samples import load_sample
from dtlab.stage.parts import panels_of
from dtlab.text.translate import LANGUAGES, use_language
from tests.captions import captions_of, figure, figures_in, words_at


def coarse_table(seed, n_rows=24):
    """So few values that ties abound. With an odd seed, two columns are the same."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({name: rng.choice(list("pqr"), n_rows) for name in "abc"})
    X["c"] = X["a" if seed % 2 else "c"]
    return Dataset.from_frame(X.assign(d=rng.integers(0, 9, n_rows)), rng.choice(["no", "yes"], n_rows))


def test_the_ids_win_or_lose_as_the_caption_says():
    perfect = Dataset.from_frame(pd.DataFrame({"a": list("ppqq")}), list("nnyy"))
    tables, told = (
        [load_sample("buyers"), load_sample("weather"), coarse_table(0, 6), coarse_table(1, 8), perfect],
        set(),
    )
    for trial in (each for data in tables for seed in range(8) for each in identifier.trials_of(data, seed)):
        caption = words_at(identifier.caption(trial), 0)
        *gains, gain = (round(score.information_gain, 9) for score in trial.scores)
        *ratios, ratio = (round(score.gain_ratio, 9) for score in trial.scores)
        by_c45 = trial.c45_choice is not None and trial.c45_choice.feature == len(gains)
        claims = {
            "Even C4.5 takes": by_c45,
            "the best gain ratio. C4.5 declines": ratio > max(ratios) and not by_c45,
            "and they lose": gain > max(gains) and ratio <= max(ratios),
            "gain nothing": gain == 0,
            "gains as much": gain == max(gains),
            "gains more": gain < max(gains),
        }
        (claim,) = (claim for claim in claims if claim in caption)
        assert claims[claim], caption
        told.add(claim)
    assert told == set(claims)


@pytest.mark.parametrize("confidence", CONFIDENCE.options)
def test_each_pruning_decision_follows_from_the_figures_in_its_caption(confidence):
    for data in (RAISING.load(), *(exam_results(seed=seed) for seed in range(4))):
        *decisions, ending = captions_of(pruning.pessimism_scene(data, confidence))
        for caption in decisions:
            chosen, other, *_margin = figures_in(caption)
            if caption.endswith("stays."):
                assert chosen < other
            elif caption.endswith("cut.") or "no more than" in caption:
                assert chosen <= other + MARGIN + 0.01
            else:
                assert chosen <= other
        model = C45Classifier(confidence=confidence).fit_dataset(data)
        assert figures_in(ending) == sorted({model.grown_tree_.n_leaves, model.get_n_leaves()}, reverse=True)


def test_a_large_tree_shows_its_first_decisions_and_its_true_end():
    data = coarse_table(0, 1000)
    data = data.with_columns(data.schema.features[:3], np.random.default_rng(1).integers(0, 3, (1000, 3)))
    scene, model = pruning.pessimism_scene(data, 0.25), C45Classifier().fit_dataset(data)
    assert 1 < scene.n_steps < len(model.pruning_.steps)
    assert scene.steps.values[0] == f"1 of {len(model.pruning_.steps)}"
    assert words_at(panels_of(scene.layout)[0].title, scene.n_steps - 1) == f"{model.get_n_leaves()} leaves"


@pytest.mark.parametrize("learner", [ID3Classifier, C45Classifier, TreeClassifier])
def test_a_nodes_verdict_names_every_tie_and_no_other(learner):
    n_ties = 0
    for data in (coarse_table(seed, 16) for seed in range(12)):
        model = learner().fit_dataset(data)
        for scored in (scores_at(model, data, node) for node in np.flatnonzero(~model.tree_.is_leaf)):
            if scored.c45:
                values = [-1 if score.objection else score.gain_ratio for score in scored.c45.scores]
            elif scored.id3:
                values = [score.information_gain for score in scored.scores]
            else:
                values = [found.gain.max() if found else -1 for found in scored.two_way.features]
            best = [name for name, value in zip("abcd", values, strict=True) if value > max(values) - 1e-9]
            ties = "".join(sentence for sentence in verdict(scored) if "ties with" in sentence)
            assert re.findall("“(.)”", ties) == (best[1:] if max(values) >= 0 else [])
            n_ties += bool(ties)
    assert n_ties


def test_the_threshold_charge_is_blamed_only_if_it_lowered_the_ratio():
    blamed = []
    for seed in range(10):
        X = np.random.default_rng(seed).integers(0, [2, 3, 9, 30], (60, 4))
        data = Dataset.from_frame(X, (X / X.max(axis=0)).sum(axis=1) > 2)
        model = C45Classifier(prune=False).fit_dataset(data)
        for scored in filter(None, (scores_at(model, data, node) for node in range(len(model.tree_)))):
            blamed += re.findall(r"\(([\d.]+)\), but the [^.]* leaves? ([\d.]+)\.", " ".join(verdict(scored)))
    assert blamed
    assert all(float(left) < float(before) for before, left in blamed)


def test_numbers_in_one_of_id3s_ranges_are_not_called_a_single_value():
    X = pd.DataFrame({"x": range(12), "kind": list("abababababab")})
    data = Dataset.from_frame(X, list("nynynnnnyyyy"))
    scored = scores_at(ID3Classifier().fit_dataset(data), data, 1)
    assert feature_lines(scored, scored.scores[0])[0] == ["All its values here lie in one range."]


def test_of_very_many_features_the_leaders_are_worked_out_and_the_rest_are_counted():
    X = np.random.default_rng(0).normal(size=(60, 200))
    scene = node_scene(Dataset.from_frame(X, X[:, 150] > 0), "cart", 0)
    table = next(panel for panel in panels_of(scene.layout) if panel.kind == "table")
    assert table.row_steps[150] == scene.start
    assert sorted(step for step in table.row_steps if step is not None) == list(range(scene.n_steps))
    assert f"for the {scene.n_steps} leading features of 200" in scene.json


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_the_answers_say_of_the_buyers_and_the_penguins(language):
    with use_language(language):
        buyers, penguins = load_sample("buyers"), load_sample("penguins")
        facts = identifier_facts()
    id3, c45 = (fitted(buyers, algorithm) for algorithm in ("id3", "c45"))
    assert id3.score_dataset(buyers) == 1
    assert id3.tree_.splits[0].features == c45.tree_.splits[0].features
    assert c45.get_n_leaves() < id3.get_n_leaves()
    assert figure(facts["ratio"]) > figure(facts["rival"])
    assert identifier.trials_of(buyers, 0)[-1].c45_scores[-1].objection.code == "small_branches"
    on_penguins = identifier.trials_of(penguins, 0)[-1]
    assert (
        on_penguins.choice("information_gain") is on_penguins.labels is not on_penguins.choice("gain_ratio")
    )


@pytest.mark.parametrize("seed", range(4))
def test_one_hot_is_called_worse_only_if_it_scores_less(seed):
    facts = one_hot_facts(seed)
    assert (facts["verdict"] == "It is worse.") == (figure(facts["encoded"]) < figure(facts["native"]))
    assert facts["verdict"] == "It is worse." or seed
