"""A hand-built tree as short text for a link. Links last for ever, so this spelling never changes.

The nodes come in reading order, joined by "_". A tree with no split is the empty text.

    o        a leaf
    2t0.45   feature 2 <= 0.45
    1c0.3    feature 1 is category 0 or 3
    2t0.45b  as before, and blanks go left too
"""

import re

import numpy as np

from dtcore.building.draft import Plan
from dtcore.data.dataset import Dataset
from dtcore.growth.nodewise import Address, divide
from dtcore.growth.parting import split_parting
from dtcore.tree.splits import LEFT, RIGHT, CategorySplit, Split, ThresholdSplit

# Keeps the longest tree well inside a link.
MAX_DEPTH = 8

_LEAF = "o"
_QUESTION = re.compile(r"(\d+)([tc])([-+.\de]*|inf)(b?)", re.ASCII)


def spell_plan(plan: Plan) -> str:
    words: list[str] = []
    waiting: list[Address] = [()] if plan else []
    while waiting:
        address = waiting.pop()
        words.append(_spell(plan[address]) if address in plan else _LEAF)
        if address in plan:
            waiting += [(*address, RIGHT), (*address, LEFT)]
    return "_".join(words)


def read_plan(text: str, data: Dataset) -> Plan:
    """ValueError unless the text is a whole tree whose every split parts the rows that reach it."""
    plan: dict[Address, Split] = {}
    waiting: list[tuple[Address, Dataset]] = [((), data)]
    for word in (text or _LEAF).split("_"):
        if not waiting:
            raise ValueError("The text goes on past the last leaf.")
        address, rows = waiting.pop()
        if word == _LEAF:
            continue
        if len(address) >= MAX_DEPTH:
            raise ValueError("The tree is too deep.")
        plan[address] = _read(word, rows)
        left, right = divide(rows, plan[address])
        waiting += [((*address, RIGHT), right), ((*address, LEFT), left)]
    if waiting:
        raise ValueError("The text ends before the tree does.")
    return plan


def _spell(split: Split) -> str:
    if not isinstance(split, ThresholdSplit | CategorySplit):
        raise TypeError(f"A {type(split).__name__} has no spelling.")
    blanks = "b" if split.saw_missing and split.missing == LEFT else ""
    if isinstance(split, ThresholdSplit):
        return f"{split.feature}t{split.threshold!r}{blanks}"
    return f"{split.feature}c{'.'.join(map(str, split.groups[LEFT]))}{blanks}"


def _read(word: str, rows: Dataset) -> Split:
    """The word only says which rows go left. The split is then made from the rows, as CART would make it."""
    if not (parts := _QUESTION.fullmatch(word)) or (feature := int(parts[1])) >= rows.X.shape[1]:
        raise ValueError("Not a question about these features.")
    if (parts[2] == "c") != rows.schema.features[feature].is_categorical:
        raise ValueError("The feature is of another kind.")
    values = rows.X[:, feature]
    if parts[2] == "c":
        left = np.isin(values, [float(code) for code in parts[3].split(".") if code])
    else:
        left = values <= float(parts[3])
    return split_parting(rows, feature, left | (np.isnan(values) & bool(parts[4])))
