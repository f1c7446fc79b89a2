"""Every cut of some numeric columns of one node, for learners with their own rules of choice."""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.growth.criteria import Criterion
from dtcore.growth.levelwise.level import Level, Samples, blocks
from dtcore.growth.levelwise.scoring import scorer_for
from dtcore.growth.segments import Segments


class CutTable(NamedTuple):
    """Columns × cuts. A cut lies between the neighbours `lower` and `upper`, which may be equal."""

    lower: Floats
    upper: Floats
    left_weight: Floats
    gain: Floats


def score_cuts(data: Dataset, criterion: Criterion) -> CutTable:
    """CART's own scoring, for rows with no blanks and no weight of 0."""
    node, samples = criterion.summarise_all(data.y, data.weight), Samples(data, data.weight[None])
    order, gain = samples.order, np.zeros(samples.order.shape)
    if node.impurity[0] > 0:
        level = Level(samples, order, Segments(node.n_rows), node)
        scorer = scorer_for(criterion, level)
        for block in blocks(*order.shape):
            gain[block] = scorer.cut_gains(order[block]) * node.impurity[0]
    values = np.take_along_axis(samples.columns, order, axis=1)
    return CutTable(values[:, :-1], values[:, 1:], data.weight[order[:, :-1]].cumsum(axis=1), gain[:, :-1])
