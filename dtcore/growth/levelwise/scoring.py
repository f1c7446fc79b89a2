"""The gain of every candidate split of a level.

    gain = impurity(node) − q·impurity(left) − (1 − q)·impurity(right),   q = the left child's share of weight

That is cart.py's `gain`. Each scorer rearranges it for one criterion, so that it follows from running sums
over the sorted rows. Scorers return gain / impurity(node), which lies in [0, 1] whatever the target's scale.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.growth.criteria import AbsoluteError, Criterion, absolute_deviation
from dtcore.growth.impurity import p_log_p
from dtcore.growth.levelwise.level import BLOCK_SIZE, Level
from dtcore.growth.levelwise.subsets import Cells, Subsets
from dtcore.growth.medians import range_medians, running_total
from dtcore.growth.segments import ONE, from_units, gather, to_units, weight_units

# The gain of a split that may not be made.
FORBIDDEN = -np.inf


class Shares:
    """The left and the right child's share of their node's weight. With equal weights, orderings agree."""

    def __init__(self, left: Floats, right: Floats) -> None:
        self.left, self.right = left, right
        self._product: Floats | None = None

    @property
    def product(self) -> Floats:
        """q (1 − q), in units squared. Before Python 3.12, `cached_property` costs more than this does."""
        if self._product is None:
            self._product = self.left * self.right * ONE**2
        return self._product

    @cached_property
    def entropy(self) -> Floats:
        return -p_log_p(self.left) - p_log_p(self.right)


class Scorer(ABC):
    """Scores the splits of one level under one criterion."""

    # Whether `OrderedSubsets` is sure to find the best subset.
    ordering_is_exact = False

    def __init__(self, level: Level) -> None:
        self.level, self.nodes = level, level.nodes
        self.y = level.samples.y.take(level.rows)
        self._forbidden = self.nodes.ends  # the positions after which a cut leaves a child too few rows
        if level.minimum:
            smaller = np.minimum(self.nodes.n_left, self.nodes.n_right)
            self._forbidden = np.flatnonzero(smaller < self.nodes.repeat(level.minimum.rows))
        self._equal_shares: Shares | None = None
        if level.samples.equal_weights:
            self.share = self.nodes.repeat(1 / self.nodes.sizes)
            self._equal_shares = Shares(self.nodes.n_left * self.share, self.nodes.n_right * self.share)
            # The cut after a node's last row is forbidden anyway; the 1 only spares a division by zero.
            self._equal_shares.right[self.nodes.ends] = 1
        else:
            self.share = level.samples.weight.take(level.rows) / self.nodes.repeat(level.summary.weight)

    def cut_gains(self, order: Ints) -> Floats:
        """For each ordering and each position, the gain of cutting its node just after that position."""
        shares = self._equal_shares or self._cut_shares(order)
        gains = self._cut_gains(order, shares)
        gains[:, self._forbidden] = FORBIDDEN
        if (minimum := self.level.minimum) and minimum.weight.any():
            smaller = np.minimum(shares.left, shares.right)
            np.copyto(gains, FORBIDDEN, where=smaller < self.nodes.repeat(self.level.least_share(minimum)))
        return gains

    @abstractmethod
    def _cut_gains(self, order: Ints, shares: Shares) -> Floats: ...

    @abstractmethod
    def over_cells(self, cells: Cells) -> tuple[Floats, Callable[[Subsets, Shares], Floats]]:
        """The keys to sort cells by (keys × cells), and a function that scores subsets of them."""

    @cached_property
    def units(self) -> Ints:
        """Each row's share of its node's weight."""
        return self._by_row(weight_units(self.share))

    def _by_row(self, per_position: Ints) -> Ints:
        """A table to look rows up in, whichever feature they are sorted by."""
        table = np.empty(len(self.level.samples.y), dtype=np.intp)
        table[self.level.rows] = per_position
        return table

    @cached_property
    def _unit_totals(self) -> Ints:
        return self.nodes.sums(self.units.take(self.level.rows))

    def _cut_shares(self, order: Ints) -> Shares:
        left = self.nodes.running_sums(gather(self.units, order), self._unit_totals)
        right = self.nodes.repeat(self._unit_totals) - left
        right[:, self.nodes.ends] = 1
        return Shares(from_units(left), from_units(right))


class _SumScorer(Scorer):
    """For criteria that need only a few sums over the left child, so that one `cumsum` scores every cut."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        terms = [to_units(term) for term in self._terms()]
        self.terms, self.totals = list(map(self._by_row, terms)), list(map(self.nodes.sums, terms))
        self.ordering_is_exact = len(level.samples.schema.classes) <= 2

    @abstractmethod
    def _terms(self) -> list[Floats]:
        """For each sum, what the row at each position adds to it."""

    @abstractmethod
    def _gains(self, left_sums: Iterator[Ints], shares: Shares, node: Ints | None) -> Floats:
        """`node` is the node of each candidate, or None if there is one candidate for each position."""

    def _cut_gains(self, order: Ints, shares: Shares) -> Floats:
        left_sums = (
            self.nodes.running_sums(gather(terms, order), totals)
            for terms, totals in zip(self.terms, self.totals, strict=True)
        )
        return self._gains(left_sums, shares, None)

    def over_cells(self, cells: Cells) -> tuple[Floats, Callable[[Subsets, Shares], Floats]]:
        sums = np.array([cells.sums(terms) for terms in self.terms])

        def gains(subsets: Subsets, shares: Shares) -> Floats:
            return self._gains(map(subsets.left_sums, sums), shares, cells.node[subsets.cells[:, :1]])

        return sums[: 1 if self.ordering_is_exact else None] / cells.units, gains


