"""One feature's candidate splits, as the steps of a slider, and their names."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtcore.arrays import TOLERANCE, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature, Schema
from dtcore.growth.candidates import Candidates, explain, gains_under
from dtcore.growth.criteria import Summary, criterion_named
from dtcore.tree.splits import LEFT, CategorySplit, ThresholdSplit
from dtlab import arithmetic
from dtlab.text import wording
from dtlab.text.escape import escape_plotly
from dtlab.text.translate import _

# Nine categories divide in this many ways. Where there are more, the slider holds the best.
MOST_SUBSETS = 255

_LONGEST_TICK = 16


@dataclass(frozen=True, eq=False, kw_only=True)
class Cuts:
    """Step k is `splits[k]`: entry `places[k]` among the `n_candidates` that the core lists."""

    data: Dataset
    column: int
    criterion: str
    splits: list[ThresholdSplit | CategorySplit]
    places: Ints
    n_candidates: int
    gains: dict[str, Floats]
    node: Summary
    left: Summary
    right: Summary
    blanks: int | None  # the branch that a number's blanks take at every step, if it has any

    def __len__(self) -> int:
        return len(self.splits)

    @property
    def feature(self) -> Feature:
        return self.data.schema.features[self.column]

    @property
    def gain(self) -> Floats:
        return self.gains[self.criterion]

    @property
    def decimals(self) -> int:
        return arithmetic.decimals_of(self.criterion, float(self.node.impurity[0]))

    @cached_property
    def questions(self) -> list[str]:
        return [candidate_name(split, self.data.schema) for split in self.splits]

    @property
    def best(self) -> int:
        return int(self.peaks(self.criterion)[0])

    def peaks(self, criterion: str) -> Ints:
        """The steps that tie for the highest gain."""
        return _peaks(self.gains[criterion], self.node)

    def children(self, step: int) -> Summary:
        sides = zip(self.left, self.right, strict=True)
        return Summary(*(np.array([left[step], right[step]]) for left, right in sides))


def criteria_beside(criterion: str) -> tuple[str, ...]:
    """The criteria whose gains can share an axis with this one's, itself included."""
    return ("gini", "entropy") if criterion in {"gini", "entropy"} else (criterion,)


def cuts_of(
    data: Dataset, column: int, criterion: str, blanks: int | None = None, subset: int | None = None
) -> Cuts | None:
    """The candidates of one column for a node's rows, or None if it has none.

    Each threshold can send blanks either way. `blanks` (LEFT or RIGHT) picks one; by default, the better.
    Of very many subsets only the best are kept, and the one whose place is `subset`.
    """
    alone = data.select([column])
    explained = explain(alone, criterion_named(criterion, data.schema))
    if (found := explained.features[0]) is None:
        return None
    if found.method == "thresholds":
        places, blanks = _one_way_for_blanks(found, explained.node, blanks)
    else:
        places, blanks = _best_subsets(found, subset), None
    left, right = sides_of(alone, found, places, criterion)
    gains = {
        name: found.gain[places] if name == criterion else gains_under(name, alone, found, places)
        for name in criteria_beside(criterion)
    }
    return Cuts(
        data=data,
        column=column,
        criterion=criterion,
        splits=[replace(found.split(place), feature=column) for place in places.tolist()],
        places=places,
        n_candidates=len(found),
        gains=gains,
        node=explained.node,
        left=left,
        right=right,
        blanks=blanks,
    )


def sides_of(data: Dataset, found: Candidates, places: Ints, criterion: str) -> tuple[Summary, Summary]:
    """The left and the right child of some candidates. Subsets can be very many, so no other is measured."""
    if found.method == "thresholds":
        return found.children[0].take(places), found.children[1].take(places)
    named, rows = criterion_named(criterion, data.schema), np.arange(len(data))
    branches = (found.split(place).branches(data.X, rows) for place in places.tolist())
    both = Summary.joined([named.summarise(data.y, data.weight, branch, 2) for branch in branches])
    return both.take(slice(0, None, 2)), both.take(slice(1, None, 2))


def _peaks(gains: Floats, node: Summary) -> Ints:
    return np.flatnonzero(gains >= gains.max() - TOLERANCE * node.impurity[0])


def _best_subsets(found: Candidates, also: int | None) -> Ints:
    best = np.argsort(-found.gain, kind="stable")[:MOST_SUBSETS]
    return np.union1d(best, [also]) if also is not None and 0 <= also < len(found) else np.sort(best)


def _one_way_for_blanks(found: Candidates, node: Summary, wanted: int | None) -> tuple[Ints, int | None]:
    if not found.split(0).saw_missing:
        return np.arange(len(found)), None
    ways = np.array([split.missing for split in found.splits])
    way = wanted if wanted is not None and wanted in ways else int(ways[_peaks(found.gain, node)[0]])
    return np.flatnonzero(ways == way), way


# Names for candidates, and for the ticks of their axes


def candidate_name(split: ThresholdSplit | CategorySplit, schema: Schema) -> str:
    """The question, and where blanks go if the node has any: two candidates may differ in that alone."""
    question = wording.question(split, schema)
    if not split.saw_missing or split.asks_if_missing:
        return question
    name = (
        _("{question} (missing goes left)") if split.missing == LEFT else _("{question} (missing goes right)")
    )
    return name.format(question=question)


def tick_labels(names: Iterable[object]) -> list[str]:
    """Escaped for Plotly, short enough to leave room for the picture, and still told apart."""
    return [escape_plotly(name) for name in wording.short_names(tuple(map(str, names)), _LONGEST_TICK)]
