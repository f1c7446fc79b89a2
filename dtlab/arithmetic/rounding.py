"""Figures for formulas: each knows whether it is exact, and together they add up as printed."""

from collections.abc import Callable, Sequence
from math import floor, log10
from typing import NamedTuple

from dtcore.tree.phrases import NOISE, round_half_up

DECIMALS = 4
_MOST_EXTRA_DECIMALS = 4
_MOST_PLAIN_DECIMALS = 12


class Figure(NamedTuple):
    """A number as printed. An exact one has no trailing zeros; a rounded one keeps them."""

    text: str
    value: float
    exact: bool


def rounded(value: float, decimals: int = DECIMALS) -> Figure:
    if value % 1 == 0 and abs(value) < 1e15:
        return Figure(str(int(value)), value, True)
    printed = float(round_half_up(value, decimals))
    exact = abs(value - printed) * 10.0**decimals < float(NOISE)
    if not 0 <= decimals <= _MOST_PLAIN_DECIMALS or abs(value) >= 1e15:
        digits = len(str(round(abs(printed) * 10.0**decimals)))
        return Figure(f"{printed:z.{min(digits, 17)}g}", printed, exact)
    text = f"{printed:z.{decimals}f}"
    return Figure(text.rstrip("0").rstrip(".") if exact and decimals else text, printed, exact)


def short(value: float, decimals: int = DECIMALS) -> str:
    """A figure for a sentence: 0.48, but 0.9710."""
    return rounded(value, decimals).text


def equals(value: float, decimals: int = DECIMALS) -> str:
    """A figure with its sign: "= 0.48", but "≈ 0.9710"."""
    printed = rounded(value, decimals)
    return f"{'=' if printed.exact else '≈'} {printed.text}"


def figure(value: float, decimals: int = DECIMALS) -> str:
    """A figure for a column, with all its decimals. It rounds as the formulas do."""
    printed = rounded(value, decimals)
    return f"{printed.value:z.{decimals}f}" if 0 <= decimals <= _MOST_PLAIN_DECIMALS else printed.text


def decimals_for(scale: float) -> int:
    """The decimals that leave numbers of about this size four or five significant digits."""
    if scale <= 0:
        return DECIMALS
    power = floor(log10(scale))
    if power < 0:
        return 3 - power
    return max(0, 4 - power) if power < 15 else 4 - power


def adding_up(
    values: Sequence[float], compute: Callable[[Sequence[float]], float], result: Figure, decimals: int
) -> list[Figure]:
    """`values` with the fewest decimals, from `decimals` up, at which `compute` still rounds to `result`."""
    for places in range(decimals, decimals + _MOST_EXTRA_DECIMALS + 1):
        figures = [rounded(value, places) for value in values]
        printed = [each.value for each in figures]
        if all(each.exact for each in figures):
            return figures
        has_vanished = any(value and not shown for value, shown in zip(values, printed, strict=True))
        if not has_vanished and rounded(compute(printed), decimals).value == result.value:
            return figures
    # The result lies on a half, where no number of digits settles it.
    return [rounded(value, decimals + 1) for value in values]
