"""Where each term is shown. Its section of glossary.md has a line each: term, meaning and other names."""

from typing import NamedTuple

from dtlab.lessons.algorithms.controls import TABLE
from dtlab.lessons.ensembles.controls import FEATURES, OPEN_TREE
from dtlab.lessons.partitions.controls import ALL_LIMITS, DEPTH
from dtlab.lessons.pruning.controls import BEST, CV, PRICE, SHOW_TEST
from dtlab.lessons.splits.controls import COMPARE, WORKING
from dtlab.shell.criteria import CLASS_CRITERION
from dtlab.shell.picture import step_of
from dtlab.shell.settings import Assignment


class Term(NamedTuple):
    section: str
    address: str
    tab: str
    settings: tuple[Assignment, ...] = ()


GROUPS = {
    "trees": (
        Term("row", "splits", "cut"),
        Term("node", "partitions", "grow", (step_of("growth").to(2),)),
        Term("split", "splits", "cut"),
        Term("partition", "partitions", "grow", (DEPTH.to(5),)),
        Term("depth", "regression", "staircase"),
        Term("regression", "regression", "map"),
        Term("extrapolation", "regression", "beyond"),
        Term("missing", "missing", "row"),
        Term("imputation", "missing", "compare"),
        Term("one-hot", "algorithms", "one-hot"),
    ),
    "choosing": (
        Term("impurity", "splits", "mix"),
        Term("gini", "splits", "mix", (WORKING.to(True),)),
        Term("entropy", "splits", "mix", (COMPARE.to(True),)),
        Term("error-rate", "splits", "mix", (COMPARE.to(True),)),
        Term("gain", "splits", "cut", (CLASS_CRITERION.to("entropy"),)),
        Term("ratio", "algorithms", "id"),
        Term("corrections", "algorithms", "node"),
        Term("squared", "regression", "cut"),
        Term("absolute", "regression", "outlier"),
        Term("greedy", "xor", "four"),
        Term("xor", "xor", "four"),
        Term("lookahead", "xor", "ahead"),
        Term("optimal", "xor", "cloud"),
    ),
    "size": (
        Term("overfitting", "pruning", "path"),
        Term("held-out", "regression", "staircase"),
        Term("validation", "pruning", "path", (SHOW_TEST.to(True),)),
        Term("cross-validation", "pruning", "path", (CV.to(True),)),
        Term("one-se", "pruning", "path", (CV.to(True), BEST.to(True))),
        Term("pruning", "pruning", "rivals"),
        Term("limits", "partitions", "grow", (ALL_LIMITS.to(True), step_of("growth").to(6))),
        Term("alpha", "pruning", "cost"),
        Term("weakest-link", "pruning", "path", (PRICE.to(True),)),
        Term("pessimistic", "algorithms", "pruning"),
        Term("raising", "algorithms", "pruning", (TABLE.to("raising"),)),
    ),
    "judging": (
        Term("accuracy", "pruning", "path"),
        Term("confusion", "pitfalls", "rare"),
        Term("precision", "pitfalls", "rare"),
        Term("rare", "pitfalls", "rare"),
        Term("leak", "pitfalls", "leak"),
        Term("drift", "pitfalls", "drift"),
        Term("importance", "pitfalls", "noise"),
        Term("proxy", "pitfalls", "proxy"),
        Term("calibration", "pitfalls", "sure"),
        Term("brier", "pitfalls", "sure"),
        Term("bias", "ensembles", "bias"),
        Term("instability", "ensembles", "instability"),
    ),
    "many": (
        Term("ensemble", "ensembles", "forest"),
        Term("bootstrap", "ensembles", "forest", (OPEN_TREE.to(True),)),
        Term("bagging", "ensembles", "forest", (FEATURES.to(2),)),
        Term("forest", "ensembles", "correlation"),
        Term("out-of-bag", "ensembles", "forest"),
        Term("boosting", "ensembles", "boosting"),
        Term("residual", "ensembles", "boosting"),
        Term("born-again", "ensembles", "born-again"),
    ),
    "kinds": (
        Term("cart", "algorithms", "trees"),
        Term("id3", "algorithms", "node"),
        Term("p-value", "beyond", "noise"),
        Term("conditional", "beyond", "conditional"),
        Term("chaid", "beyond", "chaid"),
        Term("oblique", "beyond", "oblique"),
        Term("soft", "beyond", "soft"),
    ),
}
