"""What a node predicts and how impure it is, under each criterion."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dtcore.arrays import TINY, TOLERANCE, Bools, Floats, Ints
from dtcore.checks import one_of
from dtcore.data.schema import Schema
from dtcore.growth.impurity import entropy, gini
from dtcore.growth.medians import range_medians
from dtcore.growth.segments import ONE, to_units, weight_units
from dtcore.notes import Note


class Summary(NamedTuple):
    """Several sets of rows, one entry each, with the fields that `Tree` has for its nodes."""

    n_rows: Ints
    weight: Floats
    value: Floats
    impurity: Floats

    def take(self, chosen: Ints | Bools | slice) -> "Summary":
        return Summary(self.n_rows[chosen], self.weight[chosen], self.value[chosen], self.impurity[chosen])

    @staticmethod
    def joined(parts: "list[Summary]") -> "Summary":
        return Summary(*(np.concatenate(field) for field in zip(*parts, strict=True)))


class Criterion(ABC):
    name: str

    @abstractmethod
    def summarise(self, y: NDArray[Any], weight: Floats, group: Ints, n_groups: int) -> Summary:
        """The rows of each group 0 … n_groups − 1."""

    @abstractmethod
    def summarise_prefixes(self, y: NDArray[Any], weight: Floats) -> Summary:
        """The first row, the first two rows, and so on."""

    def summarise_all(self, y: NDArray[Any], weight: Floats) -> Summary:
        """All the rows as one set."""
        return self.summarise(y, weight, np.zeros(len(y), dtype=np.intp), 1)

    def summarise_unions(self, y: NDArray[Any], weight: Floats, group: Ints, members: Bools) -> Summary:
        """The rows of several groups together, for each row of `members` (unions × groups)."""
        return Summary.joined([self.summarise_all(y[each[group]], weight[each[group]]) for each in members])


@dataclass(frozen=True)
class _ClassCriterion(Criterion):
    """A node holds the weight of each class; its impurity is their Gini impurity or entropy."""

    name: str
    n_classes: int

    def summarise(self, y: NDArray[Any], weight: Floats, group: Ints, n_groups: int) -> Summary:
        counts = np.bincount(group * self.n_classes + y, weight, n_groups * self.n_classes)
        return self._from_counts(np.bincount(group, minlength=n_groups), counts.reshape(-1, self.n_classes))

    def summarise_prefixes(self, y: NDArray[Any], weight: Floats) -> Summary:
        counts = (np.eye(self.n_classes)[y] * weight[:, None]).cumsum(axis=0)
        return self._from_counts(np.arange(1, len(y) + 1), counts)

    def summarise_unions(self, y: NDArray[Any], weight: Floats, group: Ints, members: Bools) -> Summary:
        groups = self.summarise(y, weight, group, members.shape[1])
        sums = members @ np.column_stack([groups.n_rows, groups.value])
        return self._from_counts(sums[:, 0].astype(np.intp), sums[:, 1:])

    def _from_counts(self, n_rows: Ints, counts: NDArray[Any]) -> Summary:
        return Summary(n_rows, counts.sum(axis=1), counts, (gini if self.name == "gini" else entropy)(counts))


class SquaredError(Criterion):
    """A node predicts its mean ȳ; its impurity is Σ w (y − ȳ)² / Σ w."""

    name = "squared_error"

    def summarise(self, y: NDArray[Any], weight: Floats, group: Ints, n_groups: int) -> Summary:
        total = np.bincount(group, weight, n_groups).astype(np.float64, copy=False)
        share = weight / total.take(group)
        # Measuring from one of each group's own values keeps the digits of 1e9 + 0.001, and makes the
        # impurity of equal values exactly 0.
        origin = np.zeros(n_groups)
        origin[group] = y
        offset = y - origin.take(group)
        mean = np.bincount(group, weight * offset, n_groups) / np.maximum(total, TINY)
        offset -= mean.take(group)
        variance = np.bincount(group, share * offset * offset, n_groups).astype(np.float64, copy=False)
        return Summary(np.bincount(group, minlength=n_groups), total, (origin + mean)[:, None], variance)

    def summarise_prefixes(self, y: NDArray[Any], weight: Floats) -> Summary:
        total, above = weight.cumsum(), y - y[0]
        mean = (weight * above).cumsum() / total
        # Welford: each row adds w (y − the mean before it)(y − the mean after it), so nothing cancels.
        squares = (weight * (above - np.append(0, mean[:-1])) * (above - mean)).cumsum()
        return Summary(np.arange(1, len(y) + 1), total, (y[0] + mean)[:, None], squares / total)

    def summarise_unions(self, y: NDArray[Any], weight: Floats, group: Ints, members: Bools) -> Summary:
        """A union's variance is that within its groups plus that between their means."""
        groups = self.summarise(y, weight, group, members.shape[1])
        total, means = members @ groups.weight, groups.value[:, 0]
        shares, origin = members * groups.weight / total[:, None], means[members.argmax(axis=1), None]
        mean = origin + (shares * (means - origin)).sum(axis=1, keepdims=True)
        variance = (shares * (groups.impurity + (means - mean) ** 2)).sum(axis=1)
        return Summary(members @ groups.n_rows, total, mean, variance)


