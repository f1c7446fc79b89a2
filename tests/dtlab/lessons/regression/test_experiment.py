import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from dtcore.data.generators import generate
from dtcore.tree.routing import predict
from dtlab.lessons.regression.experiment import MOVING_ROW, deepen, extrapolate, plateaus, stump


def test_training_error_at_each_depth_is_scikit_learns():
    grown = deepen(generate("sine", 160, 0.25), 8)
    for depth, error in enumerate(grown.train_errors[1:], start=1):
        theirs = DecisionTreeRegressor(max_depth=depth).fit(grown.train.X, grown.train.y)
        assert error == pytest.approx(np.mean((theirs.predict(grown.train.X) - grown.train.y) ** 2))


def test_the_deepest_tree_overfits_on_most_seeds():
    errors = [deepen(generate("sine", 160, 0.25, seed), 10).held_out_errors for seed in range(20)]
    assert sum(each[-1] > each.min() for each in errors) >= 16


def test_an_outlier_moves_the_mean_and_its_split_but_not_the_median():
    by_mean, by_median = (stump(plateaus(60), name) for name in ("squared_error", "absolute_error"))
    assert (by_mean.splits[0].threshold, by_median.splits[0].threshold) == (7.5, 5.5)
    assert predict(by_mean, plateaus().X)[MOVING_ROW] == pytest.approx((60 + 13 + 9) / 3)
    assert predict(by_median, plateaus().X)[MOVING_ROW] == 12


def test_beyond_the_edge_every_answer_is_that_of_the_last_row_seen():
    for edge, tree, seen, beyond in extrapolate(generate("sine", 80), 10, 4):
        assert seen.X.max() == edge < beyond.X.min()
        assert tree.n_rows[0] == len(seen)
        assert set(predict(tree, np.append(beyond.X, 1e9)[:, None])) == {predict(tree, np.array([[edge]]))[0]}
