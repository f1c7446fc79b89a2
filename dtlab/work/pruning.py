"""What pruning did to the grown tree, decision by decision."""

from dtcore.data.dataset import Dataset
from dtcore.growth.nodewise import node_at
from dtcore.learners.base import TreeEstimator
from dtcore.learners.c45 import C45Classifier
from dtcore.learners.cart import CartEstimator
from dtcore.pruning.pessimistic import MARGIN, PessimisticPruning
from dtcore.pruning.weakest_link import pruning_path
from dtcore.tree.tree import ROOT, Tree
from dtlab import arithmetic
from dtlab.paper import Markup, join, paragraph, table, tag, working
from dtlab.text import wording
from dtlab.text.translate import N_, _

_DECISIONS = {
    "keep": N_("keep the split"),
    "leaf": N_("make a leaf"),
    "raise": N_("raise the largest branch"),
}


def work(model: TreeEstimator, data: Dataset) -> Markup:
    """Empty where there was nothing to decide."""
    if isinstance(model, CartEstimator) and len(model.tree_) < len(model.grown_tree_):
        return join(tag("h2", _("Pruning")), _weakest_links(model.grown_tree_, model.ccp_alpha))
    if isinstance(model, C45Classifier) and model.pruning_ and model.pruning_.steps:
        return join(tag("h2", _("Pruning")), _pessimistic(model.pruning_, data, model.confidence))
    return join()


def place_of(tree: Tree, node: int) -> str:
    return _("the root") if node == ROOT else wording.conditions(tree.region(node), tree.schema)


def _weakest_links(grown: Tree, alpha: float) -> Markup:
    path, parts = pruning_path(grown), []
    if path.n_leaves[0] < grown.n_leaves:
        parts.append(paragraph(_("Branches in which no split gains anything are removed.")))
    if alpha:
        rule = _(
            "Cut the weakest link while g(t) = (R as a leaf − R of the branch) / (leaves − 1) is at most "
            "α = {alpha}. R is impurity times share of the rows."
        )
        parts.append(paragraph(rule.format(alpha=wording.exact(alpha))))
    for step in range(min(path.step_at(alpha) + 1, len(path) - 1) if alpha else 0):
        is_cut, weakest = step < path.step_at(alpha), path.weakest_links(step).tolist()
        sentence = (
            _("Cut at {place}:") if is_cut else _("Stop, since the weakest link left, at {place}, has:")
        )
        for link in path.links(step):
            if link.node in weakest:
                parts.append(paragraph(sentence.format(place=place_of(grown, link.node))))
                parts.append(working([arithmetic.strength_line(link)]))
    return join(*parts)


def _pessimistic(pruning: PessimisticPruning, data: Dataset, confidence: float) -> Markup:
    rows = []
    for step, tree in zip(pruning.steps, pruning.replay(data), strict=False):
        node = node_at(tree, step.address)
        estimates = [arithmetic.figure(value, 2) for value in (step.as_leaf, step.as_subtree, step.as_raised)]
        sizes = [wording.number(step.weight), wording.number(step.errors)]
        rows.append([place_of(tree, node), *sizes, *estimates, _(_DECISIONS[step.decision])])
    rule = _(
        "From the bottom up, compare the errors to expect at confidence {confidence}. "
        "The simpler tree wins unless it is more than {margin} worse."
    )
    head = [
        _("node"),
        _("rows"),
        _("errors"),
        _("as a leaf"),
        _("as it stands"),
        _("largest branch raised"),
        "",
    ]
    return join(paragraph(rule.format(confidence=confidence, margin=MARGIN)), table(head, rows))
