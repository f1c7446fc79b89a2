"""The contest on XOR clouds with noise columns: one sample, or the spread over many."""

from dataclasses import dataclass

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.experiments.greedy.columns import with_noise_columns
from dtcore.experiments.greedy.contest import SAME_DEPTH, Entry, Learner, enter

N_ROWS = 200
N_NEW_ROWS = 1000
DEPTH = 2
# Far above any seed that a training sample may have.
_NEW_ROWS_SEED = 1_000_000


def xor_cloud(n_noise: int, seed: int, n_rows: int = N_ROWS) -> Dataset:
    """Uniform points whose class is exactly the XOR of the signs of x1 and x2."""
    return with_noise_columns(generate("xor", n_rows, 0.0, seed), n_noise, seed)


def new_points(n_noise: int) -> Dataset:
    """Points that no tree has seen."""
    return xor_cloud(n_noise, _NEW_ROWS_SEED, N_NEW_ROWS)


@dataclass(frozen=True, eq=False)
class Trial:
    data: Dataset
    entries: dict[Learner, Entry]


def run_trial(n_noise: int, seed: int) -> Trial:
    data = xor_cloud(n_noise, seed)
    return Trial(data, {learner: enter(learner, data, DEPTH) for learner in (*SAME_DEPTH, "unlimited")})


@dataclass(frozen=True, eq=False)
class Spread:
    """One learner's results, with one entry for each of the seeds 0, 1, 2, …"""

    on_training: Floats
    on_new: Floats
    leaves: Floats


def spread_over_seeds(n_noise: int, n_seeds: int) -> dict[Learner, Spread]:
    trials, new = [run_trial(n_noise, seed) for seed in range(n_seeds)], new_points(n_noise)

    def spread_of(learner: Learner) -> Spread:
        entered = [(trial.entries[learner], trial.data) for trial in trials]
        results = [
            (entry.accuracy(data), entry.accuracy(new), entry.tree.n_leaves) for entry, data in entered
        ]
        return Spread(*np.array(results).T)

    return {learner: spread_of(learner) for learner in trials[0].entries}
