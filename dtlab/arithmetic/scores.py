"""How ID3 and C4.5 score a feature, line by line."""

from itertools import pairwise
from math import log2

from dtcore.data.schema import Schema
from dtcore.growth.impurity import entropy
from dtcore.growth.nodewise.scoreboard import FeatureScore
from dtlab.arithmetic.classes import gain_ratio_line, impurity_line, split_information_line
from dtlab.arithmetic.gains import gain_line, gain_name, weighted_line
from dtlab.arithmetic.line import Fraction, Line, worked
from dtlab.text import wording
from dtlab.text.translate import _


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
