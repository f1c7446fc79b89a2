"""What the tabs of this lesson say alike."""

from dtcore.data.dataset import Dataset
from dtcore.tree.scores import score_tree
from dtcore.tree.tree import Tree
from dtlab.stage import Text, Words
from dtlab.text import wording
from dtlab.text.translate import _

_SMALLEST_P = 1e-300


def p_value(p: float) -> str:
    if p < _SMALLEST_P:
        return f"< {_SMALLEST_P:g}"
    return f"{p:.1e}" if p < 0.001 else wording.number(p, 3)


def score_on(tree: Tree, data: Dataset) -> str:
    """Accuracy as a percentage, or R²."""
    score = score_tree(tree, data)
    return wording.percent(score) if data.schema.classes else f"R² {wording.fixed(score, 2)}"


def p_is(p: float) -> str:
    return f"p {p_value(p)}" if p < _SMALLEST_P else f"p = {p_value(p)}"


def held_out_title(learner: str, score: Words) -> Text:
    return Text(_("{learner}: {score} of held-out rows right"), learner=learner, score=score)
