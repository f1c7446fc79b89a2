"""The best threshold of each numeric feature in each node of a level."""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.growth.levelwise.level import BLANK, Level, blocks
from dtcore.growth.levelwise.scoring import FORBIDDEN, Scorer
from dtcore.growth.segments import gather

# With more long orderings than this, scoring the best one again is quicker than keeping every gain.
_MOST_ORDERINGS_KEPT = 8

# The gains of cuts with blanks sent right, and with blanks sent left, if there are any.
Gains = tuple[Floats, Floats | None]


def threshold_gains(scorer: Scorer, order: Ints, features: Ints) -> Gains:
    """The gains of a cut after each position.

    `order` holds some orderings, and `features` tells what each is sorted by. Blanks sort last, so the
    cut just before them is the question "is it missing?".
    """
    samples, nodes = scorer.level.samples, scorer.nodes
    gains = scorer.cut_gains(order)
    if not (samples.any_ties and np.count_nonzero(samples.has_ties.take(features))):
        return gains, None
    # No threshold separates equal values. Orderings are read end to end: a cut between two is forbidden too.
    values = samples.values(features, order)
    flat = values.ravel()
    np.putmask(gains.ravel()[:-1], flat[:-1] == flat[1:], FORBIDDEN)
    if not (samples.any_blanks and samples.has_blanks.take(features).any()):
        return gains, None
    # To send blanks left, move them to the front of their node and score again.
    following = np.roll(values, -1, axis=1)
    n_blank = nodes.sums((values == BLANK).astype(np.intp))
    blanks_first = np.take_along_axis(order, nodes.rotated(-n_blank), axis=1)
    gains_left = np.take_along_axis(scorer.cut_gains(blanks_first), nodes.rotated(n_blank), axis=1)
    pointless = (values == following) | (np.maximum(values, following) == BLANK) | nodes.repeat(n_blank == 0)
    return gains, np.where(pointless, FORBIDDEN, gains_left)


class Cuts(NamedTuple):
    """One chosen cut per node, between the values `lower` and `upper`."""

    feature: Ints
    lower: Floats
    upper: Floats
    blanks_left: Bools
    saw_blanks: Bools


class ThresholdScores(NamedTuple):
    """`best_gain` is features × nodes: the gain of the best threshold, or FORBIDDEN if there is none."""

    scorer: Scorer
    best_gain: Floats
    kept: Gains | None  # every gain of every ordering that was scored, unless those are many
    ordering: Ints | None  # features × nodes: where in `kept` to look, unless that is the feature itself

    def choose(self, feature: Ints, enough: Floats) -> tuple[Cuts, Ints, Bools]:
        """In each node, the lowest cut of its chosen feature whose gain is `enough`.

        Also returns the nodes' rows, sorted by that feature, and which of them the cut sends right.
        """
        samples, nodes, size = self.scorer.level.samples, self.scorer.nodes, len(self.scorer.nodes.position)
        flat_index = nodes.repeat(feature * size) + nodes.position
        rows = gather(self.scorer.level.order, flat_index)
        gains, gains_left = self._gains_of(feature, rows, flat_index)
        is_good = _better(gains, gains_left) >= nodes.repeat(enough)
        # Nodes with no such threshold get their last cut, which nobody reads.
        is_good[nodes.ends - 1] = True
        good = is_good.nonzero()[0]
        cut = good[good.searchsorted(nodes.starts)]
        lower, upper = samples.columns[feature, rows[cut]], samples.columns[feature, rows[1:][cut]]
        goes_right = nodes.position > nodes.repeat(cut)
        blanks_left = saw_blanks = np.zeros(len(cut), dtype=bool)
        if gains_left is not None:
            is_blank = samples.values(nodes.repeat(feature), rows) == BLANK
            blanks_left, saw_blanks = gains_left[cut] > gains[cut] + TOLERANCE, is_blank[nodes.ends]
            goes_right &= ~(is_blank & nodes.repeat(blanks_left))
        return Cuts(feature, lower, upper, blanks_left, saw_blanks), rows, goes_right

    def _gains_of(self, feature: Ints, rows: Ints, flat_index: Ints) -> Gains:
        """`threshold_gains` of one feature in each node, whose `rows` lie at `flat_index` in the level."""
        nodes = self.scorer.nodes
        if self.kept is None:
            gains, gains_left = threshold_gains(self.scorer, rows[None], nodes.repeat(feature)[None])
            return gains[0], None if gains_left is None else gains_left[0]
        if self.ordering is not None:
            ordering = self.ordering[feature, np.arange(len(nodes))]
            flat_index = nodes.repeat(ordering * len(rows)) + nodes.position
        gains, gains_left = self.kept
        return gather(gains, flat_index), None if gains_left is None else gather(gains_left, flat_index)


def score_thresholds(scorer: Scorer, drawn: Bools | None) -> ThresholdScores:
    """Score every threshold of the level. `drawn` marks the features that each node may use, if not all."""
    level, nodes = scorer.level, scorer.nodes
    features, (n_features, size) = _features_to_score(level, drawn), level.order.shape
    n_orderings, n_nodes = len(features), len(nodes.sizes)
    best = np.empty((n_orderings, n_nodes))
    parts, scored = blocks(n_orderings, size), []
    for block in parts:
        both = threshold_gains(scorer, *_orderings(level, features, block, drawn))
        np.maximum.reduceat(_better(*both), nodes.starts, axis=1, out=best[block])
        if len(parts) == 1 or n_orderings <= _MOST_ORDERINGS_KEPT:
            scored.append(both)
    kept = _stacked(scored) if scored else None
    if drawn is None and n_orderings == n_features:
        return ThresholdScores(scorer, best, kept, None)
    shape, where = (n_features, n_nodes), (features, np.arange(n_nodes))
    by_feature, ordering = np.full(shape, FORBIDDEN), np.zeros(shape, dtype=np.intp)
    by_feature[where], ordering[where] = best, np.arange(n_orderings)[:, None]
    return ThresholdScores(scorer, by_feature, kept, ordering)


def _features_to_score(level: Level, drawn: Bools | None) -> Ints:
    """Orderings × 1: the numeric features. Or orderings × nodes: each node's first drawn, its second, …"""
    numeric = level.samples.numeric
    if drawn is None:
        return numeric[:, None]
    drawn = drawn.take(numeric, axis=0)
    most_drawn = drawn.sum(axis=0).max()
    # Finding the one drawn feature is much quicker than sorting it to the front.
    firsts = drawn.argmax(axis=0)[None] if most_drawn == 1 else (~drawn).argsort(axis=0, kind="stable")
    return numeric.take(firsts[:most_drawn])


def _orderings(level: Level, features: Ints, block: slice, drawn: Bools | None) -> tuple[Ints, Ints]:
    """The sorted rows for a block of `_features_to_score`, and the features that they are sorted by."""
    order, nodes = level.order, level.nodes
    if drawn is None:
        return order[block if len(features) == len(order) else features[block, 0]], features[block]
    per_position = nodes.repeat(features[block])
    return gather(order, per_position * order.shape[1] + nodes.position), per_position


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
