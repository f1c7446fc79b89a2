import math

import numpy as np
import pytest

from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import measure_split
from dtcore.growth.criteria import criterion_named
from dtcore.tree.phrases import fixed
from dtcore.tree.splits import CategorySplit, ThresholdSplit
from dtlab import arithmetic
from dtlab.arithmetic import figure, impurity_line, short, split_lines
from tests.calculator import check_line


def lines_of(criterion, *children):
    branch = [place for place, counts in enumerate(children) for count in counts for _ in range(count)]
    y = [label for counts in children for label, count in enumerate(counts) for _ in range(count)]
    data = Dataset.from_frame(np.array(branch, dtype=float)[:, None], y)
    split = CategorySplit(0, tuple((place,) for place in range(len(children))))
    measured = measure_split(data, split, criterion_named(criterion, data.schema))
    return split_lines(criterion, measured.node, measured.children, list("abcde"[: len(children)]))


def test_impurities_read_as_in_a_textbook():
    assert str(impurity_line("gini", [6, 4])) == "Gini = 1 − (6/10)² − (4/10)² = 0.48"
    assert str(impurity_line("entropy", [6, 4])) == "entropy = −6/10 log₂ 6/10 − 4/10 log₂ 4/10 ≈ 0.9710"
    assert str(impurity_line("error", [4, 0, 6], "left")) == "error rate(left) = 1 − 6/10 = 0.4"
    assert impurity_line("entropy", [8, 2]).result == "0.7219"


@pytest.mark.parametrize(
    ("criterion", "children", "gain"),
    [
        ("entropy", [(3, 3), (3, 1)], "0.0464"),
        ("entropy", [(5, 3), (0, 2)], "0.2365"),
        ("entropy", [(3, 1), (1, 3)], "0.1887"),
        ("gini", [(3, 1), (1, 3)], "0.125"),
        ("gini", [(3, 1), (0, 2), (1, 3)], "0.18"),
        ("entropy", [(3, 1), (0, 2), (1, 3)], "0.3219"),
    ],
)
def test_worked_gains(criterion, children, gain):
    assert lines_of(criterion, *children)[-1].result == gain


def test_gain_ratio_of_age_in_the_buyers_table():
    information = arithmetic.split_information_line([4, 2, 4])
    ratio = arithmetic.gain_ratio_line(
        lines_of("entropy", (3, 1), (0, 2), (1, 3))[-1].value, information.value
    )
    assert (check_line(information), check_line(ratio)) == (1.5219, 0.2115)


def test_figures_gain_a_digit_where_four_would_not_add_up():
    assert str(lines_of("gini", (50, 0, 0), (0, 50, 50))[-1]) == "Gini gain ≈ 0.66667 − 0.33333 ≈ 0.3333"


def test_halves_go_up_whatever_the_float_noise():
    assert {figure(0.03125), figure(0.03125 - 1e-16), short(0.03125)} == {"0.0313"}
    assert (figure(0.18), short(0.18), short(-1e-17), short(0.97095)) == ("0.1800", "0.18", "0", "0.9710")


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_every_printed_line_adds_up_and_the_gain_is_right(criterion):
    def impurity(counts):
        shares = [count / sum(counts) for count in counts if count]
        return sum(p * (1 - p) if criterion == "gini" else -p * math.log2(p) for p in shares)

    rng = np.random.default_rng(0)
    for _ in range(150):
        children = rng.integers(0, 30, (rng.integers(2, 5), rng.integers(2, 5)))
        results = [check_line(line) for line in lines_of(criterion, *children.tolist())]
        after = sum(impurity(child) * child.sum() for child in children) / children.sum()
        assert results[-1] == pytest.approx(impurity(children.sum(axis=0)) - after, abs=0.50001e-4)


def test_shared_rows_are_marked_as_rounded():
    line = impurity_line("entropy", [10 / 3, 2])
    assert "=" not in str(line)
    assert check_line(line) == 0.9544


def test_squared_error_falls_from_68_to_4():
    data = Dataset.from_frame(np.arange(4.0)[:, None], [2, 4, 10, 12], "regression")
    measured = measure_split(data, ThresholdSplit(0, 1.5), criterion_named("squared_error", data.schema))
    lines = split_lines("squared_error", measured.node, measured.children)
    assert (str(lines[0]), str(lines[-1])) == ("MSE(node) = 68/4 = 17", "MSE reduction = 17 − 1 = 16")
    assert str(arithmetic.centre_line("squared_error", [10, 12])) == "mean = (10 + 12)/2 = 11"
    assert check_line(arithmetic.deviations_line("squared_error", data.y, 7)) == 68
    assert check_line(arithmetic.deviations_line("absolute_error", [-2, 4, -10], -2)) == 14
    assert str(arithmetic.centre_line("absolute_error", [9, 1, 4])) == "median = 4"


@pytest.mark.parametrize("scale", [1e-20, 1e-7, 1e-2, 1e3, 1e12, 1e40])
def test_any_units_keep_four_digits(scale):
    assert float(short(scale / 3, arithmetic.decimals_for(scale / 3))) == pytest.approx(
        scale / 3, rel=2e-4, abs=0
    )


def test_names_stay_text():
    line = impurity_line("gini", [1, 2], "<img src=x>{f1}")
    assert "<img" not in line.html
    assert "{f1}" in line.html
    assert "img" not in arithmetic.live([line]).template.at(0)


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (2.5, 0, "3"),
        (-0.125, 2, "-0.13"),
        (1e10 + 0.5, 0, "10000000001"),
        (12345678901.005, 2, "12345678901.01"),
    ],
)
def test_a_formula_and_a_table_round_a_half_alike_at_any_size(value, decimals, text):
    assert figure(value, decimals) == fixed(value, decimals) == text
