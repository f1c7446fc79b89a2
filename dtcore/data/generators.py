"""Made-up data whose shape is known, about -1 to 1 on each axis.

`noise` is the standard deviation of a normal jitter: of the points once their classes are settled, or of a
numeric target. Values are rounded to three decimals, as a measurement would be.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.random import Generator

from dtcore.arrays import Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.notes import InputError, Note

DECIMALS = 3
_CLASS_NAMES = np.array(["A", "B", "C"])


def generate(name: str, n_rows: int = 200, noise: float = 0.1, seed: int = 0) -> Dataset:
    """Draw from one of `SHAPES` or `FUNCTIONS`. For one seed, more noise pushes the same points further."""
    # Points on a thin curve often coincide, but each was drawn afresh, so none is a copy.
    return replace(_draw(name, n_rows, noise, np.random.default_rng(seed)), groups=np.arange(n_rows))


def _draw(name: str, n_rows: int, noise: float, rng: Generator) -> Dataset:
    if name in SHAPES:
        points, classes = SHAPES[name](n_rows, rng)
        target = pd.Series(_CLASS_NAMES[classes], name="class")
        return Dataset.from_frame(_frame(_jitter(points, noise, rng)), target)
    if name in FUNCTIONS:
        n_features, function = FUNCTIONS[name]
        points = _uniform(n_rows, rng, n_features)
        target = pd.Series(_jitter(function(points), noise, rng), name="y")
        return Dataset.from_frame(_frame(points), target, "regression")
    raise InputError(Note("unknown_generator", "There is no generator called “{name}”.", name=name))


def sine(X: Floats) -> Floats:
    """y = sin(πx): one whole wave."""
    return np.sin(np.pi * X[:, 0])


def surface(X: Floats) -> Floats:
    """y = sin(πx₁)·cos(πx₂/2) + x₂/2: a hill and a hollow on a slope."""
    return np.asarray(sine(X) * np.cos(np.pi * X[:, 1] / 2) + X[:, 1] / 2)


def _blobs(n_rows: int, rng: Generator) -> tuple[Floats, Ints]:
    classes = np.arange(n_rows) % 3
    centres = np.array([[-0.55, -0.35], [0.5, -0.45], [0.05, 0.5]])
    return centres[classes] + rng.normal(0, 0.18, (n_rows, 2)), classes


def _moons(n_rows: int, rng: Generator) -> tuple[Floats, Ints]:
    classes = np.arange(n_rows) % 2
    upper_arc = _on_circle(rng.uniform(0, np.pi, n_rows)) - [0.5, 0.25]
    return upper_arc * [2 / 3, 1] * (1 - 2 * classes[:, None]), classes


def _circles(n_rows: int, rng: Generator) -> tuple[Floats, Ints]:
    classes = np.arange(n_rows) % 2
    return _on_circle(rng.uniform(0, 2 * np.pi, n_rows)) * np.where(classes, 0.4, 0.9)[:, None], classes


def _spiral(n_rows: int, rng: Generator) -> tuple[Floats, Ints]:
    classes = np.arange(n_rows) % 2
    radius = np.sqrt(rng.uniform(0.01, 1, n_rows))  # The root spreads points evenly along the arms.
    return _on_circle(2.5 * np.pi * radius + np.pi * classes) * radius[:, None], classes


def _diagonal(n_rows: int, rng: Generator) -> tuple[Floats, Ints]:
    points = _uniform(n_rows, rng)
    return points, (points[:, 1] > points[:, 0]).astype(np.intp)


def _xor(n_rows: int, rng: Generator) -> tuple[Floats, Ints]:
    points = _uniform(n_rows, rng)
    return points, (points > 0).sum(axis=1) % 2


def _checkerboard(n_rows: int, rng: Generator) -> tuple[Floats, Ints]:
    points = _uniform(n_rows, rng)
    return points, np.digitize(points, [-0.5, 0, 0.5]).sum(axis=1) % 2


def _uniform(n_rows: int, rng: Generator, n_features: int = 2) -> Floats:
    return rng.uniform(-1, 1, (n_rows, n_features)).round(DECIMALS)


def _on_circle(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _jitter(values: Floats, noise: float, rng: Generator) -> Floats:
    return (values + noise * rng.standard_normal(values.shape)).round(DECIMALS)


def _frame(points: Floats) -> pd.DataFrame:
    return pd.DataFrame(points, columns=["x"] if points.shape[1] == 1 else ["x1", "x2"])


SHAPES: dict[str, Callable[[int, Generator], tuple[Floats, Ints]]] = {
    "blobs": _blobs,
    "moons": _moons,
    "circles": _circles,
    "diagonal": _diagonal,
    "xor": _xor,
    "checkerboard": _checkerboard,
    "spiral": _spiral,
}
# Each true function, with the number of features that it takes.
FUNCTIONS: dict[str, tuple[int, Callable[[Floats], Floats]]] = {"sine": (1, sine), "surface": (2, surface)}
