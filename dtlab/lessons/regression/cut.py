"""What each threshold does to the error."""

from dataclasses import replace

import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import explain
from dtcore.growth.criteria import default_criterion
from dtlab import arithmetic
from dtlab.figures.cuts import Cuts, cut_scene, cuts_of
from dtlab.shell.cache import cached
from dtlab.shell.criteria import NUMBER_CRITERION
from dtlab.shell.data.columns import most_telling
from dtlab.shell.picture import show_picture, step_of
from dtlab.shell.settings import Pick
from dtlab.stage import PerStep, Scene, Text
from dtlab.text.translate import N_, _


def show_cut(data: Dataset) -> None:
    names = {column: data.schema.names[column] for column in _columns_to_cut(data)}
    setting = Pick("cut.feature", N_("Feature"), default=most_telling(data, list(names)), options=names)
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(names) > 1:
            setting.select(on_change=step_of("cut").reset, label_visibility="collapsed", width=260)
        criterion = NUMBER_CRITERION.segments(label_visibility="collapsed")
    if scene := _scene(data, setting.value, criterion):
        show_picture(scene, "cut")


@cached
def _columns_to_cut(data: Dataset) -> list[int]:
    return [found.feature for found in explain(data, default_criterion(data.schema)).features if found]


@cached
def _scene(data: Dataset, column: int, criterion: str) -> Scene | None:
    if (cuts := cuts_of(data, column, criterion)) is None:
        return None
    scene = cut_scene(cuts)
    caption = Text("{cut}<br>{total}", cut=scene.caption, total=_total(cuts))
    return replace(scene, caption=caption, height=405)


def _total(cuts: Cuts) -> Text:
    before, left, right = (side.weight * side.impurity for side in (cuts.node, cuts.left, cuts.right))
    return Text(
        _("Summed over the rows, the {error} goes from {before} to <b>{after}</b>."),
        error=arithmetic.error_name(cuts.criterion),
        before=arithmetic.short(float(before[0]), cuts.decimals),
        after=PerStep([arithmetic.short(after, cuts.decimals) for after in (left + right).tolist()]),
    )
