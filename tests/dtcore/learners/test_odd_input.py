"""What a DataFrame may hold, on every estimator."""

from datetime import time

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import dtcore
from dtcore import C45Classifier, InputError, TreeClassifier

ESTIMATORS = [name for name in dtcore.__all__ if name.endswith(("Classifier", "Regressor"))]
STEPS = np.arange(40)
LATE = (STEPS >= 20).astype(int)


@pytest.mark.parametrize("name", ESTIMATORS)
@pytest.mark.parametrize(
    ("x", "y", "weight"),
    [([1.0], [1], None), (STEPS, STEPS * 0 + 1, None), (STEPS, LATE, LATE)],
    ids=["one row", "one answer", "one answer with weight"],
)
def test_with_nothing_to_learn_the_answer_is_constant(name, x, y, weight):
    X = pd.DataFrame({"x": x})
    model = getattr(dtcore, name)().fit(X, y, weight)
    assert model.predict(X) == pytest.approx(1)
    assert len(model.predict(X[:0])) == 0


@pytest.mark.parametrize(
    "column",
    [
        pd.to_timedelta(STEPS, "min"),
        [time(9, minute) for minute in STEPS],
        pd.period_range("2020-01", periods=40, freq="M"),
    ],
    ids=["duration", "time of day", "period"],
)
def test_times_keep_their_order(column):
    X = pd.DataFrame({"t": column})
    model = TreeClassifier().fit(X[1::2], LATE[1::2])
    assert model.score(X[:20], LATE[:20]) == model.score(X[21:], LATE[21:]) == 1


@pytest.mark.parametrize(
    ("X", "y", "code"),
    [
        ([[1], [2], [3]], ["a", np.nan, "b"], "missing_target"),
        ([[1], [2]], ["a", 1], "mixed_classes"),
        ([[1], [2]], [0, np.inf], "continuous_target"),
        (STEPS[:, None], STEPS / 7, "continuous_target"),
        ([[1], [2]], pd.to_datetime([0, 1]), "odd_target"),
        (pd.DataFrame({"x": [*STEPS[1:] / 2, "?"]}), LATE, "text_among_numbers"),
        (pd.DataFrame({"x": [[1], [2]]}), [0, 1], "odd_cells"),
        (np.array([[1j], [2j]]), [0, 1], "odd_cells"),
        (sparse.eye(2), [0, 1], "sparse"),
    ],
)
def test_what_would_be_misread_is_refused(X, y, code):
    with pytest.raises(InputError) as caught:
        TreeClassifier().fit(X, y)
    assert caught.value.note.code == code


def test_c45_splits_tiny_values():
    X = STEPS[:, None] * 1e-9
    assert C45Classifier().fit(X, LATE).score(X, LATE) == 1
