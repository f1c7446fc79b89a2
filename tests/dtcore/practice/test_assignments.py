"""Links to problems and printed worksheets outlive a release, so a kind and a number must keep their problem.

If this fails, undo the change to the generator, or give the new problems a new kind. Keep the figures.
"""

from dataclasses import fields
from zlib import crc32

import numpy as np
import pytest

from dtcore.data.dataset import Dataset
from dtcore.practice import KINDS, NumberPart, make_problem, worksheet
from dtcore.tree.splits import ThresholdSplit
from dtcore.tree.tree import Tree

# Of problems 1 to 25 of each kind.
FINGERPRINTS = {
    "impurity": 1226730518,
    "gain": 3857074001,
    "best-split": 3885192536,
    "gain-ratio": 598980784,
    "path": 2961700486,
    "partition": 1379068772,
    "weakest-link": 2252024649,
    "leaf": 2389285538,
}


def shown(given):
    """What a student sees of it, as plain values that do not depend on how the core stores it."""
    match given:
        case Dataset():
            return [shown(given.X), shown(given.y)]
        case Tree():
            return [shown(given.splits[node] or given.answer[node]) for node in given.depth_first()]
        case ThresholdSplit():
            return [shown(given.feature), shown(given.threshold)]
        case list() | tuple() | np.ndarray():
            return [shown(each) for each in given]
        case str():
            return str(given)
        case int() | float() | np.number():
            return f"{given:.6g}"
    return None  # The note that goes with a wrong option may be reworded.


def fingerprint(problems):
    seen = []
    for problem in problems:
        seen += [shown(getattr(problem, field.name)) for field in fields(problem)]
        seen += [
            shown(part.answer if isinstance(part, NumberPart) else part.answers) for part in problem.parts
        ]
    return crc32(repr(seen).encode())


def test_the_first_problems_are_as_published():
    gain, best, path = (make_problem(kind, 1) for kind in ("gain", "best-split", "path"))
    assert (gain.criterion, gain.counts.tolist()) == ("entropy", [[4, 6], [3, 0], [4, 0]])
    assert best.data.X.T.tolist() == [[2, 3, 3, 3, 6, 8, 8, 8], [1, 3, 3, 1, 3, 3, 4, 4]]
    assert best.data.y.tolist() == [0, 0, 1, 1, 0, 1, 0, 0]
    assert list(path.row) == [8, 2]


@pytest.mark.parametrize("kind", KINDS)
def test_a_link_keeps_its_problem(kind):
    assert fingerprint(make_problem(kind, number) for number in range(1, 26)) == FINGERPRINTS[kind]


def test_a_worksheet_still_matches_a_key_that_was_printed_earlier():
    assert fingerprint(worksheet(list(FINGERPRINTS), 16, seed=1, variant=2)) == 2198707242
