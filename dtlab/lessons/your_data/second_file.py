"""The Predict tab: answers for the rows of another file."""

from dataclasses import replace
from functools import partial

import streamlit as st

from dtcore.evaluation.second_file import ScoredTable, score_table, settled_by
from dtcore.export.spreadsheet import to_csv, to_xlsx
from dtcore.learners.saved import SavedModel
from dtcore.notes import InputError
from dtcore.tables import Table
from dtlab.lessons.your_data.desk import Desk, SecondFile
from dtlab.lessons.your_data.reading import show_file_menus, show_value_menus
from dtlab.lessons.your_data.rows import SHOWN_ROWS
from dtlab.lessons.your_data.widgets import show_frame, take_file
from dtlab.lessons.your_data.work import Request, Source, read
from dtlab.shell.errors import show_error
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import _, word


def show_second_file(desk: Desk, model: SavedModel) -> None:
    """Where this file leaves its numbers or dates ambiguous, it is read as the first one was."""

    def use(request: Request) -> None:
        desk.second_file = SecondFile(request)

    def arrived(source: Source) -> None:
        use(Request(source))

    take_file("second", _("Drop a table with the same columns here to get an answer for each row"), arrived)
    if desk.second_file is None:
        return
    if desk.second_file.model is not model:
        desk.second_file = _scored(desk.second_file.request, model)
    second = desk.second_file
    if isinstance(second.outcome, InputError):
        show_error(second.outcome)
    with st.container(horizontal=True, vertical_alignment="center"):
        if isinstance(second.outcome, ScoredTable):
            _show_summary(second.request.source.name, second.outcome, model)
        with st.popover(_("Read it another way")):
            show_file_menus("second", second.request, second.table, use)
            show_value_menus("second", second.request, use)
    if isinstance(second.outcome, ScoredTable) and second.table:
        _show_rows(second.outcome, second.table)


def _scored(request: Request, model: SavedModel) -> SecondFile:
    try:
        table = read(request.source, request.reading, like=model.tree.schema)
        if settled := settled_by(model, table):
            request = replace(request, reading=replace(request.reading, **settled))
            table = read(request.source, request.reading, like=model.tree.schema)
        return SecondFile(request, model, table, score_table(model, table))
    except InputError as error:
        return SecondFile(request, model, outcome=InputError(error.note))


def _show_summary(name: str, scored: ScoredTable, model: SavedModel) -> None:
    line = _("{file}: {rows} answered.").format(file=name, rows=wording.rows(len(scored.rows)))
    if scored.labelled is not None and scored.score is not None:
        score = (
            _("Accuracy on the {rows} with a known answer: {score}.")
            if model.tree.schema.classes
            else _("R² on the {rows} with a known answer: {score}.")
        )
        line += " " + score.format(
            rows=wording.rows(len(scored.labelled)), score=wording.score(scored.score, model.tree.schema)
        )
    st.markdown(escape_markdown(line), width="stretch")
    for suffix, write in (("csv", to_csv), ("xlsx", to_xlsx)):
        st.download_button(
            _("Download as {format}").format(format=suffix),
            partial(write, scored.rows),
            f"predictions.{suffix}",
            key=f"predictions-{suffix}",
            icon=":material/download:",
            on_click="ignore",
        )


def _show_rows(scored: ScoredTable, table: Table) -> None:
    if notes := [*scored.notes, *table.notes]:
        st.warning("\n".join(f"- {escape_markdown(word(note))}" for note in notes))
    shown = scored.rows.head(SHOWN_ROWS)
    show_frame(
        shown.iloc[:, [-1, *range(shown.shape[1] - 1)]], height=300, alt=_("The rows with their predictions")
    )
    if len(scored.rows) > SHOWN_ROWS:
        st.caption(_("The first {rows:,} rows are shown.").format(rows=SHOWN_ROWS))
