"""The lecturer's side: order a worksheet, see it, and download it with its key."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dtlab.lessons.practice.sheets import Order, key_file, sheet, worksheet_file
from dtlab.lessons.practice.statements import TITLES
from dtlab.paper import show_paper
from dtlab.shell.downloads import download_button
from dtlab.shell.pool import run_heavy, showing_progress
from dtlab.shell.settings import Flag, Number
from dtlab.text.translate import N_, _

KINDS = {kind: Flag(f"sheet.{kind}", title, default=True) for kind, title in TITLES.items()}
PROBLEMS = Number("sheet.problems", N_("Problems"), default=len(TITLES), low=1, high=24)
VARIANTS = Number("sheet.variants", N_("Variants"), default=1, low=1, high=500)
SEED = Number("sheet.seed", N_("Set"), default=1, low=1, high=9999, help=N_("Another set has other figures."))
WORKED = Flag("sheet.worked", N_("Worked solutions in the key"), default=True)

# In the unit of dtlab/shell/cost.py. Low, so that a few variants never wait for a worker to start.
_COST_OF_A_PROBLEM = 2_500


def show_worksheet() -> None:
    choices, preview = st.columns([2, 3], gap="medium")
    with choices:
        kinds = _choose_kinds()
        with st.container(horizontal=True):
            order = Order(kinds, PROBLEMS.input(), VARIANTS.input(), SEED.input())
        worked = WORKED.toggle()
        if not kinds:
            st.info(_("Switch on at least one kind of problem."))
            return
        with st.container(horizontal=True):
            _offer(_("Download the worksheet"), "worksheet", order, worksheet_file)
            _offer(_("Download the answer key"), "answer-key", order, partial(key_file, worked=worked))
        st.caption(_("Open either file in a browser to print it or to save it as PDF."))
    with preview.container(border=True):
        show_paper(sheet(order, 1))


def _choose_kinds() -> tuple[str, ...]:
    columns, chosen = st.columns(2), []
    for place, (kind, flag) in enumerate(KINDS.items()):
        with columns[2 * place // len(KINDS)]:
            chosen += [kind] * flag.toggle()
    return tuple(chosen)


def _offer(label: str, name: str, order: Order, write: Callable[[Order], str]) -> None:
    def make() -> str:
        with showing_progress(_("Setting the problems")):
            return run_heavy(order.n_problems * order.n_variants * _COST_OF_A_PROBLEM, write, order)

    download_button(label, make, f"{name}-{order.seed}.html", "text/html", key=name, icon=":material/print:")
