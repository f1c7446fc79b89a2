"""How a table's tree was made and how well it does, in plain sentences."""

from dtcore.evaluation.recipe import ALGORITHMS
from dtcore.evaluation.workflow import EvaluatedTree
from dtcore.tree import phrases
from dtcore.tree.tree import ROOT
from dtlab.text import wording
from dtlab.text.translate import _


def verdict(result: EvaluatedTree) -> list[str]:
    """The tree, its pruning, its scores and the baseline: a sentence each."""
    tree = result.tree
    made = _("{algorithm} tree for “{target}”: {leaves}, depth {depth}.").format(
        algorithm=ALGORITHMS[result.recipe.algorithm],
        target=tree.schema.target,
        leaves=wording.leaves(tree.n_leaves),
        depth=tree.max_depth,
    )
    return [made, *_pruning(result), *_scores(result), _baseline(result)]


def _pruning(result: EvaluatedTree) -> list[str]:
    if result.study is None:
        return []
    sentence = _(
        "Cross-validation on the training rows chose ccp_alpha = {alpha}, from a full tree of {leaves}."
    )
    alpha = phrases.exact(result.model.get_params()["ccp_alpha"])
    return [sentence.format(alpha=alpha, leaves=wording.leaves(int(result.study.n_leaves[0])))]


def _scores(result: EvaluatedTree) -> list[str]:
    schema = result.data.schema
    trained = _("Training rows ({count:,}): {score}.").format(
        count=len(result.train), score=wording.named_score(result.train_score, schema)
    )
    if result.held_out_score is None:
        return [trained]
    held_out = _("Held-out rows ({count:,}), which took no part in fitting or pruning: {score}.").format(
        count=len(result.held_out), score=wording.named_score(result.held_out_score, schema)
    )
    return [trained, held_out]


def _baseline(result: EvaluatedTree) -> str:
    return _("Always answering {answer} on the same rows: {score}.").format(
        answer=phrases.answer(result.tree, ROOT),
        score=wording.named_score(result.baseline.score, result.data.schema),
    )
