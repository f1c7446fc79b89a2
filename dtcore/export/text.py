"""A tree as an indented outline."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from dtcore.data.schema import UNSEEN, Schema
from dtcore.export.plain import in_full, one_line, takes_missing_by_default, takes_new_categories
from dtcore.notes import Note, Say
from dtcore.tree import phrases
from dtcore.tree.conditions import Condition, Membership, Missing
from dtcore.tree.description import Description
from dtcore.tree.inspection import plain_splits
from dtcore.tree.splits import SHARED, CategorySplit, Split
from dtcore.tree.tree import ROOT, Tree

# Deeper lines count their bars, or a chain's indentation would grow as its depth squared.
_MOST_INDENTS = 30
_LIST_LETTERS = 80
_MARKS = {
    "*": Note("mark_missing", "also takes missing values; training had none there"),
    "+": Note("mark_new", "also takes new categories"),
}
_BLENDING = Note(
    "text_blends", "A row with a missing value goes down every branch, and the answers are blended."
)


@dataclass(frozen=True)
class _Arrivals:
    """Which values of one feature the questions above a node let through. None is every category."""

    blanks: bool = True
    categories: frozenset[int] | None = None

    @property
    def has_new_categories(self) -> bool:
        return self.categories is None or UNSEEN in self.categories


def to_text(tree: Tree, say: Say = str, *, marks: bool = False) -> str:
    """One line for each branch, with the answer after it if it ends in a leaf. A long list runs on below.

    `marks` flags the branches that blanks and new categories take by default.
    """
    plain_splits(tree)
    leaves = Description(tree.schema, say).leaves(tree)
    if len(tree) == 1:
        return one_line(leaves[ROOT].line) + "\n"
    lines, used, blends = [], set[str](), False
    for node, held, arrivals in _branches(tree):
        flags = "*" * (marks and takes_missing_by_default(held) and arrivals.blanks)
        flags += "+" * (marks and takes_new_categories(held) and arrivals.has_new_categories)
        used.update(flags)
        blends |= held.missing == Missing.SHARED
        text, indent = (
            in_full(held, tree.schema, say, arrivals.categories),
            _indent(int(tree.depth[node]) - 1),
        )
        first, *rest = phrases.wrapped(text, _LIST_LETTERS)
        lines += [indent + first, *(f"{indent}      {more}" for more in rest)]
        lines[-1] += f" [{flags}]" if flags else ""
        lines[-1] += f": {leaves[node].line}" if tree.is_leaf[node] else ""
    legend = [f"[{mark}] {say(note)}" for mark, note in _MARKS.items() if mark in used]
    legend += [say(_BLENDING)] * blends
    return "\n".join(map(one_line, [*lines, *[""] * bool(legend), *legend])) + "\n"


def _branches(tree: Tree) -> Iterator[tuple[int, Condition, _Arrivals]]:
    """In reading order: each node, its condition, and what arrives at its parent."""
    arrivals: defaultdict[int, _Arrivals] = defaultdict(_Arrivals)
    above: list[tuple[int, _Arrivals]] = []  # For each step of the path, its feature and what it narrowed.
    for node in tree.depth_first()[1:]:
        while len(above) >= tree.depth[node]:
            feature, arrivals[feature] = above.pop()
        held = tree.condition(node)
        before = arrivals[held.feature]
        yield node, held, before
        above.append((held.feature, before))
        arrivals[held.feature] = _passing(before, held, tree.splits[tree.parent[node]], tree.schema)


def _passing(before: _Arrivals, held: Condition, split: Split | None, schema: Schema) -> _Arrivals:
    blanks = before.blanks and held.missing != Missing.NO
    if not isinstance(held, Membership) or not isinstance(split, CategorySplit):
        return _Arrivals(blanks)
    codes = held.codes
    if split.other == SHARED:  # A category in no group goes down every branch.
        codes |= frozenset(range(UNSEEN, len(schema.features[held.feature].categories))).difference(
            *split.groups
        )
    return _Arrivals(blanks, codes if before.categories is None else codes & before.categories)


def _indent(bars: int) -> str:
    return "|   " * bars if bars <= _MOST_INDENTS else "|   " * _MOST_INDENTS + f"[| × {bars}] "
