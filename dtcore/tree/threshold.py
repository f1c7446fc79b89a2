"""A threshold that knows the gap in which it lies, and so how far a picture may round it."""

from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from math import ceil, floor, isfinite
from typing import Self

# Up to so many significant digits, a threshold is shown as it is: lessons and textbooks quote such numbers.
_SHORT = 6
# With fewer, a label would be visibly off from the line that it names.
_FEWEST_DIGITS = 3
# From here on, a float is printed with an exponent.
_EXPONENT_FROM = 16


class Threshold(float):
    """The exact float. Any value in [lower, upper) would part the training rows alike.

    Being a float, it passes through conditions and their merging with its gap. Arithmetic drops the gap.
    """

    __slots__ = ("lower", "upper")
    lower: float
    upper: float

    def __new__(cls, value: float, lower: float, upper: float) -> Self:
        self = float.__new__(cls, value)
        self.lower, self.upper = lower, upper
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[float, float, float]]:
        return type(self), (float(self), self.lower, self.upper)


def rounded(value: float, is_date: bool = False) -> float:
    """The shortest rounding that parts the rows alike. A plain float has no known gap, and stays exact."""
    if not isinstance(value, Threshold) or not isfinite(value):
        return value
    options = _round_moments(value) if is_date else _round_numbers(value)
    return next((each for each in options if value.lower <= each < value.upper), float(value))


def _round_numbers(value: float) -> Iterator[float]:
    """Shortest first, then nearest first: a threshold that is a row's own value can only be rounded up."""
    written = Decimal(repr(value))
    digits = len(written.normalize().as_tuple().digits)
    if digits <= _SHORT:
        return
    # Zeros in place of whole digits would be no shorter.
    whole = written.adjusted() + 1 if written.adjusted() < _EXPONENT_FROM else 0
    # Saving one digit is not worth the inexactness: 1700000003.5 stays.
    for kept in range(max(_FEWEST_DIGITS, whole), digits - 1):
        for way in (ROUND_HALF_UP, ROUND_FLOOR, ROUND_CEILING):
            yield float(Context(kept, way).plus(written))


def _round_moments(seconds: float) -> Iterator[float]:
    for unit in (60, 1):
        for way in (round, floor, ceil):
            yield float(way(seconds / unit) * unit)
