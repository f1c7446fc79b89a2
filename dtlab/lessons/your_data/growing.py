"""The choices about how the tree is grown and tested."""

from dataclasses import replace
from typing import Any, Literal

import streamlit as st

from dtcore.data.schema import Task
from dtcore.evaluation.workflow import ALGORITHMS, MAX_DEPTH
from dtcore.tables.target import holds_numbers
from dtlab.lessons.your_data.desk import Desk
from dtlab.lessons.your_data.widgets import Menu
from dtlab.lessons.your_data.work import Work
from dtlab.text.translate import _

_Pruning = Literal["one_se", "best", "none"]


def show_tree_menus(desk: Desk, work: Work) -> None:
    recipe, algorithm = work.request.recipe, work.request.recipe_for(work.selection.task).algorithm

    def cook(**changes: Any) -> None:
        desk.change(recipe=replace(recipe, **changes))

    def prune(way: _Pruning) -> None:
        desk.change(is_pruned=way != "none", recipe=recipe if way == "none" else replace(recipe, pruning=way))

    if holds_numbers(work.selection.y):
        tasks: dict[Task, str] = {"classification": _("A class"), "regression": _("A number")}
        Menu("task", _("Predict"), tasks, work.selection.task, lambda new: desk.change(task=new)).segments()
    if work.selection.task == "classification":
        Menu("algorithm", _("Algorithm"), ALGORITHMS, algorithm, lambda new: cook(algorithm=new)).segments()
    if algorithm == "cart":
        way: _Pruning = recipe.pruning if work.request.is_pruned else "none"
        Menu("pruning", _("Pruning"), _prunings(), way, prune).select()
    depths = {None: _("Up to the cap of {depth}").format(depth=MAX_DEPTH)} | {
        n: str(n) for n in range(1, MAX_DEPTH)
    }
    with st.container(horizontal=True):
        Menu("depth", _("Maximum depth"), depths, recipe.max_depth, lambda new: cook(max_depth=new)).select()
        Menu(
            "time",
            _("Rows to hold out"),
            _holdouts(work),
            work.applied.time_column,
            lambda new: desk.change(time_column=new),
        ).select()


def _prunings() -> dict[_Pruning, str]:
    return {
        "one_se": _("The smallest tree that cross-validates about as well as the best"),
        "best": _("The tree that cross-validates best"),
        "none": _("None: the full tree of all rows, untested"),
    }


def _holdouts(work: Work) -> dict[str | None, str]:
    ordered = [
        name
        for name, kind in work.table.options.kinds.items()
        if (kind != "category" and name != work.selection.target) or name == work.applied.time_column
    ]
    return {None: _("A random quarter")} | {
        name: _("The latest by {column}").format(column=name) for name in ordered
    }
