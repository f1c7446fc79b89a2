"""Who wins at a node: the winner, its ties, the other criterion's opinion, and each feature's best."""

import numpy as np
import streamlit as st

from dtcore.arrays import TOLERANCE, first_best
from dtcore.growth.candidates import Choice, measure_split
from dtcore.growth.criteria import criterion_named
from dtcore.growth.levelwise.subsets import MAX_EXHAUSTIVE_CELLS
from dtlab import arithmetic
from dtlab.figures.cuts import candidate_name
from dtlab.lessons.splits.node import Focus, NodeView, view_of
from dtlab.shell.cache import cached
from dtlab.stage import Invitation, Scene, TableColumn, TablePanel, Text
from dtlab.text import wording
from dtlab.text.translate import N_, _

_AGREES = {"gini": N_("Gini agrees."), "entropy": N_("Entropy agrees.")}
_DISAGREES = {
    "gini": N_("<b>Gini disagrees:</b> it prefers {question} ({gain} against {other})."),
    "entropy": N_("<b>Entropy disagrees:</b> it prefers {question} ({gain} against {other})."),
}


def verdict(view: NodeView) -> Text:
    return Text("{winner} {rival}", winner=_winner(view), rival=_second_opinion(view))


def say_what_is_not_tried(view: NodeView) -> None:
    """The lesson says that a tree tries every question. Of very many categories it does not."""
    methods = {found.method for found in view.own.features if found}
    if methods <= {"thresholds", "exhaustive"}:
        return
    lined_up = _(
        "A feature with more than {most} categories here, blanks included, divides in too many ways to try. "
        "The tree lines its categories up by their answers, and tries each cut of the line."
    ).format(most=MAX_EXHAUSTIVE_CELLS)
    outcome = (
        _("That can miss the best division.") if "heuristic" in methods else _("The best is among them.")
    )
    st.caption(f"{lined_up} {outcome}")


def name_of(view: NodeView, choice: Choice, criterion: str = "") -> str:
    return candidate_name(view.explained[criterion or view.criterion].split(choice), view.tree.schema)


def rival_gain_of_winner(view: NodeView, rival: str) -> float:
    named = criterion_named(rival, view.tree.schema)
    return measure_split(view.rows, view.own.split(view.own.ties[0]), named).gain


@cached
def ranking_scene(focus: Focus) -> Scene:
    view = view_of(focus)
    names = [view.tree.schema.names[column] for column in view.columns]
    columns = [TableColumn(_("Feature"), names)]
    for criterion in view.explained:
        columns += _best_of_each(view, criterion)
    winners = {view.columns.index(tie.feature) for tie in view.own.ties}
    table = TablePanel(
        title=Invitation(_("Each feature's best question here. Choose a row to see its curve."), view.place),
        columns=columns,
        strong=sorted(winners),
        event="feature",
    )
    return Scene(_("Each feature's best question"), table, height=min(330, 75 + 29 * len(names)))


def _winner(view: NodeView) -> Text:
    ties = view.own.ties
    fields = {"question": name_of(view, ties[0]), "gain": arithmetic.short(view.own.best_gain, view.decimals)}
    if view.own.best_gain == 0:
        return Text(
            _("No question gains anything here, so the tree takes the first: <b>{question}</b>."), **fields
        )
    if len(ties) == 1:
        return Text(_("The winner here is <b>{question}</b>, with {gain}."), **fields)
    if len(ties) == 2:
        sentence = _("Here <b>{question}</b> and <b>{other}</b> tie at {gain}; the tree takes the first.")
    else:
        sentence = _("Here {count} questions tie at {gain}; the tree takes the first, <b>{question}</b>.")
    return Text(sentence, other=name_of(view, ties[1]), count=str(len(ties)), **fields)


def _second_opinion(view: NodeView) -> Text | str:
    if (rival := view.rival) is None:
        return ""
    theirs, of_winner = view.explained[rival], rival_gain_of_winner(view, rival)
    if of_winner >= theirs.best_gain - TOLERANCE * theirs.node.impurity[0]:
        return _(_AGREES[rival])
    decimals = view.decimals
    while arithmetic.figure(theirs.best_gain, decimals) == arithmetic.figure(of_winner, decimals):
        decimals += 1
    return Text(
        _(_DISAGREES[rival]),
        question=name_of(view, theirs.ties[0], rival),
        gain=arithmetic.short(theirs.best_gain, decimals),
        other=arithmetic.short(of_winner, decimals),
    )


def _best_of_each(view: NodeView, criterion: str) -> list[TableColumn]:
    explained = view.explained[criterion]
    offers = [found for found in explained.features if found]
    best = [
        Choice(found.feature, int(first_best(found.gain, explained.node.impurity[0]))) for found in offers
    ]
    gains = np.array([found.gain.max() for found in offers])
    heading = _("Best by {criterion}").format(criterion=wording.impurity_name(criterion))
    figures = [arithmetic.figure(gain, view.decimals) for gain in gains]
    return [
        TableColumn(arithmetic.gain_name(criterion), figures, gains),
        TableColumn(heading, [name_of(view, choice, criterion) for choice in best]),
    ]
