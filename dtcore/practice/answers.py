"""The parts of a problem that take an answer, and how each is marked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import NamedTuple

from dtcore.notes import Note
from dtcore.practice.reading import Reading, read_number
from dtcore.practice.working import Span

_NOISE = 1e-9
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
