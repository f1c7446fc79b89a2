"""A made-up table in which one column with many categories holds the whole answer."""

import numpy as np
import pandas as pd

from dtcore.data.dataset import Dataset

# The chance that a visitor buys. Shops of a kind are not neighbours in the alphabet.
CHANCES = dict(zip("ABCDEFGHIJKL", [0.9, 0.1, 0.5, 0.1, 0.9, 0.5, 0.5, 0.9, 0.1, 0.9, 0.1, 0.5], strict=True))


def shop_visits(n_rows: int = 600, seed: int = 0) -> Dataset:
    """Whether a visitor buys depends on the shop alone: age and membership are noise."""
    rng = np.random.default_rng(seed)
    shop = pd.Series(rng.choice(list(CHANCES), n_rows))
    X = pd.DataFrame(
        {"shop": shop, "age": rng.integers(18, 80, n_rows), "member": rng.choice(["no", "yes"], n_rows)}
    )
    buys = rng.random(n_rows) < shop.map(CHANCES)
    return Dataset.from_frame(X, pd.Series(np.where(buys, "yes", "no"), name="buys"))
