"""A question and its choices, as a lesson's text writes them.

    Will the tree get every row right?

    - yes: Yes
    - no: No

A key is a word, or a range of whole numbers with both ends included: `..9`, `10..29`, `30..`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from dtlab.text.wording import is_above

_CHOICE = re.compile(r"^- ([a-z0-9_.-]+): +(.+)$", re.MULTILINE)
_RANGE = re.compile(r"(\d*)\.\.(\d*)")


@dataclass(frozen=True)
class Question:
    """`choices` maps each key, which is the same in every language, to its Markdown."""

    words: str
    choices: dict[str, str]


def read_question(markdown: str) -> Question:
    return Question(_CHOICE.sub("", markdown).strip(), dict(_CHOICE.findall(markdown)))


def is_right(key: str, outcome: str) -> bool:
    """Whether the choice `key` names what happened: a choice's key, or a whole number."""
    if (ends := _RANGE.fullmatch(key)) and outcome.isdecimal():
        return int(ends[1] or 0) <= int(outcome) <= int(ends[2] or outcome)
    return key == outcome


def yes_or_no(is_so: object) -> str:
    """The outcome of a question whose choices are `yes` and `no`."""
    return "yes" if is_so else "no"


def trend(before: float, after: float, write: Callable[[float], str]) -> str:
    """The outcome of a question whose choices are `rises`, `same` and `falls`, by the figures as written."""
    if is_above(after, before, write):
        return "rises"
    return "falls" if is_above(before, after, write) else "same"
