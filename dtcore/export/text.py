"""A tree as an indented outline."""

from collections.abc import Callable

from dtcore.export.plain import in_full, one_line, takes_missing_by_default, takes_new_categories
from dtcore.notes import Note, Say
from dtcore.tree import phrases
from dtcore.tree.conditions import Condition, Missing
from dtcore.tree.survey import plain_splits
from dtcore.tree.tree import ROOT, Tree

_MARKS: dict[str, tuple[Callable[[Condition], bool], Note]] = {
    "*": (
        takes_missing_by_default,
        Note("mark_missing", "also takes missing values; training had none there"),
    ),
    "+": (takes_new_categories, Note("mark_new", "also takes new categories")),
}
_BLENDING = Note(
    "text_blends", "A row with a missing value goes down every branch, and the answers are blended."
)


def to_text(tree: Tree, say: Say = str) -> str:
    """One line for each branch, with the answer after it if it ends in a leaf."""
    plain_splits(tree)
    if len(tree) == 1:
        return one_line(_outcome(tree, ROOT, say)) + "\n"
    lines, used, blends = [], set[str](), False
    for node in tree.depth_first()[1:]:
        held = tree.condition(node)
        marks = [mark for mark, (applies, _) in _MARKS.items() if applies(held)]
        used.update(marks)
        blends |= held.missing == Missing.SHARED
        line = "|   " * (tree.depth[node] - 1) + in_full(held, tree.schema, say)
        line += f" [{''.join(marks)}]" if marks else ""
        lines.append(f"{line}: {_outcome(tree, node, say)}" if tree.is_leaf[node] else line)
    legend = [f"[{mark}] {say(note)}" for mark, (_, note) in _MARKS.items() if mark in used]
    legend += [say(_BLENDING)] * blends
    return "\n".join(map(one_line, [*lines, *[""] * bool(legend), *legend])) + "\n"


def _outcome(tree: Tree, leaf: int, say: Say) -> str:
    answer, rows = phrases.answer(tree, leaf), phrases.number(tree.weight[leaf])
    if tree.schema.classes:
        right = phrases.number(tree.value[leaf, tree.answer[leaf]])
        return say(Note("class_leaf", "{answer} ({right} of {rows})", answer=answer, right=right, rows=rows))
    return say(Note("number_leaf", "{answer} (n = {rows})", answer=answer, rows=rows))
