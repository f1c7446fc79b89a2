"""Which way a figure went, for a sentence that must agree with the figures printed beside it."""

from collections.abc import Callable


def is_above(value: float, other: float, write: Callable[[float], str]) -> bool:
    """Whether `value` is higher than `other`, by enough to show once both are written."""
    return bool(value > other) and write(value) != write(other)
