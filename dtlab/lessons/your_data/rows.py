"""The Rows tab: pick a row, a mistake or values of your own, and see the way down the tree."""

import numpy as np
import pandas as pd
import streamlit as st

from dtcore.arrays import Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.data.encoding import encode
from dtcore.data.schema import Feature
from dtcore.evaluation.metrics import wrong_rows
from dtcore.tables import ReadOptions
from dtcore.tables.convert import convert
from dtcore.tree.inspection import used_features
from dtcore.tree.routing import predict, route
from dtcore.tree.tree import Tree
from dtlab.lessons.your_data.state import Analysis
from dtlab.lessons.your_data.tree import HEIGHT, tree_scene
from dtlab.lessons.your_data.widgets import (
    SHOWN_ROWS,
    answered_rows,
    first_rows_remark,
    show_frame,
    show_notes,
)
from dtlab.shell.picture import show_picture
from dtlab.shell.settings import Choice, Words, place_among
from dtlab.stage import Mark
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _

_WHICH = Choice(
    "rows",
    N_("Which rows"),
    default="wrong",
    options={"wrong": N_("Its mistakes"), "all": N_("All rows"), "typed": N_("Type a row")},
)


def show_rows(analysis: Analysis, revision: str) -> None:
    result = analysis.result
    chooser, picture = st.columns([2, 3])
    with chooser:
        which = _WHICH.segments(label_visibility="collapsed")
        if which == "typed":
            row, title = _typed_row(result.tree, result.data.X[0]), _("Your row")
        else:
            place = _pick_row(analysis, which, revision)
            number = analysis.table.row_numbers[analysis.selection.rows[place]]
            row, title = result.data.X[place], _("Row {row}").format(row=number)
    with picture:
        _show_path(result.tree, row, title, result.data)


def show_typed_path(tree: Tree) -> None:
    """For a saved model, which has no rows to pick from."""
    chooser, picture = st.columns([2, 3])
    with chooser:
        row = _typed_row(tree, np.full(len(tree.schema.features), np.nan))
    with picture:
        _show_path(tree, row, _("Your row"))


def _show_path(tree: Tree, row: Floats, title: str, data: Dataset | None = None) -> None:
    leaves = route(tree, row[None]).node.tolist()
    if len(leaves) == 1:
        sentence = wording.path_sentence(tree, leaves[0], row)
    else:
        sentence = _("A missing value shares this row among {leaves}. Together they answer {answer}.").format(
            leaves=wording.leaves(len(leaves)), answer=tree.schema.classes[predict(tree, row[None])[0]]
        )
    st.markdown(escape_markdown(sentence))
    show_picture(tree_scene(tree, title, data, [Mark(leaf, "path") for leaf in leaves]), "path")


def _pick_row(analysis: Analysis, which: str, revision: str) -> int:
    """A place in the dataset: the ticked row, else the first one listed."""
    rows = (
        analysis.remember("wrong", lambda: _mistakes(analysis))
        if which == "wrong"
        else np.arange(len(analysis.result.data))
    )
    st.caption(_list_caption(analysis, which, len(rows)))
    if not len(rows):
        return 0
    picked, key = place_among(f"{which}.row", min(len(rows), SHOWN_ROWS)), f"pick-{which}-{revision}"
    show_frame(
        answered_rows(analysis, rows),
        key=key,
        on_select=lambda: picked.set(next(iter(st.session_state[key].selection.rows), 0)),
        selection_default={"selection": {"rows": [picked.value or 0]}},
        selection_mode="single-row-required",
        height=HEIGHT - 20,
        alt=_("Rows to follow down the tree"),
    )
    return int(rows[picked.value or 0])


def _mistakes(analysis: Analysis) -> Ints:
    result = analysis.result
    scored = result.held_out if len(result.held_out) else result.train
    return scored[wrong_rows(result.scored_data, predict(result.tree, result.scored_data.X))]


def _list_caption(analysis: Analysis, which: str, count: int) -> str:
    result = analysis.result
    if which == "all":
        text = _("Tick a row to follow it.")
    elif not result.data.schema.classes:
        text = _("The largest errors come first. Tick a row to follow it.")
    elif result.held_out_data is None:
        text = _("The tree gets {count:,} of its {total:,} training rows wrong.")
    else:
        text = _("The tree gets {count:,} of the {total:,} held-out rows wrong.")
    return f"{text.format(count=count, total=len(result.scored_data))} {first_rows_remark(count)}"


def _typed_row(tree: Tree, start: Floats) -> Floats:
    """Only the features that the tree asks about get a field. They are read as the cells of a file are."""
    row, columns = start.copy(), used_features(tree)
    if not columns:
        return row
    features = [tree.schema.features[column] for column in columns]
    st.caption(_("Leave a field empty for a missing value."))
    with st.container(height=HEIGHT - 20, border=False):
        cells = {f.name: [_field(f, start[c], f"typed.{c}")] for c, f in zip(columns, features, strict=True)}
    known = {feature.name: feature for feature in features}
    frame, _options, notes = convert(pd.DataFrame(cells, index=[1], dtype="str"), ReadOptions(), known)
    show_notes(notes)
    row[columns] = encode(frame, features)[0]
    return row


def _field(feature: Feature, start: float, key: str) -> str:
    label, text = escape_markdown(feature.name), "" if np.isnan(start) else wording.cell(start, feature)
    typed = Words(key, default=text)
    if feature.is_categorical:
        return typed.select(["", *feature.categories], label=label)
    return typed.input(label=label).strip()
