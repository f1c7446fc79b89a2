"""The numbers behind the lesson on XOR, where the best first split gains nothing by itself."""

from dataclasses import dataclass
from math import floor, log10
from typing import Literal, Self

import numpy as np
import pandas as pd

from dtcore.arrays import TOLERANCE, Floats, Ints, first_best
from dtcore.data.dataset import Dataset, check_scale
from dtcore.data.generators import DECIMALS, generate
from dtcore.data.schema import Feature
from dtcore.growth.candidates import Candidates, explain
from dtcore.growth.criteria import default_criterion
from dtcore.growth.levelwise.grower import Cart
from dtcore.growth.limits import Limits
from dtcore.learners.cart import TreeClassifier
from dtcore.learners.optimal.classifier import OptimalTreeClassifier
from dtcore.tree.routing import predict
from dtcore.tree.splits import LEFT, Split
from dtcore.tree.tree import ROOT, Tree
from dtlab.text import wording
from dtlab.text.translate import N_, _

# Four points: the class is B when exactly one of two switches is on


# What the learner that demands a gain asks for. Any amount above 0 stops it here.
_LEAST_GAIN = 0.001


@dataclass(frozen=True, eq=False)
class FourPoints:
    """`demanding` splits only for a gain; `accepting` also takes a split that gains nothing."""

    data: Dataset
    demanding: Tree
    accepting: Tree


def four_points() -> FourPoints:
    switches = pd.DataFrame({"x1": [0, 0, 1, 1], "x2": [0, 1, 0, 1]})
    data = Dataset.from_frame(switches, pd.Series(["A", "B", "B", "A"], name="class"))
    learners = TreeClassifier(min_impurity_decrease=_LEAST_GAIN), TreeClassifier()
    return FourPoints(data, *(learner.fit_dataset(data).tree_ for learner in learners))


# Lookahead: what a first cut gains by itself, and with one more question on each side


@dataclass(frozen=True, eq=False)
class Lookahead:
    """One entry for each first cut on a feature.

    two_step = one_step + Σ over the children of (child's share of the weight × its best gain)
    """

    first: list[Split]
    second: list[tuple[Split | None, Split | None]]  # each child's best question; None if nothing gains
    one_step: Floats
    two_step: Floats

    @property
    def greedy(self) -> int:
        return int(first_best(self.one_step))

    @property
    def best_in_two_steps(self) -> int:
        return int(first_best(self.two_step))


def look_ahead(data: Dataset, feature: int) -> Lookahead | None:
    """None if the feature offers no cut."""
    found = explain(data, default_criterion(data.schema)).features[feature]
    return _two_steps(data, found) if found else None


def _two_steps(data: Dataset, found: Candidates) -> Lookahead:
    rows = np.arange(len(data))
    goes_left = np.array([split.branches(data.X, rows) == LEFT for split in found.splits])
    weights = np.stack([goes_left, ~goes_left], axis=1).reshape(-1, len(data)) * data.weight
    stumps = Cart(default_criterion(data.schema), Limits(max_depth=1)).grow_many(data, weights)
    gains = np.array([stump.risk_decrease[ROOT] for stump in stumps])
    added = (gains * weights.sum(axis=1) / data.weight.sum()).reshape(-1, 2).sum(axis=1)
    questions = [stump.splits[ROOT] if gain else None for stump, gain in zip(stumps, gains, strict=True)]
    second = list(zip(questions[::2], questions[1::2], strict=True))
    return Lookahead(list(found.splits), second, found.gain, found.gain + added)


# Columns to add to a table: noise, and the interaction of two features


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


# The learners: three that grow to one depth, and greedy with no limit


Learner = Literal["greedy", "optimal", "interaction", "unlimited"]
SAME_DEPTH: tuple[Learner, ...] = ("greedy", "optimal", "interaction")

_LEARNER_NAMES: dict[Learner, str] = {
    "greedy": N_("Greedy"),
    "optimal": N_("Optimal"),
    "interaction": N_("Greedy + interaction"),
    "unlimited": N_("Greedy, no depth limit"),
}


def learner_name(learner: Learner) -> str:
    return _(_LEARNER_NAMES[learner])


def score_text(share: float) -> str:
    """One decimal tells any two scores on up to 1,000 rows apart. A median's half rounds up."""
    return wording.percent(min(share + TOLERANCE, 1) if share else 0, 1).replace(".0%", "%")


@dataclass(frozen=True, eq=False)
class Model:
    """A learner's tree. It takes rows without the interaction, and adds that itself if it was given one."""

    tree: Tree
    interaction: Interaction | None = None

    def with_interaction(self, X: Floats) -> Floats:
        return np.column_stack([X, self.interaction.values(X)]) if self.interaction else X

    def wrong_rows(self, data: Dataset) -> Ints:
        return np.flatnonzero(predict(self.tree, self.with_interaction(data.X)) != data.y)

    def accuracy(self, data: Dataset) -> float:
        return 1 - len(self.wrong_rows(data)) / len(data)


def fit_model(learner: Learner, data: Dataset, depth: int) -> Model:
    if learner == "optimal":
        return Model(OptimalTreeClassifier(depth).fit_dataset(data).tree_)
    greedy = TreeClassifier(max_depth=None if learner == "unlimited" else depth)
    if learner == "interaction":
        interaction = Interaction.of(data)
        return Model(greedy.fit_dataset(interaction.added_to(data)).tree_, interaction)
    return Model(greedy.fit_dataset(data).tree_)


# XOR among noise columns: one sample, and the spread over many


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
    models: dict[Learner, Model]


def run_trial(n_noise: int, seed: int) -> Trial:
    data = xor_cloud(n_noise, seed)
    return Trial(data, {learner: fit_model(learner, data, DEPTH) for learner in (*SAME_DEPTH, "unlimited")})


@dataclass(frozen=True, eq=False)
class Spread:
    """One learner's results, with one entry for each of the seeds 0, 1, 2, …"""

    on_training: Floats
    on_new: Floats
    leaves: Floats


def spread_over_seeds(n_noise: int, n_seeds: int) -> dict[Learner, Spread]:
    trials, new = [run_trial(n_noise, seed) for seed in range(n_seeds)], new_points(n_noise)

    def spread_of(learner: Learner) -> Spread:
        fitted = [(trial.models[learner], trial.data) for trial in trials]
        results = [(model.accuracy(data), model.accuracy(new), model.tree.n_leaves) for model, data in fitted]
        return Spread(*np.array(results).T)

    return {learner: spread_of(learner) for learner in trials[0].models}
