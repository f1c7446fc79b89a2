"""Above the tabs: a file or pasted cells, the column to predict, and why something was refused."""

from dataclasses import replace
from functools import partial

import streamlit as st

from dtlab.lessons.your_data.desk import Desk, Refusal
from dtlab.lessons.your_data.reading import show_file_menus
from dtlab.lessons.your_data.widgets import Menu, take_file
from dtlab.lessons.your_data.work import Work
from dtlab.shell.data.upload import Request, Source, request_for
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import _, word

# Reading the file another way cannot help with these.
_FINAL_CAUSES = {"file_too_large", "unzipped_too_large", "broken_workbook", "password", "other_format"}


def show_sources(desk: Desk) -> None:
    take_file(
        "upload",
        _("Drop a CSV, spreadsheet, ARFF, .tab or .data file here, or a saved model"),
        partial(_open, desk),
    )
    popover = st.popover(_("Paste cells"), icon=":material/content_paste:", key=f"paste-{desk.revision}")
    with popover.form("paste", border=False):
        label = _("Copy cells from a spreadsheet, with their header, and paste them here")
        st.text_area(label, key="pasted", height=180)
        st.form_submit_button(
            _("Grow the tree"), key="use-pasted", type="primary", on_click=_paste, args=(desk,)
        )


def show_target(desk: Desk, work: Work) -> None:
    if desk.opened:
        label = _("Back to {file}").format(file=work.request.source.name)
        st.button(
            escape_markdown(label), key="close-model", icon=":material/undo:", on_click=desk.close_model
        )
    elif not is_guess(work):
        _columns_menu(desk, work).select(width=280)


def is_guess(work: Work) -> bool:
    return work.selection.guessed and not work.request.source.is_sample


def ask_for_target(desk: Desk, work: Work) -> None:
    """A tree for the wrong column looks as good as any, so a guess stands as a question until answered."""
    target = escape_markdown(work.selection.target)
    with st.container(key="dt-question", horizontal=True, vertical_alignment="center"):
        question = _("**Which column should the tree predict?** “{column}” is only a guess.")
        st.markdown(question.format(column=target), width="stretch")
        _columns_menu(desk, work).select(width=260, label_visibility="collapsed")
        confirm = partial(desk.change, target=work.selection.target)
        st.button(_("Yes, this one"), key="confirm-target", type="primary", on_click=confirm)


def show_forget(desk: Desk) -> None:
    st.markdown(
        _(
            "This browser tab holds a copy of your files and choices, so that a reload does not lose them. "
            "On a shared computer, forget them before you leave."
        )
    )
    st.button(_("Forget them now"), key="forget", type="primary", on_click=desk.forget)


def _columns_menu(desk: Desk, work: Work) -> Menu[str | None]:
    return _target_menu("target", desk, work.request, list(work.table.frame.columns), work.selection.target)


def show_refusal(desk: Desk, refusal: Refusal) -> None:
    is_new_file = desk.work is None or desk.work.request.source is not refusal.request.source
    heading = _("“{file}” could not be used.") if is_new_file else _("That change could not be made.")
    sentences = [
        heading.format(file=refusal.request.source.name),
        word(refusal.cause),
        _("The tree below is unchanged."),
    ]
    st.space("xsmall")
    box = st.container(gap="xsmall")
    message, way_out = box.columns([12, 1], vertical_alignment="center")
    message.error(escape_markdown(" ".join(sentences)), icon=":material/error:")
    way_out.button(_("Dismiss"), key="dismiss", type="tertiary", on_click=desk.dismiss)
    if is_new_file and refusal.cause.code not in _FINAL_CAUSES and not _is_model(refusal.request.source):
        with box.expander(_("Read it another way")), st.container(horizontal=True):
            show_file_menus("retry", refusal.request, refusal.table, desk.ask)
            if refusal.table:
                _target_menu(
                    "retry-target", desk, refusal.request, list(refusal.table.frame.columns), None
                ).select()


def _target_menu(
    name: str, desk: Desk, request: Request, columns: list[str], target: str | None
) -> Menu[str | None]:
    def predict(column: str | None) -> None:
        desk.ask(replace(request, target=column, task=None))

    options: dict[str | None, str] = {} if target else {None: _("Automatic")}
    return Menu(
        name, _("Column to predict"), options | {column: column for column in columns}, target, predict
    )


def _is_model(source: Source) -> bool:
    return source.name.lower().endswith(".json")


def _open(desk: Desk, source: Source) -> None:
    if _is_model(source):
        desk.open_model(source)
    else:
        desk.ask(request_for(source))


def _paste(desk: Desk) -> None:
    raw = st.session_state["pasted"].encode(errors="replace")
    desk.ask(request_for(Source("pasted.tsv", raw)).reread(encoding="utf-8"))
