"""Formulas with the real counts written in, as plain text, as HTML, or live on the stage.

"=" is printed only where both sides are exactly equal, and "≈" wherever a figure was rounded. Either way
the printed digits add up: typed into a calculator, a line's figures round to its result.
"""

from dtlab.arithmetic.classes import gain_ratio_line, impurity_line, split_information_line
from dtlab.arithmetic.gains import (
    decimals_of,
    gain_line,
    gain_name,
    node_line,
    split_lines,
    weighted_line,
)
from dtlab.arithmetic.line import Fraction, Line, live, worked
from dtlab.arithmetic.numbers import centre_line, deviations_line, error_name
from dtlab.arithmetic.pruning import risk_line, strength_line
from dtlab.arithmetic.rounding import decimals_for, equals, figure, short
from dtlab.arithmetic.scores import branch_names, score_lines

__all__ = [
    "Fraction", "Line", "branch_names", "centre_line", "decimals_for", "decimals_of", "deviations_line",
    "equals", "error_name", "figure", "gain_line", "gain_name", "gain_ratio_line", "impurity_line", "live",
    "node_line", "risk_line", "score_lines", "short", "split_information_line", "split_lines",
    "strength_line", "weighted_line", "worked",
]  # fmt: skip
