"""The choices about how the tree is grown and tested."""

from dataclasses import replace
from typing import Any

import streamlit as st

from dtcore.data.schema import Task
from dtcore.evaluation.honest import ALGORITHMS, MAX_DEPTH
from dtcore.tables.columns.target import holds_numbers
from dtlab.lessons.your_data.desk import Desk
from dtlab.lessons.your_data.widgets import Menu
from dtlab.lessons.your_data.work import Work
from dtlab.text.translate import _


def show_tree_menus(desk: Desk, work: Work) -> None:
    recipe = work.request.recipe

    def cook(**changes: Any) -> None:
        desk.change(recipe=replace(recipe, **changes))

    def set_task(task: Task) -> None:
        desk.change(task=task, recipe=replace(recipe, algorithm="cart"))

    if holds_numbers(work.selection.y):
        tasks: dict[Task, str] = {"classification": _("A class"), "regression": _("A number")}
        Menu("task", _("Predict"), tasks, work.selection.task, set_task).segments()
    if work.selection.task == "classification":
        Menu(
            "algorithm",
            _("Algorithm"),
            ALGORITHMS,
            recipe.algorithm,
            lambda new: cook(algorithm=new, ccp_alpha=None),
        ).segments()
    if recipe.algorithm == "cart":
        Menu(
            "pruning", _("Pruning"), _prunings(), _pruning_of(work), lambda new: cook(**_PRUNING[new])
        ).select()
    depths = {None: _("Up to the cap of {depth}").format(depth=MAX_DEPTH)} | {
        n: str(n) for n in range(1, MAX_DEPTH)
    }
    with st.container(horizontal=True):
        Menu("depth", _("Maximum depth"), depths, recipe.max_depth, lambda new: cook(max_depth=new)).select()
        Menu(
            "time",
            _("Rows to hold out"),
            _holdouts(work),
            work.request.time_column,
            lambda new: desk.change(time_column=new),
        ).select()


_PRUNING: dict[str, dict[str, Any]] = {
    "one_se": {"pruning": "one_se", "ccp_alpha": None},
    "best": {"pruning": "best", "ccp_alpha": None},
    "none": {"ccp_alpha": 0.0},
}


def _prunings() -> dict[str, str]:
    return {
        "one_se": _("The smallest tree that cross-validates about as well as the best"),
        "best": _("The tree that cross-validates best"),
        "none": _("None: the full tree of all rows, untested"),
    }


def _pruning_of(work: Work) -> str:
    return work.request.recipe.pruning if work.request.recipe.ccp_alpha is None else "none"


def _holdouts(work: Work) -> dict[str | None, str]:
    ordered = [
        name
        for name, kind in work.table.options.kinds.items()
        if (kind != "category" and name != work.selection.target) or name == work.request.time_column
    ]
    return {None: _("A random quarter")} | {
        name: _("The latest by {column}").format(column=name) for name in ordered
    }
