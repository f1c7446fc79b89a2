"""The workbench on the page: its buttons, its picture, the rivals and the earlier attempts."""

from collections.abc import Callable

import streamlit as st

from dtcore.notes import Note
from dtcore.tree.tree import ROOT
from dtlab.lessons.build.bench import Bench
from dtlab.lessons.build.cutter import Cutter, ticked_split
from dtlab.lessons.build.hints import show_hints
from dtlab.lessons.build.scenes import bench_scene, rivals_scene
from dtlab.shell.picture import show_picture
from dtlab.shell.presenter import presenting
from dtlab.shell.settings import Flag
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _, word

PATIENT = Flag("patient", N_("Wait some seconds for the optimal tree"), scope="data")


def show_workbench(bench: Bench, advice: str = "") -> None:
    """`advice` is Markdown to show with the hints."""
    cutter = Cutter(bench)
    wants_split = _show_buttons(bench, cutter)
    # The picture keeps its place in the page, and so its state, whatever comes and goes above it.
    with st.container(gap="xsmall"):
        with st.container(gap="xsmall"):
            cutter.show_ticks()
            if bench.hint.value:
                if advice:
                    st.markdown(advice)
                show_hints(cutter)
        scene = bench_scene(bench.game, bench.draft.plan, bench.address, cutter.obstacle or cutter.cut)
        step = show_picture(scene, cutter.key, on_select=bench.select)
    # Not in a callback: a drag and the click after it can arrive together, in either order.
    if wants_split and (split := cutter.split_at(step)):
        bench.split(split)
        st.rerun()
    if not presenting():
        _show_terms(bench)
        _show_rivals(bench)
        _show_attempts(bench)


def _show_buttons(bench: Bench, cutter: Cutter) -> bool:
    """Returns whether Split was pressed."""
    is_split, notebook = bench.address in bench.draft.plan, bench.notebook
    ready = not cutter.obstacle and (not cutter.is_categorical or ticked_split(cutter.rows, cutter.cut))
    has_open_leaves = bool(bench.draft.open_leaves(bench.game.max_depth))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
            cutter.show_feature()
        label = _("Replace this split") if is_split else _("Split here")
        pressed = st.button(
            label, key="split", type="primary", icon=":material/content_cut:", disabled=not ready
        )
        _button("prune", _("Prune here"), "remove", bench.prune if is_split else None)
        _button("undo", _("Undo"), "undo", bench.undo if notebook.done else None)
        _button("redo", _("Redo"), "redo", bench.redo if notebook.undone else None)
        _button("show-hint", _("Hint"), "lightbulb", lambda: bench.hint.set(not bench.hint.value))
        _button("finish", _("Let greedy finish"), "fast_forward", bench.finish if has_open_leaves else None)
        _button(
            "restart",
            _("Start over"),
            "restart_alt",
            (lambda: bench.restore("")) if notebook.current else None,
        )
    return pressed


def _button(key: str, label: str, icon: str, action: Callable[[], None] | None) -> None:
    st.button(label, key=key, icon=f":material/{icon}:", on_click=action, disabled=action is None)


def _show_terms(bench: Bench) -> None:
    """Which rows the scores are on, and why the optimal tree is missing if it is."""
    game, depth = bench.game, bench.game.rival_depth(bench.draft.tree)
    if game.arena.validation is None:
        terms = _("This table is too small to set validation rows aside.")
    else:
        terms = _("You see {training} training rows. The {validation} validation rows are kept out of sight.")
        terms = terms.format(training=len(game.data), validation=len(game.arena.validation))
    if game.needs_patience(depth):
        PATIENT.toggle()
    elif isinstance(reason := game.optimal(depth), Note):
        terms += f" {word(reason)}"
    st.caption(escape_markdown(terms))


def _show_rivals(bench: Bench) -> None:
    rivals = st.expander(_("The algorithms' trees"), key=bench.id("rivals-open"), on_change="rerun")
    if rivals.open:
        with rivals:
            show_picture(
                rivals_scene(bench.game, bench.game.rival_depth(bench.draft.tree)), bench.id("rivals")
            )


def _show_attempts(bench: Bench) -> None:
    if not bench.notebook.attempts:
        return
    st.subheader(_("Earlier attempts"), anchor=False)
    schema = bench.game.data.schema
    for place, attempt in reversed(list(enumerate(bench.notebook.attempts))):
        tree = bench.draft_of(attempt).tree
        standing = bench.game.arena.standing(tree)
        summary = _(
            "{question} first, {leaves}, depth {depth}: training {training}, validation {validation}"
        ).format(
            question=wording.question_at(tree, ROOT),
            leaves=wording.leaves(standing.leaves),
            depth=standing.depth,
            training=wording.score(standing.training, schema),
            validation=wording.score(standing.validation, schema),
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.button(
                _("Restore"),
                key=f"restore-{place}",
                size="small",
                disabled=attempt == bench.notebook.current,
                on_click=bench.restore,
                args=(attempt,),
            )
            st.markdown(escape_markdown(summary))
