"""Where correct working can end when any of its steps may be rounded to three decimals.

Each step is done on a span, from the lowest figure that a student can have written there to the highest.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from math import ceil, floor, log, log2
from operator import add

from dtcore.arrays import Floats, Ints
from dtcore.tree.tree import ROOT, Tree

_THOUSANDTHS = 1000
_NOISE = 1e-9


@dataclass(frozen=True)
class Span:
    low: float
    high: float

    def __contains__(self, value: float) -> bool:
        return self.low - _NOISE <= value <= self.high + _NOISE

    def __add__(self, other: "Span") -> "Span":
        return written(self.low + other.low, self.high + other.high)

    def __sub__(self, other: "Span") -> "Span":
        return written(self.low - other.high, self.high - other.low)

    def __mul__(self, other: "Span") -> "Span":
        return written(*(a * b for a in (self.low, self.high) for b in (other.low, other.high)))

    def __truediv__(self, other: "Span") -> "Span":
        return written(*(a / b for a in (self.low, self.high) for b in (other.low, other.high)))


def written(*values: float) -> Span:
    """From the least of the values to the greatest, each as it is or rounded. A half may go either way."""
    low, high = min(values), max(values)
    down, up = ceil(low * _THOUSANDTHS - 0.5 - _NOISE), floor(high * _THOUSANDTHS + 0.5 + _NOISE)
    return Span(min(low, down / _THOUSANDTHS), max(high, up / _THOUSANDTHS))


def total(spans: Iterable[Span]) -> Span:
    return reduce(add, spans)


def either(spans: Iterable[Span]) -> Span:
    """For several ways to work one thing out."""
    lows, highs = zip(*((span.low, span.high) for span in spans), strict=True)
    return Span(min(lows), max(highs))


def impurity(criterion: str, counts: Ints | Floats) -> Span:
    """Of "gini", "entropy" or "error"."""
    shares, one = _shares(counts), written(1)
    if criterion == "error":
        return one - written(counts.max() / counts.sum())
    if criterion == "gini":
        return either([one - total(p * p for p in shares), total(p * (one - p) for p in shares)])
    return written(0) - total(p * _log2(p) for p in shares)


def gain(criterion: str, counts: Ints | Floats) -> Span:
    """`counts` is branches × classes."""
    weights = _shares(counts.sum(axis=1))
    after = total(weight * impurity(criterion, child) for weight, child in zip(weights, counts, strict=True))
    return impurity(criterion, counts.sum(axis=0)) - after


def gain_ratio(counts: Ints) -> Span:
    return gain("entropy", counts) / impurity("entropy", counts.sum(axis=1))


def link_strength(tree: Tree, node: int) -> Span:
    def risk(at: int) -> Span:
        return written(tree.weight[at] / tree.weight[ROOT]) * impurity("gini", tree.value[at])

    leaves = tree.leaves_in_order(node)
    return (risk(node) - total(map(risk, leaves))) / written(len(leaves) - 1)


def mean_deviation(targets: Floats, centre: float, power: int) -> Span:
    """The MAE with `power` 1, and the MSE with 2."""
    distances = [written(max(y, centre)) - written(min(y, centre)) for y in targets.tolist()]
    return total(each * each if power == 2 else each for each in distances) / written(len(targets))


def _shares(counts: Ints | Floats) -> list[Span]:
    return [written(share) for share in (counts[counts > 0] / counts.sum()).tolist()]


def _log2(p: Span) -> Span:
    """Directly, or as ln p ÷ ln 2."""
    return either([written(log2(p.low), log2(p.high)), written(log(p.low), log(p.high)) / written(log(2))])
