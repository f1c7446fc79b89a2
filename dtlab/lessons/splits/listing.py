"""The candidates of a node in one line: feature after feature, each in the order that settles ties."""

import json
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.growth.candidates import Candidates, Choice, gains_under
from dtlab.figures.cuts import candidate_name, sides_of
from dtlab.lessons.splits.node import Focus, NodeView, view_of
from dtlab.shell.cache import cached
from dtlab.text.translate import LANGUAGES, use_language

ALL_FEATURES = -1
MOST_DRAWN_FEATURES = 30
# More points than a chart has pixels across.
MOST_DRAWN = 3000
# The table takes the best candidates until their entries would fill this much of the page's message.
_MOST_BYTES = 1_600_000
_BYTES_OF_FIGURES = 100
# A subset is measured on its own, category by category. That time is charged as bytes too.
_BYTES_PER_SUBSET, _BYTES_PER_CATEGORY = 200, 4


@dataclass(frozen=True, eq=False)
class Listing:
    """Entry i is a candidate of `offers[owner[i]]`. The table holds the entries `listed`.

    A step of the slider counts those, so they must be the same in every language.
    """

    view: NodeView
    offers: list[Candidates]
    is_bounded: bool

    @cached_property
    def owner(self) -> Ints:
        return np.repeat(np.arange(len(self.offers)), [len(found) for found in self.offers])

    @cached_property
    def index(self) -> Ints:
        return np.concatenate([np.arange(len(found)) for found in self.offers])

    @cached_property
    def listed(self) -> Ints:
        if not self.is_bounded:
            return np.arange(len(self.owner))
        ranked = best_first(np.concatenate([found.gain for found in self.offers]), self.view)
        costs = np.array([self._cost(found) for found in self.offers])[self.owner[ranked]]
        return np.sort(ranked[: max(1, int(np.searchsorted(costs.cumsum(), _MOST_BYTES)))])

    @cached_property
    def drawn(self) -> Ints:
        """The entries on the chart. Of neighbours that would share a pixel it has the best, so peaks stay."""
        if len(self.listed) == len(self.owner) <= MOST_DRAWN:
            return self.listed
        drawn, first = [], 0
        for found in self.offers:
            room = min(MOST_DRAWN, _MOST_BYTES // self._cost(found)) // len(self.offers)
            stretches = np.array_split(np.arange(len(found)), min(len(found), max(room, 1)))
            drawn += [first + stretch[found.gain[stretch].argmax()] for stretch in stretches]
            first += len(found)
        return np.array(drawn)

    def choice(self, step: int) -> Choice:
        entry = self.listed[step]
        return Choice(self.offers[self.owner[entry]].feature, int(self.index[entry]))

    def gains(self, entries: Ints) -> dict[str, Floats]:
        """What these entries, in rising order, gain under each criterion."""
        view, parts = self.view, self._by_feature(entries)
        return {
            name: np.concatenate(
                [
                    found.gain[at] if name == view.criterion else gains_under(name, view.rows, found, at)
                    for found, at in parts
                ]
            )
            for name in view.explained
        }

    def sizes(self) -> Floats:
        """Sides × listed candidates: how many rows each sends left, and how many right."""
        view, parts = self.view, self._by_feature(self.listed)
        sides = (sides_of(view.rows, found, at, view.criterion) for found, at in parts)
        return np.hstack([[left.weight, right.weight] for left, right in sides])

    def _by_feature(self, entries: Ints) -> list[tuple[Candidates, Ints]]:
        owners, places = self.owner[entries], self.index[entries]
        return [(self.offers[owner], places[owners == owner]) for owner in np.unique(owners).tolist()]

    def _cost(self, found: Candidates) -> int:
        """About the bytes of one entry. Its question is sent twice, for the table and for the slider."""
        schema = self.view.tree.schema
        best, lengths = found.split(int(found.gain.argmax())), []
        for language in LANGUAGES:
            with use_language(language):
                lengths.append(len(json.dumps(candidate_name(best, schema))))
        cost = _BYTES_OF_FIGURES + 2 * max(lengths)
        if found.method == "thresholds":
            return cost
        return cost + _BYTES_PER_SUBSET + _BYTES_PER_CATEGORY * len(schema.features[found.feature].categories)


@cached
def listing_of(focus: Focus, column: int) -> Listing:
    """One feature's candidates, or those of the features that gain most."""
    view = view_of(focus)
    offers = [found for found in view.own.features if found and column in {ALL_FEATURES, found.feature}]
    strongest = best_first(np.array([found.gain.max() for found in offers]), view)[:MOST_DRAWN_FEATURES]
    return Listing(view, [offers[place] for place in np.sort(strongest)], is_bounded=not focus.is_built_in)


def best_first(gains: Floats, view: NodeView) -> Ints:
    """Positions by falling gain. Rounding keeps equals in the order that settles ties."""
    return np.argsort(-(gains / view.own.node.impurity[0]).round(10), kind="stable")
