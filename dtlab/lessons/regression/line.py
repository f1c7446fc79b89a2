"""A tree on one feature, whose predictions make a staircase."""

import numpy as np
import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import explain
from dtcore.growth.criteria import default_criterion
from dtcore.tree.splits import ThresholdSplit
from dtcore.tree.tree import Tree
from dtlab.shell.cache import cached
from dtlab.shell.settings import Pick
from dtlab.stage import Curve, PerStep
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _


def one_column(data: Dataset) -> Dataset:
    """One numeric feature of the visitor's choice, without the rows in which it is blank."""
    names = {column: data.schema.names[column] for column in data.numeric_columns()}
    if data.X.shape[1] == 1 and not np.isnan(data.X).any():
        return data
    with st.container(horizontal=True, vertical_alignment="center"):
        setting = Pick("feature", N_("Feature"), default=most_telling(data, list(names)), options=names)
        column = setting.select(label_visibility="collapsed", width=260)
        known = data.select([column]).take(~np.isnan(data.X[:, column]))
        remark = _("The tree uses just “{feature}”, and the {count} rows that have a value for it.")
        st.caption(escape_markdown(remark.format(feature=names[column], count=len(known))))
    return known


@cached
def most_telling(data: Dataset, columns: list[int]) -> int:
    """The one of these columns that has the best split."""
    ties = explain(data.select(columns), default_criterion(data.schema)).ties
    return columns[ties[0].feature if ties else 0]


def staircases(trees: list[Tree], ends: tuple[float, float], color: str) -> Curve:
    """One tree's prediction at each step."""
    x, y = zip(*(_corners(tree, *ends) for tree in trees), strict=True)
    return Curve(PerStep(x), PerStep(y), color=color)


def _corners(tree: Tree, low: float, high: float) -> tuple[list[float], list[float]]:
    """The corners of the tree's prediction from x = low to x = high."""
    edges = [
        low,
        *sorted(split.threshold for split in tree.splits if isinstance(split, ThresholdSplit)),
        high,
    ]
    answers = [float(tree.answer[node]) for node in tree.leaves_in_order()]
    return np.repeat(edges, 2)[1:-1].tolist(), np.repeat(answers, 2).tolist()
