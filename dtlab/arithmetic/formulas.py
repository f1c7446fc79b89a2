"""The formulas of impurity, gain and pruning, each as a line with the real counts written in."""

from collections.abc import Sequence
from itertools import pairwise
from math import log2
from statistics import fmean

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.schema import Schema
from dtcore.growth.criteria import Summary
from dtcore.growth.impurity import entropy, error_rate, gini
from dtcore.learners.scoreboard import FeatureScore
from dtcore.pruning.weakest_link import Link
from dtcore.tree.tree import ROOT, Tree
from dtlab.arithmetic.line import Fraction, Line, Piece, bracketed, joined, worked
from dtlab.arithmetic.rounding import DECIMALS, decimals_for, rounded
from dtlab.stage.live import Numbers
from dtlab.text import wording
from dtlab.text.translate import N_, _

# A longer sum is of no use to a reader.
MOST_CLASSES = 12

_GAIN_NAMES = {
    "gini": N_("Gini gain"),
    "entropy": N_("information gain"),
    "error": N_("error reduction"),
    "squared_error": N_("MSE reduction"),
    "absolute_error": N_("MAE reduction"),
}
_FOR_NUMBERS = ("squared_error", "absolute_error")


# Counts of classes, or of rows on branches


def impurity_line(criterion: str, counts: Numbers, of: str = "") -> Line:
    """The "gini", "entropy" or "error" of class counts. Absent classes add nothing, and are left out."""
    name = _("error rate") if criterion == "error" else wording.impurity_name(criterion)
    label = _labelled(name, of)
    classes = [place for place, count in enumerate(counts) if count]
    if not classes:
        return Line(label, (" = ",), "0", 0.0)
    if len(classes) > MOST_CLASSES and criterion != "error":
        return _without_terms(
            label, (gini if criterion == "gini" else entropy)(np.asarray(counts)), len(classes)
        )
    values = _with_total([counts[place] for place in classes])
    if criterion == "error":
        commonest = max(range(len(classes)), key=values.__getitem__)
        return worked(
            label,
            values,
            lambda given: float(error_rate(given[:-1])),
            lambda texts: ["1 − ", Fraction(texts[commonest], texts[-1], classes[commonest])],
        )
    formula, write = (gini, _squares) if criterion == "gini" else (entropy, _logarithms)
    return worked(label, values, lambda given: float(formula(given[:-1])), lambda t: write(t, classes))


def split_information_line(branch_weights: Numbers) -> Line:
    """The entropy of the branches' sizes."""
    values = _with_total([weight for weight in branch_weights if weight])
    return worked(
        _("split information"),
        values,
        lambda given: float(entropy(given[:-1])),
        lambda texts: _logarithms(texts, [None] * (len(texts) - 1)),
    )


def gain_ratio_line(gain: float, split_information: float) -> Line:
    """A split with a single branch has no split information, and its ratio counts as 0."""
    if split_information == 0:
        return Line(_("gain ratio"), (" = ",), "0", 0.0)
    return worked(
        _("gain ratio"),
        [gain, split_information],
        lambda given: given[0] / given[1],
        lambda texts: [Fraction(texts[0], texts[1])],
    )


def _labelled(name: str, of: str) -> str:
    return f"{name}({of})" if of else name


def _without_terms(label: str, impurity: Floats, n_classes: int) -> Line:
    result = rounded(float(impurity))
    remark = _(", over {count} classes,").format(count=n_classes)
    return Line(label, (remark, " = " if result.exact else " ≈ "), result.text, float(impurity))


def _with_total(counts: Sequence[float]) -> list[float]:
    return [*map(float, counts), float(sum(counts))]


def _shares(texts: Sequence[str], classes: Sequence[int | None]) -> list[Fraction]:
    return [Fraction(text, texts[-1], place) for text, place in zip(texts[:-1], classes, strict=True)]


def _squares(texts: Sequence[str], classes: Sequence[int | None]) -> list[Piece]:
    return ["1 − ", *joined([("(", share, ")²") for share in _shares(texts, classes)], " − ")]


