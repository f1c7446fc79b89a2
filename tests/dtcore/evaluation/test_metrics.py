import numpy as np
import pytest
from sklearn import calibration, inspection, metrics

from dtcore import TreeClassifier, TreeRegressor
from dtcore.data.dataset import Dataset
from dtcore.evaluation.importance import permutation_importance
from dtcore.evaluation.metrics import (
    brier_score,
    calibration_curve,
    class_metrics,
    number_metrics,
    pr_curve,
    roc_curve,
    smoothed_output,
    wrong_rows,
)

seeds = pytest.mark.parametrize("seed", range(10))


@seeds
def test_class_metrics_match_scikit_learn(seed):
    """Class 3 is never answered, class 4 never occurs, and -1 is one that the tree does not know."""
    rng = np.random.default_rng(seed)
    y, answers = rng.integers(-1, 4, 40), rng.choice([0, 1, 2, 4], 40)
    ours = class_metrics(y, answers, 5)
    theirs = metrics.precision_recall_fscore_support(y, answers, labels=range(5), zero_division=0)
    np.testing.assert_array_equal(ours.confusion, metrics.confusion_matrix(y, answers, labels=range(5)))
    np.testing.assert_allclose([ours.precision, ours.recall, ours.f1, ours.support], theirs)
    assert ours.accuracy == pytest.approx(metrics.accuracy_score(y, answers))


@seeds
def test_number_metrics_match_scikit_learn(seed):
    y, answers = np.random.default_rng(seed).normal(size=(2, 30)) * 10.0 ** (seed - 5)
    y = y * (seed > 0)
    scorers = (metrics.mean_absolute_error, metrics.root_mean_squared_error, metrics.r2_score)
    np.testing.assert_allclose(number_metrics(y, answers), [scorer(y, answers) for scorer in scorers])


@seeds
def test_curves_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    scores = rng.integers(0, 2 + seed, 60) / (1 + seed)
    is_positive = rng.random(60) < scores / 2 + 0.2
    roc, pr = roc_curve(is_positive, scores), pr_curve(is_positive, scores)
    np.testing.assert_allclose(roc[:3], metrics.roc_curve(is_positive, scores, drop_intermediate=False))
    np.testing.assert_allclose(
        [pr.y[::-1], pr.x[::-1]], metrics.precision_recall_curve(is_positive, scores)[:2]
    )
    assert roc.area == pytest.approx(metrics.roc_auc_score(is_positive, scores))
    assert pr.area == pytest.approx(metrics.average_precision_score(is_positive, scores))


def test_a_curve_without_both_classes_has_no_area():
    none, scores = np.zeros(3, dtype=bool), np.array([0.1, 0.5, 0.9])
    assert np.isnan(
        [roc_curve(none, scores).area, roc_curve(~none, scores).area, pr_curve(none, scores).area]
    ).all()


@pytest.mark.parametrize("learner", [TreeClassifier, TreeRegressor])
def test_permutation_importance_agrees_with_scikit_learn(learner):
    X = np.random.default_rng(0).normal(size=(1500, 3))
    y = (2 * X[:, 0] + X[:, 1] > 0).astype(int)
    model = learner(max_depth=4).fit(X[:500] * [1, 1, 0], y[:500])
    held_out = Dataset.with_schema(model.schema_, X[500:], y[500:])
    ours = permutation_importance(model.tree_, held_out, repeats=30)
    theirs = inspection.permutation_importance(model, X[500:], y[500:], n_repeats=30, random_state=0)
    np.testing.assert_allclose(ours.mean, theirs.importances_mean, rtol=0.08)
    assert ours.mean[2] == ours.sd[2] == 0
    np.testing.assert_array_equal(held_out.X, X[500:])


def test_wrong_rows():
    X = [[0]] * 4
    assert wrong_rows(Dataset.from_frame(X, list("abab")), np.array([0, 0, 1, 1])).tolist() == [1, 2]
    assert wrong_rows(Dataset.from_frame(X, [1, 5, 0, -3], "regression"), np.zeros(4)).tolist() == [1, 3, 0]


@seeds
def test_calibration_matches_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    chances = rng.integers(0, 2 + seed, 80) / (1 + seed)
    is_positive = rng.random(80) < chances / 2 + 0.2
    ours = calibration_curve(is_positive, chances)
    np.testing.assert_allclose(
        [ours.observed, ours.claimed], calibration.calibration_curve(is_positive, chances)
    )
    assert ours.rows.sum() == 80
    assert brier_score(is_positive, chances) == pytest.approx(metrics.brier_score_loss(is_positive, chances))


def test_smoothing_is_laplaces_rule():
    tree = TreeClassifier().fit([[0]] + [[1]] * 8, list("abbbbbbcc")).tree_
    np.testing.assert_allclose(
        smoothed_output(tree, np.array([[0.0], [1]])), [[2 / 4, 1 / 4, 1 / 4], [1 / 11, 7 / 11, 3 / 11]]
    )
