"""All the candidates of a node in one line: feature after feature, each in the order that settles ties."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.growth.candidates import Candidates, Choice, gains_under
from dtlab.lessons.splits.node import Focus, NodeView, view_of
from dtlab.shell.cache import cached

ALL_FEATURES = -1
# The table's limit, unless one feature alone has more.
MOST_LISTED = 16_000
MOST_DRAWN_FEATURES = 30


@dataclass(frozen=True, eq=False)
class Listing:
    """Entry i is a candidate of `offers[owner[i]]`. `listed` are the entries that the table holds."""

    view: NodeView
    offers: list[Candidates]
    gains: dict[str, Floats]
    listed: Ints

    @cached_property
    def owner(self) -> Ints:
        return np.repeat(np.arange(len(self.offers)), [len(found) for found in self.offers])

    @cached_property
    def index(self) -> Ints:
        return np.concatenate([np.arange(len(found)) for found in self.offers])

    def choice(self, step: int) -> Choice:
        entry = self.listed[step]
        return Choice(self.offers[self.owner[entry]].feature, int(self.index[entry]))

    def sizes(self, side: int) -> Floats:
        """How many rows each listed candidate sends to one side."""
        entries = zip(self.owner[self.listed].tolist(), self.index[self.listed].tolist(), strict=True)
        return np.array([self.offers[owner].children[side].weight[index] for owner, index in entries])


def count_candidates(view: NodeView) -> int:
    return sum(len(found) for found in view.own.features if found)


@cached
def listing_of(focus: Focus, column: int) -> Listing:
    """One feature's candidates, or the best of all."""
    view = view_of(focus)
    offers = [found for found in view.own.features if found and column in {ALL_FEATURES, found.feature}]
    strongest = sorted(offers, key=lambda found: -found.gain.max())[:MOST_DRAWN_FEATURES]
    offers = sorted(strongest, key=lambda found: found.feature)
    gains = {name: np.concatenate([_gains(view, name, found) for found in offers]) for name in view.explained}
    listed = best_first(gains[view.criterion], view)
    return Listing(view, offers, gains, np.sort(listed[:MOST_LISTED] if column == ALL_FEATURES else listed))


def best_first(gains: Floats, view: NodeView) -> Ints:
    """Positions by falling gain. Rounding keeps equals in the order that settles ties."""
    return np.argsort(-(gains / view.own.node.impurity[0]).round(10), kind="stable")


def _gains(view: NodeView, criterion: str, found: Candidates) -> Floats:
    if criterion == view.criterion:
        return found.gain
    return gains_under(criterion, view.rows, found, np.arange(len(found)))
