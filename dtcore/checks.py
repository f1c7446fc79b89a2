"""Refuse a setting that is out of range, with its name and what it may be."""

from collections.abc import Mapping
from math import inf
from numbers import Integral, Real
from typing import TypeVar

import numpy as np

from dtcore.notes import InputError, Note

Seed = int | np.random.RandomState | np.random.Generator | None
_Choice = TypeVar("_Choice")


def check_whole(name: str, value: object, least: int) -> None:
    """Refuse a setting that is not a whole number of at least `least`."""
    if not isinstance(value, Integral) or int(value) < least:
        raise InputError(
            Note(
                "whole_setting",
                "{name} must be a whole number of at least {least}, not {given}.",
                name=name,
                least=least,
                given=repr(value),
            )
        )


def check_number(name: str, value: object, least: float, most: float = inf) -> None:
    """Refuse a setting that is not a number in [least, most]."""
    if not isinstance(value, Real) or not least <= float(value) <= most:
        raise InputError(
            Note(
                "number_setting",
                "{name} must be a number from {least} to {most}, not {given}.",
                name=name,
                least=least,
                most="∞" if most == inf else most,
                given=repr(value),
            )
        )


def one_of(choices: Mapping[str, _Choice], given: object, refusal: Note) -> _Choice:
    """The choice that a setting names. Failing that, `refusal` is raised with its {choices} and {given}."""
    if not isinstance(given, str) or given not in choices:
        raise InputError(refusal.with_params(choices=", ".join(choices), given=repr(given)))
    return choices[given]


def random_generator(random_state: Seed) -> np.random.Generator:
    """As in scikit-learn, a number gives the same draws at every fit, and a RandomState moves on."""
    if isinstance(random_state, np.random.RandomState):
        return np.random.default_rng(random_state.randint(2**31 - 1))
    if random_state is not None and not isinstance(random_state, np.random.Generator):
        check_whole("random_state", random_state, 0)
    return np.random.default_rng(random_state)
