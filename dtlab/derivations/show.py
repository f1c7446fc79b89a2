"""The work on a page, with its printable file."""

import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.evaluation.recipe import ALGORITHMS, Recipe
from dtcore.learners.base import TreeEstimator
from dtlab.derivations.tree import derivation, too_large
from dtlab.paper import printable, show_paper, tag
from dtlab.shell.criteria import criterion_setting
from dtlab.shell.data.picker import DATA
from dtlab.shell.downloads import download_button
from dtlab.shell.lesson import scene_link
from dtlab.shell.settings import Assignment, Choice, Flag, open_tab
from dtlab.shell.store import store
from dtlab.text.translate import N_, _

ALGORITHM = Choice("algorithm", N_("Algorithm"), default="cart", options=ALGORITHMS)
OWN_TREE = Flag("own-tree", N_("Use the tree from Your data, with its training rows and its pruning"))

_FITS_ON_PAPER = 30


def link_to_work(data: Dataset) -> None:
    """Lead to the one page that shows the work: on this page's data, unless that is too long to write out."""
    choice = {} if too_large(data) else store().data_choice
    scene = [Assignment(name, text, "app") for name, text in choice.items()]
    scene_link("practice", _("Show the work for a whole tree"), open_tab("work"), *scene)


def link_to_own_work(data: Dataset) -> None:
    """Lead there from Your data, whose tree was fitted on `data`."""
    if not too_large(data):
        scene_link("practice", _("Show the work for this tree"), open_tab("work"), OWN_TREE.to(True))


def show_the_work(model: TreeEstimator, data: Dataset) -> None:
    """For a fitted CART, ID3 or C4.5 model and the rows that it was fitted on."""
    if reason := too_large(data):
        st.info(reason)
        return
    _offer_file(model, data)
    show_paper(derivation(model, data, folded=True))


def show_work_with_choices(data: Dataset) -> None:
    """The same on a lesson's data, with the learner of the visitor's choice."""
    reason = too_large(data)
    controls = st.container(horizontal=True, vertical_alignment="center", gap="small")
    if reason:
        st.info(reason)
    else:
        with controls:
            model = _choose_learner(data).fit_dataset(data)
            _offer_file(model, data)
        show_paper(derivation(model, data, folded=True))
    if reason or len(data) > _FITS_ON_PAPER:
        controls.button(_("Use a table of ten rows"), key="small-table", on_click=DATA.set, args=("buyers",))


def _choose_learner(data: Dataset) -> TreeEstimator:
    algorithm = ALGORITHM.segments(label_visibility="collapsed") if data.schema.classes else "cart"
    learner = Recipe(algorithm).learner(data.schema)
    if algorithm == "cart":
        learner.set_params(criterion=criterion_setting(data.schema).segments(label_visibility="collapsed"))
    return learner


def _offer_file(model: TreeEstimator, data: Dataset) -> None:
    def file() -> str:
        title = _("The tree for “{target}”, step by step").format(target=data.schema.target)
        return printable(title, tag("h1", title), derivation(model, data))

    download_button(
        _("Download to print"),
        file,
        "the-work.html",
        "text/html",
        key="work-file",
        help=_(
            "One HTML file that holds the table and every step. Print it, or save it as PDF, from a browser."
        ),
        icon=":material/print:",
    )
