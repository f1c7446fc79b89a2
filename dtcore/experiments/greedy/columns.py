"""Columns to add to a table: ones that mean nothing, and one that combines two."""

from dataclasses import dataclass
from math import floor, log10
from typing import Self

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.data.generators import DECIMALS
from dtcore.data.schema import Feature
from dtcore.experiments.scale import check_scale

# How far from the middle of its range a rounder centre may lie, as a share of the range.
_CENTRE_SLACK = 0.05


def with_noise_columns(data: Dataset, count: int, seed: int) -> Dataset:
    """Add z1, z2, …, uniform from -1 to 1. For one seed, a higher count keeps the earlier columns."""
    # The second word keeps these draws apart from those of a generator with the same seed.
    noise = np.random.default_rng([seed, 1]).uniform(-1, 1, (count, len(data))).round(DECIMALS)
    return data.with_columns([Feature(f"z{place + 1}") for place in range(count)], noise.T)


@dataclass(frozen=True)
class Interaction:
    """(a − centre of a) × (b − centre of b) for the first two features: its sign tells the diagonal."""

    name: str
    centres: tuple[float, float]

    @classmethod
    def of(cls, data: Dataset) -> Self:
        check_scale(data.select([0, 1]))
        centres = _round_centre(data.X[:, 0]), _round_centre(data.X[:, 1])
        factors = (
            f"({name} {'−' if centre > 0 else '+'} {abs(centre):.12g})" if centre else name
            for name, centre in zip(data.schema.names, centres, strict=False)
        )
        return cls("·".join(factors), centres)

    def values(self, X: Floats) -> Floats:
        product = (X[:, 0] - self.centres[0]) * (X[:, 1] - self.centres[1])
        # Without its float noise, the product of short decimals gives short thresholds.
        largest = float(np.abs(product).max())
        return product.round(11 - floor(log10(largest))) if largest > 1e-200 else product

    def added_to(self, data: Dataset) -> Dataset:
        return data.with_columns([Feature(self.name)], self.values(data.X))


def _round_centre(values: Floats) -> float:
    """The number with the fewest digits that is near the middle of the range."""
    middle, span = float(values.min() + values.max()) / 2, float(np.ptp(values))
    if span == 0:
        return middle
    rounded = (round(middle, digits - floor(log10(span))) + 0.0 for digits in (-1, 0, 1))
    return next((centre for centre in rounded if abs(centre - middle) <= _CENTRE_SLACK * span), middle)
