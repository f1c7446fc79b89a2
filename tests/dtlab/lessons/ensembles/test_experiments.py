from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.metrics import log_loss

from dtcore import (
    ForestClassifier,
    InputError,
    TreeClassifier,
    TreeRegressor,
)
from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.tree.routing import predict
from dtlab.lessons.ensembles.experiments import bias_variance, born_again, correlation
from dtlab.lessons.ensembles.experiments.boosting import boost
from dtlab.lessons.ensembles.experiments.instability import disagreement, variants_of
from dtlab.lessons.ensembles.experiments.rows import jittered, set_aside


@pytest.mark.parametrize("change", ["resample", "nudge"])
def test_eight_variants_give_different_trees_and_their_disagreement_is_a_count_of_votes(change):
    data = generate("blobs", 200, 0.3)
    variants = variants_of(data, change, max_depth=4)
    trees = [variant.tree for variant in variants]
    assert len({tuple(tree.splits) for tree in trees}) == 8
    for variant in variants:
        assert variant.data.weight.sum() == 200
        assert variant.moved.sum() == (10 if change == "nudge" else 0)
    votes = np.array([predict(tree, data.X) for tree in trees]).T
    expected = [1 - Counter(row).most_common(1)[0][1] / 8 for row in votes.tolist()]
    assert disagreement(trees, data.X).tolist() == expected
    assert 0 < np.mean(expected) < 0.25


def test_jitter_leaves_categories_blanks_and_constants_alone():
    X = pd.DataFrame({"size": [1.0, np.nan, 3.0, 9.0], "kind": list("abab"), "same": 7.0})
    data = Dataset.from_frame(X, [0, 1, 0, 1])
    moved = jittered(data.X, data, 1.0, np.random.default_rng(0))
    np.testing.assert_array_equal(moved[:, 1:], data.X[:, 1:])
    assert np.isnan(moved[1, 0])
    assert (moved[:, 0] != data.X[:, 0]).all()


def test_rows_that_are_all_alone_in_their_class_leave_nothing_to_validate():
    with pytest.raises(InputError, match="Too few rows"):
        set_aside(Dataset.from_frame(np.arange(5.0)[:, None], np.arange(5)))


def test_a_known_correlation_is_recovered_whatever_the_points_means():
    rng = np.random.default_rng(0)
    shared, own = rng.normal(0, 1, (30, 1, 4000)), rng.normal(0, 2, (30, 6, 4000))
    truth = rng.normal(0, 50, 4000)
    measured = correlation.Correlation(truth + shared + own, truth)
    assert measured.rho == pytest.approx(1 / 5, abs=0.003)
    assert measured.tree_variance == pytest.approx(5, rel=0.01)


@pytest.fixture(scope="module")
def correlations():
    return correlation.measure_correlations()


def test_more_features_make_trees_more_alike_and_the_variance_lies_on_the_formula(correlations):
    assert len(correlations[0].answers) >= 30
    assert np.all(np.diff([each.rho for each in correlations]) > 0)
    counts = np.arange(1, correlation.N_TREES + 1)
    for each in correlations:
        measured = [each.measured_variance(count) for count in counts]
        np.testing.assert_allclose(measured, each.formula_variance(counts), rtol=0.08)


@pytest.mark.parametrize("max_features", [1, 5])
def test_the_formula_foretells_scikit_learns_forests_on_other_training_sets(correlations, max_features):
    rng, points, answers = np.random.default_rng(99), correlation.fixed_points(), []
    for seed in range(60):
        data = correlation.training_set(rng)
        forest = RandomForestRegressor(10, max_features=max_features, random_state=seed)
        answers.append(forest.fit(data.X, data.y).predict(points))
    foretold = correlations[max_features - 1].formula_variance(np.array([10]))[0]
    assert np.var(answers, axis=0, ddof=1).mean() == pytest.approx(foretold, rel=0.15)


def test_bias_and_variance_add_up_and_move_opposite_ways_with_depth():
    tree, forest = bias_variance.fit_by_depth(0.3)
    for fits in (tree, forest):
        np.testing.assert_allclose(fits.squared_bias + fits.variance, fits.error)
    assert tree.squared_bias[0] > 10 * tree.squared_bias[-1]
    assert tree.variance[-1] > 1.5 * tree.variance[0]
    assert (forest.variance < tree.variance).all()
    data = generate("sine", bias_variance.N_ROWS, 0.3, seed=4)
    for place, depth in enumerate(bias_variance.DEPTHS):
        refitted = TreeRegressor(max_depth=depth).fit_dataset(data).predict(bias_variance.POINTS)
        np.testing.assert_allclose(tree.answers[place, 4], refitted)


def test_rounds_on_a_number_match_scikit_learn():
    rows = set_aside(generate("sine", 150, 0.3))
    # Whole numbers, so that no validation row falls on the other side of a threshold in float32.
    train, validation = (Dataset(each.schema, (each.X * 1000).round(), each.y, each.weight) for each in rows)
    rounds = boost(rows._make([train, validation]), 0.5, 2)
    theirs = GradientBoostingRegressor(learning_rate=0.5, max_depth=2).fit(train.X, train.y)
    errors = [np.mean((validation.y - stage) ** 2) for stage in theirs.staged_predict(validation.X)]
    np.testing.assert_allclose(rounds.validation_loss, errors)
    np.testing.assert_allclose(rounds.training_loss, theirs.train_score_)
    assert rounds.best == np.argmin(errors) < 50
    sums = [np.full(len(train), train.y.mean()), *theirs.staged_predict(train.X)]
    np.testing.assert_allclose(rounds.residuals[:, 0], train.y - sums[:-1], atol=1e-9)


@pytest.mark.parametrize("shape", ["moons", "blobs"])
def test_rounds_on_classes_are_judged_by_log_loss(shape):
    rounds = boost(set_aside(generate(shape, 120, 0.3)), 0.1, 1)
    validation = rounds.rows.validation
    stages = list(rounds.model.staged_output(validation.X))[::33]
    np.testing.assert_allclose(
        rounds.validation_loss[::33], [log_loss(validation.y, each) for each in stages]
    )


def test_born_again_trees_learn_the_ensembles_answers_and_follow_it_more_closely():
    lead = []
    for seed in range(4):
        rows = set_aside(generate("moons", 300, 0.3, seed))
        forest = ForestClassifier(n_estimators=30, random_state=0).fit_dataset(rows.train)
        result, X = born_again.fit_born_again(forest, rows), rows.validation.X
        lead.append(np.mean(result.born_again.fidelity - result.direct.fidelity))
    assert np.mean(lead) > 0
    assert len(result.relabelled) == len(rows.train) + born_again.N_SAMPLED
    assert (result.relabelled.labels == forest.predict(result.relabelled.X)).all()
    assert result.ensemble_score == forest.score_dataset(rows.validation)
    for data, small in ((result.relabelled, result.born_again), (rows.train, result.direct)):
        for place, n_leaves in enumerate(born_again.LEAVES):
            answers = TreeClassifier(max_leaf_nodes=n_leaves).fit_dataset(data).predict(X)
            assert small.fidelity[place] == pytest.approx(np.mean(answers == forest.predict(X)))
            assert small.scores[place] == pytest.approx(np.mean(answers == rows.validation.labels))
