"""Formulas over a handful of numeric targets, with every one written out."""

from collections.abc import Sequence
from statistics import fmean

from dtlab.arithmetic.classes import labelled
from dtlab.arithmetic.line import Fraction, Line, Piece, bracketed, joined, worked
from dtlab.arithmetic.rounding import DECIMALS, rounded
from dtlab.stage.live import Numbers
from dtlab.text.translate import _


def centre_line(criterion: str, targets: Numbers, of: str = "", decimals: int = DECIMALS) -> Line:
    """What a leaf predicts: the mean for "squared_error", the median for "absolute_error"."""
    values = [float(target) for target in targets]
    if criterion == "squared_error":
        return worked(labelled(_("mean"), of), values, fmean, _average, decimals)
    label, middle = labelled(_("median"), of), sorted(values)[(len(values) - 1) // 2 : len(values) // 2 + 1]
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
        labelled(error_name(criterion), of),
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
