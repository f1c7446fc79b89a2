"""The best threshold of each numeric feature in each node of a level."""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.growth.levelwise.level import BLANK, blocks
from dtcore.growth.levelwise.scoring import FORBIDDEN, Scorer
from dtcore.growth.segments import gather

# With more long lanes than this, scoring the winners again is quicker than keeping every gain.
_MOST_LANES_KEPT = 8

# The gains of cuts with blanks sent right, and with blanks sent left, if there are any.
Gains = tuple[Floats, Floats | None]


def threshold_gains(scorer: Scorer, order: Ints, features: Ints) -> Gains:
    """The gains of a cut after each position.

    `order` holds lanes of sorted rows, and `features` tells what each is sorted by. Blanks sort last, so
    the cut just before them is the question "is it missing?".
    """
    samples, nodes = scorer.level.samples, scorer.nodes
    gains = scorer.cut_gains(order)
    if not (samples.any_ties and np.count_nonzero(samples.has_ties.take(features))):
        return gains, None
    # Lanes are read end to end: the cut that straddles two is forbidden already.
    values = samples.values(features, order)
    flat = values.ravel()
    np.putmask(gains.ravel()[:-1], flat[:-1] == flat[1:], FORBIDDEN)
    if not (samples.any_blanks and samples.has_blanks.take(features).any()):
        return gains, None
    following = np.roll(values, -1, axis=1)
    n_blank = nodes.sums((values == BLANK).astype(np.intp))
    blanks_first = np.take_along_axis(order, nodes.rotated(-n_blank), axis=1)
    gains_left = np.take_along_axis(scorer.cut_gains(blanks_first), nodes.rotated(n_blank), axis=1)
    pointless = (values == following) | (np.maximum(values, following) == BLANK) | nodes.spread(n_blank == 0)
    return gains, np.where(pointless, FORBIDDEN, gains_left)


def _better(gains: Floats, gains_left: Floats | None) -> Floats:
    return gains if gains_left is None else np.maximum(gains, gains_left)


def _stacked(parts: list[Gains]) -> Gains:
    if len(parts) == 1:
        return parts[0]
    gains = np.vstack([right for right, _ in parts])
    if all(left is None for _, left in parts):
        return gains, None
    return gains, np.vstack(
        [np.full_like(right, FORBIDDEN) if left is None else left for right, left in parts]
    )


class Cuts(NamedTuple):
    """One chosen cut per node, between the values `lower` and `upper`."""

    feature: Ints
    lower: Floats
    upper: Floats
    blanks_left: Bools
    saw_blanks: Bools


class ThresholdSearch:
    """Scores every threshold at once. `best` is features × nodes.

    A lane is one pass over the rows: one numeric feature, or in each node one of those that it drew.
    """

    def __init__(self, scorer: Scorer, drawn: Bools | None) -> None:
        """`drawn` marks the features that each node may use, if not all."""
        self.scorer, self.level, self.nodes = scorer, scorer.level, scorer.nodes
        lanes, (n_features, size) = self._lanes(drawn), self.level.order.shape
        shape = (n_features, len(self.nodes.sizes))
        self.best = np.empty((len(lanes), shape[1]))
        parts, kept = blocks(len(lanes), size), []
        for block in parts:
            both = threshold_gains(scorer, *self._rows_of(lanes, block, drawn))
            np.maximum.reduceat(_better(*both), self.nodes.starts, axis=1, out=self.best[block])
            if len(parts) == 1 or len(lanes) <= _MOST_LANES_KEPT:
                kept.append(both)
        self._kept = _stacked(kept) if kept else None
        self._lane: Ints | None = None
        if drawn is not None or len(lanes) < n_features:
            by_lane, cells = self.best, (lanes, np.arange(shape[1]))
            self.best, self._lane = np.full(shape, FORBIDDEN), np.zeros(shape, dtype=np.intp)
            self.best[cells], self._lane[cells] = by_lane, np.arange(len(lanes))[:, None]

    def choose(self, feature: Ints, enough: Floats) -> tuple[Cuts, Ints, Bools]:
        """In each node, the lowest cut of its winning feature whose gain is `enough`.

        Also returns the nodes' rows, sorted by that feature, and which of them the cut sends right.
        """
        samples, nodes, size = self.level.samples, self.nodes, len(self.nodes.position)
        cells = nodes.spread(feature * size) + nodes.position
        rows = gather(self.level.order, cells)
        gains, gains_left = self._gains_of(feature, rows, cells)
        is_good = _better(gains, gains_left) >= nodes.spread(enough)
        # Nodes that no threshold wins get their last cut, which nobody reads.
        is_good[nodes.ends - 1] = True
        good = is_good.nonzero()[0]
        cut = good[good.searchsorted(nodes.starts)]
        lower, upper = samples.columns[feature, rows[cut]], samples.columns[feature, rows[1:][cut]]
        goes_right = nodes.position > nodes.spread(cut)
        blanks_left = saw_blanks = np.zeros(len(cut), dtype=bool)
        if gains_left is not None:
            is_blank = samples.values(nodes.spread(feature), rows) == BLANK
            blanks_left, saw_blanks = gains_left[cut] > gains[cut] + TOLERANCE, is_blank[nodes.ends]
            goes_right &= ~(is_blank & nodes.spread(blanks_left))
        return Cuts(feature, lower, upper, blanks_left, saw_blanks), rows, goes_right

    def _gains_of(self, feature: Ints, rows: Ints, cells: Ints) -> Gains:
        """`threshold_gains` of one feature in each node, whose `rows` lie at `cells` of the level's order."""
        nodes = self.nodes
        if self._kept is None:
            gains, gains_left = threshold_gains(self.scorer, rows[None], nodes.spread(feature)[None])
            return gains[0], None if gains_left is None else gains_left[0]
        if self._lane is not None:
            cells = nodes.spread(self._lane[feature, np.arange(len(nodes))] * len(rows)) + nodes.position
        gains, gains_left = self._kept
        return gather(gains, cells), None if gains_left is None else gather(gains_left, cells)

    def _lanes(self, drawn: Bools | None) -> Ints:
        """The feature of each lane: one column for all the nodes, or one for each."""
        numeric = self.level.samples.numeric
        if drawn is None:
            return numeric[:, None]
        drawn = drawn.take(numeric, axis=0)
        n_lanes = drawn.sum(axis=0).max()
        # Finding the one drawn feature is much quicker than sorting it to the front.
        firsts = drawn.argmax(axis=0)[None] if n_lanes == 1 else (~drawn).argsort(axis=0, kind="stable")
        return numeric.take(firsts[:n_lanes])

    def _rows_of(self, lanes: Ints, block: slice, drawn: Bools | None) -> tuple[Ints, Ints]:
        """The sorted rows of some lanes, and the features that they are sorted by."""
        order = self.level.order
        if drawn is None:
            return order[block if len(lanes) == len(order) else lanes[block, 0]], lanes[block]
        features = self.nodes.spread(lanes[block])
        return gather(order, features * order.shape[1] + self.nodes.position), features
