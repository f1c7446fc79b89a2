"""The parts of a problem that take an answer, and how each is marked."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from dtcore.notes import Note
from dtcore.practice.reading import Reading, read_number

_NOISE = 1e-9
# Working to three decimals leaves an answer this far out, and it still counts...
_DRIFT = 0.001
# ...unless that is more than this share of it.
_DRIFT_SHARE = 0.025

RIGHT = Note("right", "Right.")
RIGHT_AND_TIED = Note("right_and_tied", "Right. It ties with another answer, which would count too.")
TOO_ROUGH = Note("too_rough", "Close, but rounded too far. Give three decimals, or a fraction.")
WRONG = Note("wrong", "Not yet. Check each step, or open the worked solution.")


class Verdict(NamedTuple):
    right: bool
    note: Note


@dataclass(frozen=True)
class NumberPart:
    """`mistakes` gives the number to which each known mistake leads."""

    answer: float
    mistakes: Mapping[Note, float]

    def check(self, text: str) -> Verdict:
        """Raises InputError if the text is no number."""
        typed = read_number(text)
        if _matches(typed, self.answer):
            return Verdict(True, RIGHT)
        if _rounds_to(typed, self.answer) and typed.value:
            return Verdict(False, TOO_ROUGH)
        made = [mistake for mistake, value in self.mistakes.items() if _matches(typed, value)]
        return Verdict(False, min(made, key=lambda m: abs(self.mistakes[m] - typed.value), default=WRONG))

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


def _matches(typed: Reading, value: float) -> bool:
    """Exact; or rounded to at least two decimals and two digits; or within the drift of rounded working."""
    gap = abs(typed.value - value)
    if gap < _NOISE or typed.exact:
        return gap < _NOISE
    fine_enough = (typed.unit < 0.011 and typed.digits >= 2) or typed.unit < 0.0011 or typed.digits >= 3
    drift = min(_DRIFT, _DRIFT_SHARE * abs(value)) - _NOISE
    return (fine_enough and _rounds_to(typed, value)) or gap < drift


def _rounds_to(typed: Reading, value: float) -> bool:
    return abs(typed.value - value) <= typed.unit / 2 + _NOISE
