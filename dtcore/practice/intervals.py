"""Where correct working can end when any of its steps may be rounded to three decimals.

This is interval arithmetic: each step runs from the lowest figure that a student can have written there to
the highest.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from math import ceil, floor, log, log2
from operator import add

from dtcore.arrays import Floats, Ints
from dtcore.tree.tree import ROOT, Tree

_THOUSANDTHS = 1000
# Figures that differ by less than this differ only by floating-point error.
NOISE = 1e-9


@dataclass(frozen=True)
class Interval:
    low: float
    high: float

    def __contains__(self, value: float) -> bool:
        return self.low - NOISE <= value <= self.high + NOISE

    def __add__(self, other: "Interval") -> "Interval":
        return _written(self.low + other.low, self.high + other.high)

    def __sub__(self, other: "Interval") -> "Interval":
        return _written(self.low - other.high, self.high - other.low)

    def __mul__(self, other: "Interval") -> "Interval":
        return _written(*(a * b for a in (self.low, self.high) for b in (other.low, other.high)))

    def __truediv__(self, other: "Interval") -> "Interval":
        return _written(*(a / b for a in (self.low, self.high) for b in (other.low, other.high)))


def _written(*values: float) -> Interval:
    """From the least of the values to the greatest, each as it is or rounded. A half may go either way."""
    low, high = min(values), max(values)
    down, up = ceil(low * _THOUSANDTHS - 0.5 - NOISE), floor(high * _THOUSANDTHS + 0.5 + NOISE)
    return Interval(min(low, down / _THOUSANDTHS), max(high, up / _THOUSANDTHS))


def _total(intervals: Iterable[Interval]) -> Interval:
    return reduce(add, intervals)


def either(intervals: Iterable[Interval]) -> Interval:
    """For several ways to work one thing out."""
    lows, highs = zip(*((interval.low, interval.high) for interval in intervals), strict=True)
    return Interval(min(lows), max(highs))


def impurity(criterion: str, counts: Ints | Floats) -> Interval:
    """Of "gini", "entropy" or "error"."""
    shares, one = _shares(counts), _written(1)
    if criterion == "error":
        return one - _written(counts.max() / counts.sum())
    if criterion == "gini":
        return either([one - _total(p * p for p in shares), _total(p * (one - p) for p in shares)])
    return _written(0) - _total(p * _log2(p) for p in shares)


def gain(criterion: str, counts: Ints | Floats) -> Interval:
    """`counts` is branches × classes."""
    weights = _shares(counts.sum(axis=1))
    after = _total(weight * impurity(criterion, child) for weight, child in zip(weights, counts, strict=True))
    return impurity(criterion, counts.sum(axis=0)) - after


def gain_ratio(counts: Ints) -> Interval:
    return gain("entropy", counts) / impurity("entropy", counts.sum(axis=1))


def link_strength(tree: Tree, node: int) -> Interval:
    def risk(at: int) -> Interval:
        return _written(tree.weight[at] / tree.weight[ROOT]) * impurity("gini", tree.value[at])

    leaves = tree.leaves_in_order(node)
    return (risk(node) - _total(map(risk, leaves))) / _written(len(leaves) - 1)


def mean_deviation(targets: Floats, centre: float, power: int) -> Interval:
    """The MAE with `power` 1, and the MSE with 2."""
    distances = [_written(max(y, centre)) - _written(min(y, centre)) for y in targets.tolist()]
    return _total(each * each if power == 2 else each for each in distances) / _written(len(targets))


def _shares(counts: Ints | Floats) -> list[Interval]:
    return [_written(share) for share in (counts[counts > 0] / counts.sum()).tolist()]


def _log2(p: Interval) -> Interval:
    """Directly, or as ln p ÷ ln 2."""
    return either([_written(log2(p.low), log2(p.high)), _written(log(p.low), log(p.high)) / _written(log(2))])
