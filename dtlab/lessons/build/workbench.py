"""The workbench on the page: its buttons, its picture, the rivals and the earlier attempts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from dtcore.notes import Note
from dtcore.tree.tree import ROOT
from dtlab.lessons.build.bench import Bench
from dtlab.lessons.build.cutter import Cutter
from dtlab.lessons.build.hints import show_hints
from dtlab.lessons.build.scenes import bench_scene, rivals_scene
from dtlab.shell.actions import action_button, ignore_double_clicks
from dtlab.shell.picture import show_picture
from dtlab.shell.presenter import presenting
from dtlab.shell.settings import Flag
from dtlab.text import wording
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _, word

PATIENT = Flag("patient", N_("Wait some seconds for the optimal tree"), scope="data")


def show_workbench(bench: Bench, advice: str = "") -> None:
    """`advice` is Markdown to show with the hints."""
    cutter = Cutter(bench, bench.address)
    ignore_double_clicks()
    _show_buttons(bench, cutter)
    # The picture keeps its place in the page, and so its state, whatever comes and goes above it.
    with st.container(gap="xsmall"):
        with st.container(gap="xsmall"):
            cutter.show_ticks()
            if bench.hint.value:
                if advice:
                    st.markdown(advice)
                show_hints(cutter)
            with _waiting():
                scene = bench_scene(
                    bench.game, bench.draft.plan, bench.address, cutter.obstacle or cutter.cut
                )
        show_picture(scene, bench.id("cut"), scope=bench.scope, on_select=cutter.select)
    if not presenting():
        _show_terms(bench)
        _show_rivals(bench)
        _show_attempts(bench)


@contextmanager
def _waiting() -> Iterator[None]:
    with st.spinner(_("Growing the algorithms' trees…")):
        yield


def _show_buttons(bench: Bench, cutter: Cutter) -> None:
    is_split, notebook = bench.address in bench.draft.plan, bench.notebook
    tree, node = (bench.prefix, notebook.current), (bench.prefix, notebook.current, bench.address)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
            cutter.show_feature()
        # The threshold and the ticks change on screen at once, so a click can never be behind them.
        action_button(
            _("Replace this split") if is_split else _("Split here"),
            cutter.make_split if cutter.is_ready else None,
            key="split",
            about=(node, cutter.cut.feature),
            type="primary",
            icon=":material/content_cut:",
        )
        prune = bench.prune if is_split else None
        action_button(_("Prune here"), prune, key="prune", about=node, icon=":material/remove:")
        _button("undo", _("Undo"), ":material/undo:", bench.undo if notebook.done else None)
        _button("redo", _("Redo"), ":material/redo:", bench.redo if notebook.undone else None)
        _button("show-hint", _("Hint"), ":material/lightbulb:", partial(bench.hint.set, not bench.hint.value))
        finish = _waiting()(bench.finish) if bench.draft.open_leaves(bench.game.max_depth) else None
        action_button(
            _("Let greedy finish"), finish, key="finish", about=tree, icon=":material/fast_forward:"
        )
        restart = partial(bench.restore, "") if notebook.current else None
        action_button(_("Start over"), restart, key="restart", about=tree, icon=":material/restart_alt:")


def _button(key: str, label: str, icon: str, action: Callable[[], None] | None) -> None:
    """For what may be clicked several times in a row."""
    st.button(label, key=key, icon=icon, on_click=action, disabled=action is None)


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
                rivals_scene(bench.game, bench.game.rival_depth(bench.draft.tree)),
                bench.id("rivals"),
                scope=bench.scope,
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
            restore = None if attempt == bench.notebook.current else partial(bench.restore, attempt)
            action_button(_("Restore"), restore, key=f"restore-{place}", about=attempt, size="small")
            st.markdown(escape_markdown(summary))