def _logarithms(texts: Sequence[str], classes: Sequence[int | None]) -> list[Piece]:
    return ["−", *joined([(share, " log₂ ", share) for share in _shares(texts, classes)], " − ")]


# A handful of numeric targets, with every one written out


def centre_line(criterion: str, targets: Numbers, of: str = "", decimals: int = DECIMALS) -> Line:
    """What a leaf predicts: the mean for "squared_error", the median for "absolute_error"."""
    values = [float(target) for target in targets]
    if criterion == "squared_error":
        return worked(_labelled(_("mean"), of), values, fmean, _average, decimals)
    label, middle = _labelled(_("median"), of), sorted(values)[(len(values) - 1) // 2 : len(values) // 2 + 1]
    if len(middle) == 2:
        return worked(label, middle, fmean, _average, decimals)
    median = rounded(middle[0], decimals)
    return Line(label, (" = " if median.exact else " ≈ ",), median.text, middle[0])


def deviations_line(
    criterion: str, targets: Numbers, centre: float, of: str = "", decimals: int = DECIMALS
) -> Line:
    """Σ (y − centre)² for "squared_error", Σ |y − centre| for "absolute_error"."""
    power, opening, closing = (2, "(", ")²") if criterion == "squared_error" else (1, "|", "|")

    def write(texts: Sequence[str]) -> list[Piece]:
        return joined([[f"{opening}{text} − {bracketed(texts[0])}{closing}"] for text in texts[1:]], " + ")

    return worked(
        _labelled(error_name(criterion), of),
        [float(centre), *map(float, targets)],
        lambda given: sum(abs(target - given[0]) ** power for target in given[1:]),
        write,
        decimals,
    )


def error_name(criterion: str) -> str:
    """The name of the sum over rows, of which the criterion's impurity is the mean."""
    return _("squared error") if criterion == "squared_error" else _("absolute error")


def _average(texts: Sequence[str]) -> list[Piece]:
    return [Fraction(" + ".join([texts[0], *map(bracketed, texts[1:])]), str(len(texts)))]


# From a node's impurity to the gain of a split


def gain_name(criterion: str) -> str:
    return _(_GAIN_NAMES[criterion])


def decimals_of(criterion: str, impurity: float) -> int:
    """The decimals for all the figures of a node with this impurity."""
    return decimals_for(impurity) if criterion in _FOR_NUMBERS else DECIMALS


def split_lines(criterion: str, node: Summary, children: Summary, names: Sequence[str] = ()) -> list[Line]:
    """The node's impurity, each non-empty child's, their weighted average, and the gain.

    `node` and `children` are those of `measure_split`. Two children need no `names`.
    """
    decimals = decimals_of(criterion, float(node.impurity[0]))
    named = zip(names or (_("left"), _("right")), children.weight, strict=True)
    weighted = weighted_line(children.weight, children.impurity, decimals)
    return [
        node_line(criterion, node, 0, _("node"), decimals),
        *(node_line(criterion, children, i, name, decimals) for i, (name, size) in enumerate(named) if size),
        weighted,
        gain_line(criterion, float(node.impurity[0]), weighted.value, decimals),
    ]


def node_line(criterion: str, sets: Summary, which: int, of: str = "", decimals: int = DECIMALS) -> Line:
    """The impurity of one of several sets of rows. For numbers it is their summed error over their count."""
    if criterion not in _FOR_NUMBERS:
        return impurity_line(criterion, sets.value[which].tolist(), of)
    weight = float(sets.weight[which])
    return worked(
        _labelled(wording.impurity_name(criterion), of),
        [weight * float(sets.impurity[which]), weight],
        lambda given: given[0] / given[1],
        lambda texts: [Fraction(texts[0], texts[1])],
        decimals,
    )


def weighted_line(weights: Numbers, impurities: Numbers, decimals: int = DECIMALS) -> Line:
    """Σ (child's rows / all rows) × child's impurity."""
    filled = [(float(size), float(mixed)) for size, mixed in zip(weights, impurities, strict=True) if size]
    sizes, mixes = zip(*filled, strict=True)
    n = len(filled)

    def compute(given: Sequence[float]) -> float:
        return sum(given[child] * given[n + child] for child in range(n)) / given[-1]

    def write(texts: Sequence[str]) -> list[Piece]:
        return joined([(Fraction(texts[i], texts[-1]), f" × {texts[n + i]}") for i in range(n)], " + ")

    return worked(_("weighted"), [*sizes, *mixes, sum(sizes)], compute, write, decimals)


def gain_line(criterion: str, before: float, after: float, decimals: int = DECIMALS) -> Line:
    """The node's impurity less the children's weighted impurity."""
    return worked(
        gain_name(criterion),
        [before, after],
        lambda given: given[0] - given[1],
        lambda texts: [f"{texts[0]} − {texts[1]}"],
        decimals,
    )


# How ID3 and C4.5 score a feature


def branch_names(score: FeatureScore, schema: Schema) -> list[str]:
    """Each branch's category, or its range of values."""
    feature = wording.shortened(schema).features[score.feature]
    if score.edges is None:
        return list(feature.categories)
    edges = [wording.cell(edge, feature) for edge in score.edges]
    if not edges:
        return [feature.name]
    between = [f"{low} … {high}" for low, high in pairwise(edges)]
    return [f"≤ {edges[0]}", *between, f"> {edges[-1]}"]


def score_lines(score: FeatureScore, schema: Schema, *, ratio: bool = True) -> list[Line]:
    """From the branches' entropies to the information gain and, with `ratio`, on to the gain ratio.

    The node's own entropy is the same for every feature, and is left to the caller.
    """
    known = impurity_line("entropy", score.counts.sum(axis=0), _("known rows"))
    branches = zip(score.counts, branch_names(score, schema), strict=True)
    lines = [known] if score.blank_weight else []
    lines += [impurity_line("entropy", counts, name) for counts, name in branches if counts.any()]
    lines.append(weighted_line(score.branch_weights, entropy(score.counts)))
    lines.append(gain_on_known_rows("entropy", score, known.value, lines[-1].value))
    if score.penalty:
        lines.append(_after_penalty(score))
    if ratio:
        lines.append(split_information_line([*score.branch_weights, score.blank_weight]))
        lines.append(gain_ratio_line(score.gain, score.split_information))
    return lines


def gain_on_known_rows(criterion: str, score: FeatureScore, before: float, after: float) -> Line:
    """The gain on the rows that have a value, times their share."""
    if not score.blank_weight:
        return gain_line(criterion, before, after)
    return worked(
        gain_name(criterion),
        [score.weight - score.blank_weight, score.weight, before, after],
        lambda given: given[0] / given[1] * (given[2] - given[3]),
        lambda texts: [Fraction(texts[0], texts[1]), f" × ({texts[2]} − {texts[3]})"],
    )


def _after_penalty(score: FeatureScore) -> Line:
    return worked(
        _("gain less the charge for the threshold"),
        [score.information_gain, score.n_cuts, score.weight],
        lambda given: given[0] - log2(given[1]) / given[2],
        lambda texts: [f"{texts[0]} − ", Fraction(f"log₂ {texts[1]}", texts[2])],
    )


# Cost-complexity pruning


def risk_line(tree: Tree, node: int, of: str = "t") -> Line:
    """R(t) = the node's share of the rows × its impurity."""
    return worked(
        _labelled("R", of),
        [float(tree.weight[node]), float(tree.weight[ROOT]), float(tree.impurity[node])],
        lambda given: given[0] / given[1] * given[2],
        lambda texts: [Fraction(texts[0], texts[1]), f" × {texts[2]}"],
        decimals_for(float(tree.impurity[ROOT])),
    )


def strength_line(link: Link, of: str = "t") -> Line:
    """g(t) = (R(t) − R(branch below t)) / (leaves below t − 1)."""
    return worked(
        _labelled("g", of),
        [link.risk_as_leaf, link.risk_of_branch],
        lambda risks: (risks[0] - risks[1]) / (link.n_leaves - 1),
        lambda risks: [Fraction(f"{risks[0]} − {risks[1]}", f"{link.n_leaves} − 1")],
        decimals_for(link.strength),
    )
