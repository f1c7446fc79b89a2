"""Formulas over counts of classes, or of rows on branches."""

from collections.abc import Sequence

import numpy as np

from dtcore.arrays import Floats
from dtcore.growth.impurity import entropy, error_rate, gini
from dtlab.arithmetic.line import Fraction, Line, Piece, joined, worked
from dtlab.arithmetic.rounding import rounded
from dtlab.stage.live import Numbers
from dtlab.text import wording
from dtlab.text.translate import _

# A longer sum is of no use to a reader.
MOST_CLASSES = 12


def impurity_line(criterion: str, counts: Numbers, of: str = "") -> Line:
    """ "gini", "entropy" or "error" of class counts. Absent classes add nothing, and are left out."""
    name = _("error rate") if criterion == "error" else wording.impurity_name(criterion)
    label = labelled(name, of)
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


def labelled(name: str, of: str) -> str:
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
