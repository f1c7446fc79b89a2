"""The best threshold of each numeric feature in each node of a level."""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import TOLERANCE, Bools, Floats, Ints
from dtcore.data.schema import Kind
from dtcore.growth.level import BLANK, blocks
from dtcore.growth.scoring import FORBIDDEN, Scorer

_DAY = 86_400
_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])


def midpoints(lower: Floats, upper: Floats, is_date: Bools | bool = False) -> Floats:
    """Halfway between, as a person would write it, and always in [lower, upper). Before BLANK: infinite."""
    before_blank = upper == BLANK
    upper = np.where(before_blank, lower, upper)
    middle, size = lower / 2 + upper / 2, np.maximum(-lower, upper)
    # (0.1 + 0.7) / 2 is 0.39999999999999997: drop what lies past the 15 digits that a float can hold.
    tidy = _rounded(middle, 14 - np.floor(np.log10(np.where(size > 0, size, 1))).astype(np.intp))
    preferred = [np.where(np.abs(tidy - middle) <= 2 * np.spacing(size), tidy, middle)]
    if np.any(is_date):
        # Better still: back to a whole second, and back to midnight.
        preferred += [np.where(is_date, middle // unit * unit, preferred[0]) for unit in (1, _DAY)]
    threshold = lower
    for candidate in (middle, *preferred):
        threshold = np.where((lower <= candidate) & (candidate < upper), candidate, threshold)
    return np.where(before_blank, BLANK, threshold)


def threshold_between(lower: float, upper: float, kind: Kind = "number") -> float:
    """One midpoint."""
    return float(midpoints(np.array([lower]), np.array([upper]), kind == "date")[0])


def _rounded(values: Floats, decimals: Ints) -> Floats:
    """Floats hold the powers of ten only up to 10²². Beyond, Python's slower `round` stays exact."""
    is_plain = (decimals >= 0) & (decimals <= 22)
    scale = _POWERS_OF_TEN[decimals * is_plain]
    rounded: Floats = np.rint(values * scale) / scale
    for index in np.flatnonzero(~is_plain):
        rounded[index] = round(float(values[index]), int(decimals[index]))
    return rounded + 0.0  # never −0.0


def threshold_gains(scorer: Scorer, order: Ints, features: Ints) -> tuple[Floats, Floats | None]:
    """The gain of a cut after each position with blanks sent right, and with blanks sent left, if any.

    `order` holds lanes of sorted rows, and `features` tells what each is sorted by. Blanks sort last, so
    the cut just before them is the question "is it missing?".
    """
    samples, nodes = scorer.level.samples, scorer.nodes
    gains = scorer.cut_gains(order)
    if not (samples.has_repeats | samples.has_blanks).take(features).any():
        return gains, None
    values = samples.values(features, order)
    following = np.roll(values, -1, axis=1)
    repeated = values == following
    gains = np.where(repeated, FORBIDDEN, gains)
    if not samples.has_blanks.take(features).any():
        return gains, None
    n_blank = nodes.sums((values == BLANK).astype(np.intp))
    blanks_first = np.take_along_axis(order, nodes.rotated(-n_blank), axis=1)
    gains_left = np.take_along_axis(scorer.cut_gains(blanks_first), nodes.rotated(n_blank), axis=1)
    pointless = repeated | (np.maximum(values, following) == BLANK) | nodes.spread(n_blank == 0)
    return gains, np.where(pointless, FORBIDDEN, gains_left)


class Cuts(NamedTuple):
    """One chosen cut per node, between the values `lower` and `upper`."""

    feature: Ints
    lower: Floats
    upper: Floats
    blanks_left: Bools
    saw_blanks: Bools


class ThresholdSearch:
    """Scores every threshold at once. `best` is features × nodes."""

    def __init__(self, scorer: Scorer, drawn: Bools | None) -> None:
        """`drawn` marks the features that each node may use, if not all."""
        self.level, self.nodes = scorer.level, scorer.nodes
        numeric, order = self.level.samples.numeric, self.level.order
        every_node = np.arange(len(self.nodes))
        self.best = np.full((len(order), len(self.nodes)), FORBIDDEN)
        self._lane = np.zeros(self.best.shape, dtype=np.intp)

        # A lane is one pass over the rows. With drawn features, each node puts its own in the lanes.
        lanes = numeric[:, None]
        if drawn is not None:
            lanes = numeric[
                np.argsort(~drawn[numeric], axis=0, kind="stable")[: drawn[numeric].sum(axis=0).max()]
            ]
        self._gains = (np.empty if len(lanes) else np.zeros)((max(len(lanes), 1), order.shape[1]))
        self._blanks_left = np.zeros(self._gains.shape, dtype=bool)
        for block in blocks(len(lanes), order.shape[1]):
            if drawn is None:
                features, rows = lanes[block], order[block if len(numeric) == len(order) else numeric[block]]
            else:
                features = self.nodes.spread(lanes[block])
                rows = order.take(features * order.shape[1] + self.nodes.position)
            gains, gains_left = threshold_gains(scorer, rows, features)
            if gains_left is not None:
                self._blanks_left[block] = gains_left > gains + TOLERANCE
                gains = np.maximum(gains, gains_left)
            self._gains[block] = gains
            self.best[lanes[block], every_node] = np.maximum.reduceat(gains, self.nodes.starts, axis=1)
        self._lane[lanes, every_node] = np.arange(len(lanes))[:, None]

    def choose(self, feature: Ints, enough: Floats) -> Cuts:
        """In each node, the lowest cut of its winning feature whose gain is `enough`."""
        samples, nodes, order = self.level.samples, self.nodes, self.level.order
        lane = self._lane[feature, np.arange(len(nodes))]
        gains = self._gains.take(nodes.spread(lane * order.shape[1]) + nodes.position)
        # Nodes that no threshold wins get some cut, which nobody reads.
        good = np.append(np.flatnonzero(gains >= nodes.spread(enough)), order.shape[1])
        cut = np.minimum(good[good.searchsorted(nodes.starts)], nodes.ends - 1)
        lower, upper, last = samples.values(feature, order[feature, np.array([cut, cut + 1, nodes.ends])])
        return Cuts(feature, lower, upper, self._blanks_left[lane, cut], last == BLANK)
