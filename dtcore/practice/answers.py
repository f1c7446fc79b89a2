"""The parts of a problem that take an answer, and how each is read and marked."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import reduce
from itertools import pairwise
from math import ceil, floor, inf, log, log2
from operator import add
from typing import NamedTuple

from dtcore.arrays import Floats, Ints
from dtcore.notes import InputError, Note
from dtcore.tree.tree import ROOT, Tree

# Numbers as students type them: 0.48, 0,48, 12/25, 1 1/2, 48%.

_LONGEST = 60
_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,2})?"
_FORM = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<whole>[0-9]+) (?=.*/))?(?P<top>{_DECIMAL})"
    rf"(?: ?/ ?(?P<bottom>{_DECIMAL}))? ?(?P<percent>%?)"
)
_SPELLINGS = str.maketrans(",。−–⁄÷", "..--//")
_UNREADABLE = Note("unreadable_answer", "Type one number, such as 0.48, 0,48 or 12/25.")


class Reading(NamedTuple):
    """`unit` is the worth of the last digit typed, and `digits` counts the significant ones.

    A fraction has no last digit, so its unit is 0. One of whole numbers claims to be `exact`.
    """

    value: float
    unit: float = 0.0
    digits: int = 0
    exact: bool = False


def read_number(text: str) -> Reading:
    found = _FORM.fullmatch(_tidy(text)) if len(text) <= _LONGEST else None
    if found is None:
        raise InputError(_UNREADABLE)
    scale = (-1 if found["sign"] == "-" else 1) * (0.01 if found["percent"] else 1)
    top = Decimal(found["top"])
    if found["bottom"] is None:
        _sign, digits, exponent = top.as_tuple()
        return Reading(scale * float(top), abs(scale) * 10.0 ** int(exponent), len(digits))
    if float(found["bottom"]) == 0:
        raise InputError(Note("zero_denominator", "A fraction cannot have 0 below the line."))
    value = int(found["whole"] or 0) + float(top) / float(found["bottom"])
    return Reading(scale * value, exact=(found["top"] + found["bottom"]).isdigit())


def _tidy(text: str) -> str:
    # The space keeps 1½ from becoming 11/2.
    spaced = re.sub("(?=[¼-¾⅐-⅞])", " ", text)
    plain = unicodedata.normalize("NFKC", spaced).translate(_SPELLINGS).lower()
    return " ".join(plain.split()).lstrip("=≈~ ")


# Where correct working can end when any of its steps may be rounded to three decimals.
#
# Each step is done on a span, from the lowest figure that a student can have written there to the highest.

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


# The parts of a problem that take an answer, and how each is marked.

# However it was worked, an answer this far out still counts...
_DRIFT = 0.001
# ...unless that is more than this share of it.
_DRIFT_SHARE = 0.025
# Working to three decimals may not tell two options apart if their figures are this near.
CLOSE = 0.005

RIGHT = Note("right", "Right.")
RIGHT_AND_TIED = Note("right_and_tied", "Right. It ties with another answer, which would count too.")
TOO_ROUGH = Note("too_rough", "That has too few digits to be marked. Give three decimals, or a fraction.")
WRONG = Note("wrong", "Not yet. Check each step, or open the worked solution.")


class Verdict(NamedTuple):
    right: bool
    note: Note


@dataclass(frozen=True)
class NumberPart:
    """`mistakes` gives the number to which each known mistake leads, and `working` where correct steps can.

    `others` are mistakes too, but a problem is set even if they come close to its answer.
    """

    answer: float
    mistakes: Mapping[Note, float]
    working: Callable[[], Span] | None = None
    others: Mapping[Note, float] = field(default_factory=dict)

    def check(self, text: str) -> Verdict:
        """Raises InputError if the text is no number."""
        typed = read_number(text)
        worked = self.working() if self.working else Span(self.answer, self.answer)
        gaps = {note: abs(value - typed.value) for note, value in {**self.mistakes, **self.others}.items()}
        nearest = min(gaps, key=gaps.__getitem__, default=WRONG)
        gap = gaps.get(nearest, inf)
        # A figure that matches a mistake's beyond three decimals did not get there by rounding.
        is_mistaken = typed.unit < _DRIFT / 2 and gap < typed.unit / 2 + _NOISE
        if _states(typed, self.answer) or (self._has_drifted(typed, worked) and not is_mistaken):
            return Verdict(True, RIGHT)
        if typed.exact:
            return Verdict(False, nearest if gap < _NOISE else WRONG)
        # Rounding takes a mistaken working about as far from its exact result as it takes a correct one.
        reach = max(_DRIFT, (worked.high - worked.low) / 2, typed.unit / 2 if _is_fine(typed) else 0)
        if gap < reach + _NOISE:
            return Verdict(False, nearest)
        return Verdict(False, TOO_ROUGH if typed.value and _rounds_to(typed, self.answer) else WRONG)

    def _has_drifted(self, typed: Reading, worked: Span) -> bool:
        drift = min(_DRIFT, _DRIFT_SHARE * abs(self.answer)) - _NOISE
        return not typed.exact and (typed.value in worked or abs(typed.value - self.answer) < drift)

    @property
    def is_telling(self) -> bool:
        """Whether no known mistake could be marked right, or be taken for another mistake."""
        values = sorted(self.mistakes.values())
        are_apart = all(higher - lower > 3 * _DRIFT for lower, higher in pairwise(values))
        return are_apart and all(abs(value - self.answer) > 0.011 for value in values)


@dataclass(frozen=True)
class ChoicePart:
    """One of `n_options`. Any of `answers` is right; `mistakes` explains some of the others."""

    n_options: int
    answers: tuple[int, ...]
    mistakes: Mapping[int, Note]

    def check(self, option: int) -> Verdict:
        if option in self.answers:
            return Verdict(True, RIGHT if len(self.answers) == 1 else RIGHT_AND_TIED)
        return Verdict(False, self.mistakes.get(option, WRONG))


Part = NumberPart | ChoicePart


def _states(typed: Reading, value: float) -> bool:
    return abs(typed.value - value) < _NOISE or (_is_fine(typed) and _rounds_to(typed, value))


def _is_fine(typed: Reading) -> bool:
    """Whether it has at least two decimals and two digits, or three of either."""
    return (typed.unit < 0.011 and typed.digits >= 2) or typed.unit < 0.0011 or typed.digits >= 3


def _rounds_to(typed: Reading, value: float) -> bool:
    return abs(typed.value - value) <= typed.unit / 2 + _NOISE
