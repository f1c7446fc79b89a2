"""What a visitor has answered and solved. A problem is named by its kind and number, as "gain-3"."""

from typing import NamedTuple

from dtlab.shell.settings import Kept

MOST_ATTEMPTS = 500

# The text that was typed, or the place of the option that was picked.
Answer = str | int | None


class Attempt(NamedTuple):
    """For each part of a problem: its answer now, and its answer when it was last checked."""

    given: list[Answer]
    checked: list[Answer]


SOLVED: Kept[list[str]] = Kept("practice.solved", default=[], read=list)
_ATTEMPTS: Kept[dict[str, Attempt]] = Kept(
    "practice.answers",
    default={},
    read=lambda kept: {name: Attempt(*attempt) for name, attempt in dict(kept).items()},
)


def attempt_at(name: str, n_parts: int) -> Attempt:
    return _ATTEMPTS.value.get(name, Attempt([None] * n_parts, [None] * n_parts))


def keep_attempt(name: str, attempt: Attempt) -> None:
    others = [pair for pair in _ATTEMPTS.value.items() if pair[0] != name]
    _ATTEMPTS.set(dict([*others, (name, attempt)][-MOST_ATTEMPTS:]))
