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
    total_error_line,
    weighted_line,
)
from dtlab.arithmetic.line import Fraction, Line, live, worked
from dtlab.arithmetic.numbers import centre_line, deviations_line
from dtlab.arithmetic.rounding import decimals_for, figure, short

__all__ = [
    "Fraction", "Line", "centre_line", "decimals_for", "decimals_of", "deviations_line", "figure",
    "gain_line", "gain_name", "gain_ratio_line", "impurity_line", "live", "node_line", "short",
    "split_information_line", "split_lines", "total_error_line", "weighted_line", "worked",
]  # fmt: skip
