"""From a node's impurity to the gain of a split, for any criterion and any number of branches."""

from collections.abc import Sequence

from dtcore.growth.criteria import Summary
from dtlab.arithmetic.classes import impurity_line, labelled
from dtlab.arithmetic.line import Fraction, Line, Piece, joined, worked
from dtlab.arithmetic.rounding import DECIMALS, decimals_for
from dtlab.stage.live import Numbers
from dtlab.text import wording
from dtlab.text.translate import N_, _

_GAIN_NAMES = {
    "gini": N_("Gini gain"),
    "entropy": N_("information gain"),
    "error": N_("error reduction"),
    "squared_error": N_("MSE reduction"),
    "absolute_error": N_("MAE reduction"),
}
_FOR_NUMBERS = ("squared_error", "absolute_error")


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
        labelled(wording.impurity_name(criterion), of),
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
