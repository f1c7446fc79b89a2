"""Data on which a person who sees the whole picture can beat greedy at the same depth."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator

from dtcore.arrays import Ints
from dtcore.building.rivals import Arena
from dtcore.data.dataset import Dataset

N_TRAINING, N_VALIDATION = 200, 100


@dataclass(frozen=True)
class Puzzle:
    depth: int
    draw: Callable[[Generator, int], Dataset]

    def arena(self, seed: int = 0) -> Arena:
        data = self.draw(np.random.default_rng(seed), N_TRAINING + N_VALIDATION)
        is_training = np.arange(len(data)) < N_TRAINING
        return Arena(data.take(is_training), data.take(~is_training))


def _bands(rng: Generator, n_rows: int) -> Dataset:
    """Peeling off the widest band gains most, and leaves three bands for one cut."""
    frame = _square(rng, n_rows)
    return _classes(frame, np.digitize(frame["x1"], [5, 6.7, 8.4]))


def _stripes(rng: Generator, n_rows: int) -> Dataset:
    """The cut that must come first, between two mixed halves, gains nothing."""
    frame = _square(rng, n_rows)
    return _classes(frame, np.digitize(frame["x2"], [2.5, 5, 7.5]) % 2)


def _switch(rng: Generator, n_rows: int) -> Dataset:
    """The category says which number decides, and so says nothing about the class by itself."""
    frame = _square(rng, n_rows).assign(x3=rng.choice(list("pqrs"), n_rows))
    deciding = np.where(frame["x3"].isin(["p", "s"]), frame["x1"], frame["x2"])
    return _classes(frame, np.digitize(deciding, [5]))


def _terraces(rng: Generator, n_rows: int) -> Dataset:
    """The tallest step draws the first cut, and leaves three levels for the next."""
    frame = _square(rng, n_rows)[["x1"]]
    height = np.array([2, 6, 1, 10])[np.digitize(frame["x1"], [2.5, 5, 7.5])] + rng.normal(0, 0.4, n_rows)
    return Dataset.from_frame(frame, pd.Series(height.round(2), name="y"), "regression")


def _board(rng: Generator, n_rows: int) -> Dataset:
    """Eight cells need all eight leaves, so no cut may be wasted."""
    frame = _square(rng, n_rows)
    return _classes(frame, (np.digitize(frame["x1"], [2.5, 5, 7.5]) + np.digitize(frame["x2"], [5])) % 2)


def _square(rng: Generator, n_rows: int) -> pd.DataFrame:
    return pd.DataFrame(rng.uniform(0, 10, (n_rows, 2)).round(2), columns=["x1", "x2"])


def _classes(frame: pd.DataFrame, places: Ints) -> Dataset:
    return Dataset.from_frame(frame, pd.Series(np.array(list("ABCD"))[places], name="class"))


PUZZLES = {
    "bands": Puzzle(2, _bands),
    "stripes": Puzzle(2, _stripes),
    "switch": Puzzle(2, _switch),
    "terraces": Puzzle(2, _terraces),
    "board": Puzzle(3, _board),
}
