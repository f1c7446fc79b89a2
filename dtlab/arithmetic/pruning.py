"""The formulas of cost-complexity pruning."""

from dtcore.pruning.weakest_link import Link
from dtcore.tree.tree import ROOT, Tree
from dtlab.arithmetic.classes import labelled
from dtlab.arithmetic.line import Fraction, Line, worked
from dtlab.arithmetic.rounding import decimals_for


def risk_line(tree: Tree, node: int, of: str = "t") -> Line:
    """R(t) = the node's share of the rows × its impurity."""
    return worked(
        labelled("R", of),
        [float(tree.weight[node]), float(tree.weight[ROOT]), float(tree.impurity[node])],
        lambda given: given[0] / given[1] * given[2],
        lambda texts: [Fraction(texts[0], texts[1]), f" × {texts[2]}"],
        decimals_for(float(tree.impurity[ROOT])),
    )


def strength_line(link: Link, of: str = "t") -> Line:
    """g(t) = (R(t) − R(branch below t)) / (leaves below t − 1)."""
    return worked(
        labelled("g", of),
        [link.risk_as_leaf, link.risk_of_branch],
        lambda risks: (risks[0] - risks[1]) / (link.n_leaves - 1),
        lambda risks: [Fraction(f"{risks[0]} − {risks[1]}", f"{link.n_leaves} − 1")],
        decimals_for(link.strength),
    )
