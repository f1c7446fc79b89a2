"""Make up assets/samples/melons.csv: python -m tools.melons

A melon is ripe if it rings low and is not small, but chance overturns that for about one in eight.
"""

import numpy as np
import pandas as pd

from dtcore.arrays import sigmoid
from dtlab.paths import ASSETS

ROWS = 200
EXCEPTIONS = 0.12


def melons(seed: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    pitch, weight = 110 + 110 * rng.beta(2, 2, ROWS), 2 + 7 * rng.beta(2, 2, ROWS)
    by_rule = sigmoid((177 - pitch) / 2) * sigmoid((weight - 4.4) / 0.12)
    is_ripe = rng.random(ROWS) < EXCEPTIONS + (1 - 2 * EXCEPTIONS) * by_rule
    columns = {"pitch (Hz)": pitch.round().astype(int), "weight (kg)": weight.round(2)}
    return pd.DataFrame(columns | {"melon": np.where(is_ripe, "ripe", "unripe")})


if __name__ == "__main__":
    melons().to_csv(ASSETS / "samples" / "melons.csv", index=False, lineterminator="\n")
