"""The parts of a problem that take an answer, and how each is read and marked."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from math import inf
from typing import NamedTuple

from dtcore.notes import InputError, Note
from dtcore.practice.intervals import NOISE, Interval

# Numbers as students type them: 0.48, 0,48, 12/25, 1 1/2, 48%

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


# Marking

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
    working: Callable[[], Interval] | None = None
    others: Mapping[Note, float] = field(default_factory=dict)

    def check(self, text: str) -> Verdict:
        """Raises InputError if the text is no number."""
        typed = read_number(text)
        worked = self.working() if self.working else Interval(self.answer, self.answer)
        gaps = {note: abs(value - typed.value) for note, value in {**self.mistakes, **self.others}.items()}
        nearest = min(gaps, key=gaps.__getitem__, default=WRONG)
        gap = gaps.get(nearest, inf)
        # A figure that matches a mistake's beyond three decimals did not get there by rounding.
        is_mistaken = typed.unit < _DRIFT / 2 and gap < typed.unit / 2 + NOISE
        if _states(typed, self.answer) or (self._has_drifted(typed, worked) and not is_mistaken):
            return Verdict(True, RIGHT)
        if typed.exact:
            return Verdict(False, nearest if gap < NOISE else WRONG)
        # Rounding takes a mistaken working about as far from its exact result as it takes a correct one.
        reach = max(_DRIFT, (worked.high - worked.low) / 2, typed.unit / 2 if _is_fine(typed) else 0)
        if gap < reach + NOISE:
            return Verdict(False, nearest)
        return Verdict(False, TOO_ROUGH if typed.value and _rounds_to(typed, self.answer) else WRONG)

    def _has_drifted(self, typed: Reading, worked: Interval) -> bool:
        drift = min(_DRIFT, _DRIFT_SHARE * abs(self.answer)) - NOISE
        return not typed.exact and (typed.value in worked or abs(typed.value - self.answer) < drift)

    @property
    def is_diagnostic(self) -> bool:
        """Whether no known mistake could be marked right, or be taken for another mistake."""
        values = sorted(self.mistakes.values())
        are_distinct = all(higher - lower > 3 * _DRIFT for lower, higher in pairwise(values))
        return are_distinct and all(abs(value - self.answer) > 0.011 for value in values)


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
    return abs(typed.value - value) < NOISE or (_is_fine(typed) and _rounds_to(typed, value))


def _is_fine(typed: Reading) -> bool:
    """Whether it has at least two decimals and two digits, or three of either."""
    return (typed.unit < 0.011 and typed.digits >= 2) or typed.unit < 0.0011 or typed.digits >= 3


def _rounds_to(typed: Reading, value: float) -> bool:
    return abs(typed.value - value) <= typed.unit / 2 + NOISE
