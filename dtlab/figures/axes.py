"""A feature laid along an axis: numbers and dates by value, categories in bands, blanks in a band below."""

import sys
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from math import ceil, floor, inf, isfinite, nextafter
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from dtcore.arrays import Floats
from dtcore.data.schema import Feature
from dtcore.tree.conditions import Interval, Membership
from dtlab.stage.panels.partition import Axis
from dtlab.text import wording

Span = tuple[float, float]

_MARGIN = 0.05
_BLANK_SHARE = 0.1
_GOLDEN_RATIO = (5**0.5 - 1) / 2
_DAY = 86_400
_MOST_CATEGORY_TICKS = 12


@dataclass(frozen=True)
class FeatureAxis:
    """`low` and `high` bound the values, with a margin."""

    feature: Feature
    low: float
    high: float
    has_blanks: bool = False

    @classmethod
    def of(cls, feature: Feature, values: Floats) -> Self:
        known = values[~np.isnan(values)]
        has_blanks = len(known) < len(values)
        if feature.is_categorical:
            return cls(feature, -0.5, max(len(feature.categories), 1) - 0.5, has_blanks)
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
        if low == high:
            margin = _DAY if feature.kind == "date" else abs(low) / 2 or 1.0
            return cls(feature, _finite(low - margin), _finite(high + margin), has_blanks)
        return cls(feature, *with_margin(low, high, _MARGIN), has_blanks)

    @property
    def start(self) -> float:
        """The lower end of the axis, below the band for blanks if there is one."""
        return with_margin(self.low, self.high, _BLANK_SHARE)[0] if self.has_blanks else self.low

    @cached_property
    def axis(self) -> Axis:
        band = self.start / 2 + self.low / 2
        blank = [(band, wording.cell(np.nan, self.feature))] if self.has_blanks else []
        is_plain = self.feature.kind == "number" and not self.has_blanks
        decimals = 2 - (_span(self.low, self.high) / 2).adjusted() if is_plain else None
        return Axis(self.feature.name, self.start, self.high, [*blank, *self._ticks()], decimals)

    def place(self, values: Floats, phase: float = _GOLDEN_RATIO) -> Floats:
        """Where to draw values. Within a band they are spread out, in a way that `phase` fixes."""
        spread = spread_out(len(values), phase)
        places = values + 0.6 * spread if self.feature.is_categorical else values
        return np.where(np.isnan(values), self.start + (self.low - self.start) * (0.5 + 0.6 * spread), places)

    def spans(self, held: Interval | Membership | None) -> list[Span]:
        """The stretches of the axis on which a condition holds."""
        if held is None:
            return [(self.start, self.high)]
        spans = [(self.start, self.low)] if self.has_blanks and held.missing.passes else []
        if isinstance(held, Membership):
            spans += [(code - 0.5, code + 0.5) for code in sorted(held.codes) if code >= 0]
        elif (low := max(held.low, self.low)) < (high := min(held.high, self.high)):
            spans.append((low, high))
        return _joined(spans)

    def _ticks(self) -> list[tuple[float, str]]:
        if self.feature.is_categorical:
            every = max(1, ceil(len(self.feature.categories) / _MOST_CATEGORY_TICKS))
            return [(float(code), name) for code, name in enumerate(self.feature.categories)][::every]
        if self.feature.kind == "date":
            return [(moment, wording.date(moment)) for moment in _date_ticks(self.low, self.high)]
        return [(value, wording.exact(value)) for value in round_ticks(self.low, self.high)]


def with_margin(low: float, high: float, share: float) -> Span:
    """A range widened at each end by `share` of itself, as far as floats reach."""
    margin = share * high - share * low
    below, above = min(low - margin, nextafter(low, -inf)), max(high + margin, nextafter(high, inf))
    return _finite(below), _finite(above)


def shares_along(values: ArrayLike, low: float, high: float) -> Floats:
    """0 at `low` and 1 at `high`, even where `high - low` is too large for a float."""
    scale = 1.0 if isfinite(float(high) - float(low)) else 0.5
    return np.asarray((np.multiply(values, scale) - low * scale) / (high * scale - low * scale or 1))


def spread_out(count: int, phase: float = _GOLDEN_RATIO) -> Floats:
    """Offsets from −½ to ½ that fill a band evenly, however many there are."""
    return (np.arange(count, dtype=np.float64) * phase + 0.5) % 1 - 0.5


def round_ticks(low: float, high: float, most: int = 7) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten."""
    least = _span(low, high) / most
    gap = next(gap for each in (1, 2, 5, 10) if (gap := Decimal(each).scaleb(least.adjusted())) >= least)
    counts = range(ceil(_as_written(low) / gap), floor(_as_written(high) / gap) + 1)
    return sorted({float(count * gap) for count in counts})


def _span(low: float, high: float) -> Decimal:
    """A decimal neither overflows nor vanishes."""
    return _as_written(high) - _as_written(low)


def _as_written(value: float) -> Decimal:
    return Decimal(str(value))


def _finite(value: float) -> float:
    return min(max(value, -sys.float_info.max), sys.float_info.max)


def _date_ticks(low: float, high: float) -> list[float]:
    """Starts of years, months, days, hours, minutes or seconds: the coarsest of which there are a few."""
    first, last = pd.Timestamp(ceil(low), unit="s"), pd.Timestamp(floor(high), unit="s")
    for unit, start_of in (("YS", "D"), ("MS", "D"), ("D", "D"), ("h", "h"), ("min", "min"), ("s", "s")):
        moments = pd.date_range(first.ceil(start_of), last, freq=unit)
        if len(moments) >= 2:
            return [moment.timestamp() for moment in moments[:: ceil(len(moments) / 4)]]
    return []


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for low, high in spans:
        if joined and joined[-1][1] == low:
            joined[-1] = (joined[-1][0], high)
        else:
            joined.append((low, high))
    return joined
