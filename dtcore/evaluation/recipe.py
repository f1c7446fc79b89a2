"""The choices that make a table's tree."""

from dataclasses import dataclass
from math import inf
from typing import Literal

from dtcore.checks import check_number, check_whole
from dtcore.data.schema import Schema
from dtcore.learners.base import TreeEstimator
from dtcore.learners.c45 import C45Classifier
from dtcore.learners.cart import cart_for
from dtcore.learners.id3 import ID3Classifier
from dtcore.notes import InputError, Note

Algorithm = Literal["cart", "id3", "c45"]
ALGORITHMS: dict[Algorithm, str] = {"cart": "CART", "id3": "ID3", "c45": "C4.5"}

# Keeps the work on a large table bounded. The estimators themselves have no such cap.
MAX_DEPTH = 30


@dataclass(frozen=True)
class Recipe:
    """With a `ccp_alpha`, CART is fitted on all rows. Without, cross-validation chooses one by `pruning`:
    the smallest tree within one standard error of the best, or the best itself.
    """

    algorithm: Algorithm = "cart"
    max_depth: int | None = None
    ccp_alpha: float | None = None
    pruning: Literal["one_se", "best"] = "one_se"
    seed: int = 0

    def __post_init__(self) -> None:
        if self.algorithm not in ALGORITHMS:
            raise InputError(Note("unknown_algorithm", "algorithm must be cart, id3 or c45."))
        check_whole("max_depth", self.depth, 0)
        check_number("max_depth", self.depth, 0, MAX_DEPTH)
        check_whole("seed", self.seed, 0)
        if self.ccp_alpha is not None:
            check_number("ccp_alpha", self.ccp_alpha, 0)
            if self.ccp_alpha == inf:
                raise InputError(Note("infinite_alpha", "ccp_alpha must be finite."))
            if self.algorithm != "cart":
                raise InputError(Note("alpha_needs_cart", "Only CART is pruned by ccp_alpha."))

    @property
    def depth(self) -> int:
        return MAX_DEPTH if self.max_depth is None else self.max_depth

    def learner(self, schema: Schema) -> TreeEstimator:
        """The estimator, not yet fitted."""
        if self.algorithm == "cart":
            return cart_for(schema, max_depth=self.depth, ccp_alpha=self.ccp_alpha or 0.0)
        if not schema.classes:
            raise InputError(
                Note(
                    "classes_only",
                    "{algorithm} predicts classes, but “{column}” is a number. Use CART.",
                    algorithm=ALGORITHMS[self.algorithm],
                    column=schema.target,
                )
            )
        return (ID3Classifier if self.algorithm == "id3" else C45Classifier)(max_depth=self.depth)
