"""Names for candidates and for the ticks of their axes."""

from collections.abc import Iterable

from dtcore.data.schema import Schema
from dtcore.tree.splits import LEFT, CategorySplit, ThresholdSplit
from dtlab.text import wording
from dtlab.text.escape import escape_plotly
from dtlab.text.translate import _

_LONGEST = 16


def candidate_name(split: ThresholdSplit | CategorySplit, schema: Schema) -> str:
    """The question, and where blanks go if the node has any: two candidates may differ in that alone."""
    question = wording.question(split, schema)
    if not split.saw_missing or split.asks_if_missing:
        return question
    name = (
        _("{question} (missing goes left)") if split.missing == LEFT else _("{question} (missing goes right)")
    )
    return name.format(question=question)


def tick_labels(names: Iterable[object]) -> list[str]:
    """Escaped for Plotly, short enough to leave room for the picture, and still told apart."""
    return [escape_plotly(name) for name in wording.short_names(tuple(map(str, names)), _LONGEST)]
