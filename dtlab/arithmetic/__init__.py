"""Formulas with the real counts written in, as plain text, as HTML, or live on the stage.

"=" is printed only where both sides are exactly equal, and "≈" wherever a figure was rounded. Either way
the printed digits add up: typed into a calculator, a line's figures round to its result.
"""

from dtlab.arithmetic.formulas import (
    branch_names,
    centre_line,
    decimals_of,
    deviations_line,
    error_name,
    gain_line,
    gain_name,
    gain_ratio_line,
    impurity_line,
    node_line,
    risk_line,
    score_lines,
    split_information_line,
    split_lines,
    strength_line,
    weighted_line,
)
from dtlab.arithmetic.line import Fraction, Line, live, worked
from dtlab.arithmetic.rounding import decimals_for, equals, figure, short

__all__ = [
    "Fraction", "Line", "branch_names", "centre_line", "decimals_for", "decimals_of", "deviations_line",
    "equals", "error_name", "figure", "gain_line", "gain_name", "gain_ratio_line", "impurity_line", "live",
    "node_line", "risk_line", "score_lines", "short", "split_information_line", "split_lines",
    "strength_line", "weighted_line", "worked",
]  # fmt: skip
