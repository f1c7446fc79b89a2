"""Every kind of problem, by the id that links use. A kind and a number always give the same problem."""

from collections.abc import Sequence
from itertools import cycle, islice
from zlib import crc32

import numpy as np

from dtcore.notes import InputError, Note
from dtcore.practice.counting import GainProblem, GainRatioProblem, ImpurityProblem
from dtcore.practice.tables import BestSplitProblem, LeafProblem
from dtcore.practice.trees import PartitionProblem, PathProblem, WeakestLinkProblem

Problem = (
    ImpurityProblem
    | GainProblem
    | GainRatioProblem
    | BestSplitProblem
    | PathProblem
    | PartitionProblem
    | WeakestLinkProblem
    | LeafProblem
)

KINDS: dict[str, type[Problem]] = {
    "impurity": ImpurityProblem,
    "gain": GainProblem,
    "best-split": BestSplitProblem,
    "gain-ratio": GainRatioProblem,
    "path": PathProblem,
    "partition": PartitionProblem,
    "weakest-link": WeakestLinkProblem,
    "leaf": LeafProblem,
}


def make_problem(kind: str, *numbers: int) -> Problem:
    """Draw until a problem is worth setting: not trivial, and with no common mistake that scores."""
    if kind not in KINDS:
        raise InputError(Note("unknown_problem", "There is no kind of problem called “{kind}”.", kind=kind))
    rng = np.random.default_rng([crc32(kind.encode()), *numbers])
    while (problem := KINDS[kind].draw(rng)) is None:
        continue
    return problem


def worksheet(kinds: Sequence[str], n_problems: int, seed: int, variant: int) -> list[Problem]:
    """One variant of a sheet. All variants take the kinds in turn, in one order, with their own figures."""
    in_turn = islice(cycle(kinds), n_problems)
    return [make_problem(kind, seed, variant, place) for place, kind in enumerate(in_turn, start=1)]