class AbsoluteError(Criterion):
    """A node predicts its median m; its impurity is Σ w |y − m| / Σ w.

    Where the weight divides evenly between two values, the median lies halfway between them.
    """

    name = "absolute_error"

    def summarise(self, y: NDArray[Any], weight: Floats, group: Ints, n_groups: int) -> Summary:
        n_rows, total = np.bincount(group, minlength=n_groups), np.bincount(group, weight, n_groups)
        share, order = weight / total[group], np.lexsort((y, group))
        # The i-th group that has rows takes the running share from i to i + 1.
        running, middle = share[order].cumsum(), np.arange(np.count_nonzero(n_rows)) + 0.5
        lower, upper = (
            y[order[np.searchsorted(running, middle + slack)]] for slack in (-TOLERANCE, TOLERANCE)
        )
        median = np.zeros(n_groups)
        median[n_rows > 0] = (lower + upper) / 2
        deviation = np.bincount(group, share * np.abs(y - median[group]), n_groups)
        return Summary(n_rows, total.astype(np.float64), median[:, None], deviation.astype(np.float64))

    def summarise_prefixes(self, y: NDArray[Any], weight: Floats) -> Summary:
        n_rows, total, share = np.arange(1, len(y) + 1), weight.cumsum(), weight / weight.sum()
        spread = float(np.ptp(y)) or 1.0
        scaled = (y - y[0]) / spread
        units, moments = weight_units(share), to_units(share * scaled)
        ranks, prefixes = np.unique(y, return_inverse=True)[1], (np.zeros_like(n_rows), n_rows)
        (lower, weight_below, moment_below), (upper, _, _) = (
            range_medians(ranks, units, moments, prefixes, np.ceil(units.cumsum() * half).astype(np.intp))
            for half in (0.5 - TOLERANCE, 0.5 + TOLERANCE)
        )
        deviation = absolute_deviation(
            scaled[lower], (units.cumsum(), moments.cumsum()), (weight_below, moment_below)
        )
        impurity = np.where(np.maximum.accumulate(y != y[0]), deviation * spread * total[-1] / total, 0.0)
        return Summary(n_rows, total, ((y[lower] + y[upper]) / 2)[:, None], impurity)


def absolute_deviation(median: Floats, everything: tuple[Ints, Ints], below: tuple[Ints, Ints]) -> Floats:
    """Σ w |y − m| from the sums (Σ w, Σ w y), in units, of all the rows and of those below m."""
    (weight, moment), (weight_below, moment_below) = everything, below
    return np.asarray(((moment - 2 * moment_below) - median * (weight - 2 * weight_below)) / ONE)


def criterion_named(name: str, schema: Schema) -> Criterion:
    """The criterion of this name, if it suits the target. "log_loss" is another name for entropy."""
    choices: dict[str, Criterion] = {"squared_error": SquaredError(), "absolute_error": AbsoluteError()}
    if n_classes := len(schema.classes):
        by_entropy = _ClassCriterion("entropy", n_classes)
        choices = {"gini": _ClassCriterion("gini", n_classes), "entropy": by_entropy, "log_loss": by_entropy}
    refusal = Note("unknown_criterion", "criterion must be one of {choices}, not {given}.")
    return one_of(choices, name, refusal)


def default_criterion(schema: Schema) -> Criterion:
    return criterion_named("gini" if schema.classes else "squared_error", schema)
