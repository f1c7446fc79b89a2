import numpy as np
import pandas as pd
import pytest

from dtcore.data.dataset import Dataset
from dtcore.tree.splits import LEFT, RIGHT
from dtlab import arithmetic
from dtlab.figures.cuts import cut_scene, cuts_of
from dtlab.figures.cuts.candidates import MOST_SUBSETS
from tests import calculator
from tests.awkward import HOSTILE, awkward_table

CRITERIA = ["gini", "entropy", "squared_error", "absolute_error"]


def with_target(X, criterion, rng):
    if criterion.endswith("error"):
        return Dataset.from_frame(
            X, rng.normal(size=len(X)).round(2) * 10.0 ** rng.integers(-3, 4), "regression"
        )
    return Dataset.from_frame(X, rng.choice(HOSTILE[-3:], len(X)))


def test_candidates_are_the_midpoints():
    data = Dataset.from_frame(pd.DataFrame({"age": [20, 10, 15, 12]}), list("baba"))
    cuts = cuts_of(data, 0, "gini")
    assert cuts.questions == ["age ≤ 11", "age ≤ 13.5", "age ≤ 17.5"]
    assert cut_scene(cuts).start == 1


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(3))
def test_every_step_shows_what_its_split_does_to_the_rows(criterion, seed):
    X, rng = awkward_table(seed, n_rows=24)
    data = with_target(X, criterion, rng)
    for column, blanks in [(column, side) for column in range(X.shape[1]) for side in (LEFT, RIGHT)]:
        cuts = cuts_of(data, column, criterion, blanks)
        for step in range(0, len(cuts), 1 + len(cuts) // 25):
            goes_left = cuts.splits[step].branches(data.X, np.arange(len(data))) == LEFT
            assert cuts.left.weight[step] == goes_left.sum()
            for name, gains in cuts.gains.items():
                assert gains[step] == pytest.approx(
                    calculator.gain(name, data.y.tolist(), goes_left), abs=1e-9
                )
            lines = arithmetic.split_lines(criterion, cuts.node, cuts.children(step))
            assert [calculator.check_line(line) for line in lines][-1] == float(
                arithmetic.figure(cuts.gain[step], cuts.decimals)
            )
        assert "<b>&amp;" not in cut_scene(cuts).layout.parts[0].figure["layout"]["xaxis"]["title"]["text"]
        assert cut_scene(cuts).json


def test_blanks_go_where_they_gain_most_unless_told():
    data = Dataset.from_frame(pd.DataFrame({"x": [1, 2, 3, 4, None, None]}), list("aabbaa"))
    assert cuts_of(data, 0, "gini").blanks == LEFT
    to_the_right = cuts_of(data, 0, "gini", RIGHT)
    assert to_the_right.right.weight.tolist() == [5, 4, 3, 2]
    assert "≤" not in to_the_right.questions[-1]


@pytest.mark.parametrize("n_categories", [11, 40])
def test_the_best_of_many_subsets_is_on_the_slider(n_categories):
    codes = np.arange(200) % n_categories
    data = Dataset.from_frame(pd.DataFrame({"kind": [f"k{code}" for code in codes]}), codes % 3 == 0)
    cuts = cuts_of(data, 0, "entropy")
    assert len(cuts) <= MOST_SUBSETS
    assert cuts.gains["gini"][cuts.best] == pytest.approx(calculator.impurity("gini", data.y.tolist()))


def test_a_column_with_one_value_has_no_cuts():
    assert cuts_of(Dataset.from_frame([[1.0], [1.0]], ["a", "b"]), 0, "gini") is None
