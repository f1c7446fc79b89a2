"""Five small trees, and held-out rows with a blank to follow down them."""

from typing import NamedTuple

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.data.holdout import hold_out
from dtcore.experiments.missing.removal import Removal
from dtcore.experiments.missing.strategies import STRATEGIES, Fitted, fit_strategy
from dtcore.notes import Say
from dtcore.tree.routing import route

DEPTH = 2
MOST_ROWS = 20


class Journeys(NamedTuple):
    """One model for each strategy. The `rows` that are shared out, or disagreed on, come first."""

    models: list[Fitted]
    rows: Dataset


def prepare_journeys(data: Dataset, removal: Removal, share: float, say: Say = str) -> Journeys:
    """If no held-out row happens to have a blank, each of them loses its value now."""
    blanked, split = removal.apply(data, share), hold_out(data, seed=removal.seed)
    models = [fit_strategy(strategy, blanked.take(split.train), DEPTH, say) for strategy in STRATEGIES]
    rows = blanked.take(split.held_out)
    incomplete = np.flatnonzero(np.isnan(rows.X).any(axis=1))
    rows = rows.take(incomplete) if len(incomplete) else removal.apply(rows, 1)
    answers = np.array([model.predict(rows.X) for model in models])
    all_agree = (answers == answers[0]).all(axis=0)
    one_path = np.bincount(route(models[STRATEGIES.index("share")].tree, rows.X).row) == 1
    return Journeys(models, rows.take(np.lexsort([all_agree, one_path])[:MOST_ROWS]))
