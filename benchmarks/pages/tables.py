"""Made-up tables that are costly in some way other than their number of cells."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

_LONG = 5_000


def _codes(rng: np.random.Generator, n_values: int, n_rows: int, prefix: str = "v") -> list[str]:
    return [f"{prefix}{code}" for code in rng.integers(0, n_values, n_rows)]


def many_categories(rng: np.random.Generator, n_classes: int = 30) -> pd.DataFrame:
    """Columns of up to 1,000 categories."""
    numbers = pd.DataFrame(rng.normal(size=(4_000, 2)).round(3)).add_prefix("x")
    categories = {f"k{count}": _codes(rng, count, 4_000) for count in (12, 13, 200, 1_000)}
    return numbers.assign(**categories, target=_codes(rng, n_classes, 4_000, "c"))


def questionnaire(rng: np.random.Generator) -> pd.DataFrame:
    """Twenty questions of twelve answers, each of which divides in 2,047 ways."""
    answers = {f"q{place}": _codes(rng, 12, 2_000) for place in range(20)}
    return pd.DataFrame(answers | {"target": _codes(rng, 5, 2_000, "c")})


def wide(rng: np.random.Generator) -> pd.DataFrame:
    """2,000 rows of 499 numbers and a noisy class."""
    numbers = rng.normal(size=(2_000, 499)).round(3)
    signal = numbers[:, 0] - numbers[:, 1] + rng.normal(size=2_000)
    return pd.DataFrame(numbers).add_prefix("x").assign(target=np.where(signal > 0, "yes", "no"))


def long_names(rng: np.random.Generator) -> pd.DataFrame:
    """Every column, category and class has a name of 5,000 characters."""
    size, weight, colour = rng.normal(size=400), rng.normal(size=400), rng.integers(0, 6, 400)
    kind = np.digitize(size - weight + colour % 2 + rng.normal(size=400), [-0.5, 1])
    columns = {
        "size": size.round(2),
        "weight": np.where(rng.random(400) < 0.05, np.nan, weight.round(2)),
        "colour": [f"colour {code} ".ljust(_LONG, "x") for code in colour],
        "target": [f"kind {code} ".ljust(_LONG, "x") for code in kind],
    }
    return pd.DataFrame({f"{name} ".ljust(_LONG, "x"): cells for name, cells in columns.items()})


TABLES: dict[str, Callable[[np.random.Generator], pd.DataFrame]] = {
    "many-categories": many_categories,
    # Several lessons refuse 30 classes, and would never meet the categories.
    "eight-classes": partial(many_categories, n_classes=8),
    "questionnaire": questionnaire,
    "wide": wide,
    "long-names": long_names,
}


def as_csv(name: str, seed: int, *, numeric_target: bool) -> bytes:
    """The target is the last column. As a number, it is its class's place plus noise."""
    rng = np.random.default_rng(seed)
    frame = TABLES[name](rng)
    if numeric_target:
        target = frame.columns[-1]
        frame[target] = (frame[target].factorize()[0] + rng.normal(size=len(frame))).round(2)
    return frame.to_csv(index=False).encode()