class _VarianceScorer(_SumScorer):
    """Squared error, and Gini impurity, which is the summed variance of the 0/1 indicators of each class.

    gain = Σₖ Sₖ² / (q (1 − q)),   Sₖ = Σ over the left rows of (row's share) × (yₖ − node's mean of yₖ)
    """

    def _terms(self) -> list[Floats]:
        summary, n_classes = self.level.summary, len(self.level.samples.schema.classes)
        # The indicators of two classes mirror each other: one of them carries half the impurity and gain.
        variance = summary.impurity / 2 if n_classes == 2 else summary.impurity
        scale = self.share / self.nodes.repeat(np.sqrt(variance))
        if n_classes:
            return [
                ((self.y == k) - self.nodes.repeat(summary.value[:, k] / summary.weight)) * scale
                for k in range(1 if n_classes == 2 else n_classes)
            ]
        residual = self.y - self.nodes.repeat(summary.value.ravel())
        # The mean is rounded to the size of y, which can dwarf its spread, so centre a second time.
        residual -= self.nodes.repeat(self.nodes.sums(residual * self.share))
        return [residual * scale]

    def _gains(self, left_sums: Iterator[Ints], shares: Shares, node: Ints | None) -> Floats:
        gains = _squared(next(left_sums))
        for sums in left_sums:
            gains += _squared(sums)
        gains /= shares.product
        return gains


class _EntropyScorer(_SumScorer):
    """With T(p) = p log₂ p, and Lₖ and Rₖ the shares of the node's weight that class k has on each side:

    q·entropy(left) + (1 − q)·entropy(right) = T(q) + T(1 − q) − Σₖ T(Lₖ) − Σₖ T(Rₖ)
    """

    def _terms(self) -> list[Floats]:
        return [(self.y == k) * self.share for k in range(len(self.level.samples.schema.classes))]

    def _gains(self, left_sums: Iterator[Ints], shares: Shares, node: Ints | None) -> Floats:
        node = self.nodes.node if node is None else node
        impurity = self.level.summary.impurity.take(node)
        gains: Floats = impurity + shares.entropy
        for left, totals in zip(left_sums, self.totals, strict=True):
            gains = gains + p_log_p(from_units(left))
            gains += p_log_p(from_units(totals.take(node) - left))
        gains /= impurity
        return gains


class _MedianScorer(Scorer):
    """Absolute error. No sum gives a median, so each candidate's children have theirs looked up."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        summary = level.summary
        scaled = (self.y - self.nodes.repeat(summary.value[:, 0])) / self.nodes.repeat(summary.impurity)
        self.scaled = np.empty(len(level.samples))
        self.scaled[level.rows] = scaled
        self.moments = self._by_row(to_units(self.share * scaled))

    @cached_property
    def ranks(self) -> Ints:
        """Each row's rank in its node, by its target."""
        ranks = np.empty_like(self.level.rows)
        ranks[np.lexsort((self.scaled[self.level.rows], self.nodes.node))] = self.nodes.n_left - 1
        return self._by_row(ranks)

    def _cut_gains(self, order: Ints, shares: Shares) -> Floats:
        rows = order.ravel()
        cut = np.arange(1, order.size + 1).reshape(order.shape)
        start = np.append(cut - self.nodes.n_left, cut)
        stop = np.append(cut, cut + self.nodes.n_right)
        units, moments = self.units[rows], self.moments[rows]
        weight, moment = (totals[stop] - totals[start] for totals in map(running_total, (units, moments)))
        middle, *below = range_medians(self.ranks[rows], units, moments, (start, stop), (weight + 1) // 2)
        deviation = absolute_deviation(self.scaled[rows[middle]], (weight, moment), (below[0], below[1]))
        return np.asarray(1 - deviation.reshape(2, *order.shape).sum(axis=0))

    def over_cells(self, cells: Cells) -> tuple[Floats, Callable[[Subsets, Shares], Floats]]:
        cell_of, y, share = cells.segments.node, self.scaled[cells.rows], self.units[cells.rows] / ONE

        def gains(subsets: Subsets, shares: Shares) -> Floats:
            scores: Floats = np.empty_like(shares.left)
            for pair, (first, last) in enumerate(subsets.cells[:, [0, -1]]):
                start, stop = cells.segments.starts[first], cells.segments.ends[last] + 1
                ascending = start + y[start:stop].argsort()
                n_batches = min(scores.shape[1], 1 + scores.shape[1] * len(ascending) // BLOCK_SIZE)
                for batch in np.array_split(np.arange(scores.shape[1]), n_batches):
                    left = subsets.members(np.full_like(batch, pair), batch)[:, cell_of[ascending] - first]
                    sides = np.stack([left, ~left]) * share[ascending]
                    scores[pair, batch] = 1 - _deviation_of_sorted(y[ascending], sides).sum(axis=0)
            return scores

        return AbsoluteError().summarise(y, share, cell_of, len(cells.node)).value.T, gains


_SCORERS: dict[str, Callable[[Level], Scorer]] = {"entropy": _EntropyScorer, "absolute_error": _MedianScorer}


def scorer_for(criterion: Criterion, level: Level) -> Scorer:
    return _SCORERS.get(criterion.name, _VarianceScorer)(level)


def _squared(sums: Ints) -> Floats:
    floats = sums.astype(np.float64)
    floats *= floats
    return floats


def _deviation_of_sorted(y: Floats, weights: Floats) -> Floats:
    """Σ w |y − median| for each set of weights on the same ascending values."""
    running = weights.cumsum(axis=-1)
    median = y[(2 * running >= running[..., -1:]).argmax(axis=-1)]
    return np.asarray((weights * np.abs(y - median[..., None])).sum(axis=-1))
