"""A tree's splits, stored so that thousands of thresholds cost no more than one."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import nan
from typing import Any, overload

import numpy as np

from dtcore.arrays import Bools, Floats, Ints
from dtcore.tree.splits import Split, ThresholdSplit
from dtcore.tree.threshold import Threshold

# In place of a feature: the node is a leaf, or its split is of another kind.
NO_THRESHOLD = -1


@dataclass(frozen=True, eq=False)
class SplitTable(Sequence[Split | None]):
    """Reads like a list with one entry per node. The fields of each `ThresholdSplit` lie in arrays."""

    feature: Ints
    threshold: Floats
    missing: Ints
    saw_missing: Bools
    lower: Floats  # with `upper`, the gap of each `Threshold`; NaN where it is unknown
    upper: Floats
    others: dict[int, Split]

    @staticmethod
    def of(splits: Sequence[Split | None]) -> "SplitTable":
        if isinstance(splits, SplitTable):
            return splits
        none = ThresholdSplit(NO_THRESHOLD, 0.0)
        plain = [split if type(split) is ThresholdSplit else none for split in splits]
        return SplitTable(
            np.array([split.feature for split in plain], dtype=np.intp),
            np.array([split.threshold for split in plain], dtype=np.float64),
            np.array([split.missing for split in plain], dtype=np.intp),
            np.array([split.saw_missing for split in plain], dtype=bool),
            np.array([getattr(split.threshold, "lower", nan) for split in plain], dtype=np.float64),
            np.array([getattr(split.threshold, "upper", nan) for split in plain], dtype=np.float64),
            {node: split for node, split in enumerate(splits) if split and split is not plain[node]},
        )

    @staticmethod
    def joined(tables: "Sequence[SplitTable]") -> "SplitTable":
        """The tables end to end, for sending rows down them, which needs no gaps."""
        others: dict[int, Split] = {}
        first = 0
        for table in tables:
            others |= {first + node: split for node, split in table.others.items()}
            first += len(table)
        fields = zip(*((t.feature, t.threshold, t.missing, t.saw_missing) for t in tables), strict=True)
        feature, threshold, missing, saw_missing = map(np.concatenate, fields)
        unknown = np.broadcast_to(nan, first)
        return SplitTable(feature, threshold, missing, saw_missing, unknown, unknown, others)

    def take(self, nodes: Ints, cut: Bools | None = None) -> "SplitTable":
        """The table of these nodes, in which those marked in `cut` (one mark each) are leaves."""
        feature, others = self.feature[nodes], {}
        if cut is not None:
            feature[cut] = NO_THRESHOLD
        if self.others:
            places = np.arange(len(nodes)) if cut is None else np.flatnonzero(~cut)
            moved = zip(places.tolist(), nodes[places].tolist(), strict=True)
            others = {place: self.others[node] for place, node in moved if node in self.others}
        gaps = self.lower[nodes], self.upper[nodes]
        return SplitTable(
            feature, self.threshold[nodes], self.missing[nodes], self.saw_missing[nodes], *gaps, others
        )

    def divided(self, spans: Sequence[slice]) -> "list[SplitTable]":
        """One table for each of `spans`, which follow one another."""
        lower, upper = self.lower, self.upper
        parts = [
            SplitTable(
                self.feature[s],
                self.threshold[s],
                self.missing[s],
                self.saw_missing[s],
                lower[s],
                upper[s],
                {},
            )
            for s in spans
        ]
        starts = [span.start for span in spans]
        for node, split in self.others.items():
            part = bisect_right(starts, node) - 1
            parts[part].others[node - starts[part]] = split
        return parts

    def __len__(self) -> int:
        return len(self.feature)

    @overload
    def __getitem__(self, node: int | np.integer[Any]) -> Split | None: ...

    @overload
    def __getitem__(self, node: slice) -> list[Split | None]: ...

    def __getitem__(self, node: int | np.integer[Any] | slice) -> Split | list[Split | None] | None:
        if isinstance(node, slice):
            return list(self)[node]
        if (feature := self.feature.item(node)) == NO_THRESHOLD:
            return self.others.get(int(node) % len(self))
        threshold = Threshold(self.threshold.item(node), self.lower.item(node), self.upper.item(node))
        return ThresholdSplit(feature, threshold, self.missing.item(node), self.saw_missing.item(node))

    def __iter__(self) -> Iterator[Split | None]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Iterable) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))
