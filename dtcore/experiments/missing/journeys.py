"""Five small trees, and held-out rows with a blank to follow down them."""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.copies import mark_copies
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import hold_out
from dtcore.experiments.missing.removal import Removal
from dtcore.experiments.missing.strategies import STRATEGIES, Fitted, fit_strategy
from dtcore.notes import Say
from dtcore.tree.routing import route, visits

DEPTH = 2
MOST_ROWS = 20


class Journeys(NamedTuple):
    """One model for each strategy. The `rows` that are shared out, or disagreed on, come first."""

    models: list[Fitted]
    rows: Dataset


def prepare_journeys(data: Dataset, removal: Removal, share: float, say: Say = str) -> Journeys:
    """If no held-out row happens to have a blank, each of them loses its value now."""
    data = mark_copies(data)
    blanked, split = removal.apply(data, share), hold_out(data, seed=removal.seed)
    models = [fit_strategy(strategy, blanked.take(split.train), DEPTH, say) for strategy in STRATEGIES]
    rows = blanked.take(split.held_out)
    incomplete = np.flatnonzero(np.isnan(rows.X).any(axis=1))
    rows = rows.take(incomplete) if len(incomplete) else removal.apply(rows, 1)
    answers = np.array([model.predict(rows.X) for model in models])
    all_agree = (answers == answers[0]).all(axis=0)
    one_path = np.bincount(route(models[STRATEGIES.index("share")].tree, rows.X).row) == 1
    return Journeys(models, rows.take(np.lexsort([all_agree, one_path])[:MOST_ROWS]))


def first_blank(model: Fitted, row: Floats) -> tuple[int, int] | None:
    """The first node on the row's way that asks for a value it lacks, and that value's column."""
    lacking = np.flatnonzero(np.isnan(row[0])).tolist()
    columns = {column: column for column in lacking}
    if model.filling:
        flags = enumerate(model.filling.flagged.tolist(), start=row.shape[1])
        columns |= {flag: column for flag, column in flags if column in lacking}
    for node in visits(model.tree, model.prepared(row)).node.tolist():
        if (split := model.tree.splits[node]) and split.features[0] in columns:
            return node, columns[split.features[0]]
    return None
