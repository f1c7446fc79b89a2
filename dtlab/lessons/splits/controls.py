"""The settings, tabs and prompts of the lesson on splits."""

from dataclasses import replace

import numpy as np
import streamlit as st

from dtcore.data.dataset import Dataset
from dtcore.growth.levelwise.subsets import MAX_EXHAUSTIVE_CELLS
from dtcore.growth.nodewise import Address, address_of
from dtcore.tree.splits import LEFT, RIGHT, CategorySplit, ThresholdSplit
from dtlab import arithmetic
from dtlab.lessons.splits.candidates import ALL_FEATURES, candidates_scene, listing_of
from dtlab.lessons.splits.cut import cuts_at, node_cut_scene, ranking_scene
from dtlab.lessons.splits.experiment import ChosenNode, Listing, NodeView
from dtlab.lessons.splits.mix import N_ROWS, mix_scene
from dtlab.lessons.splits.node import full_tree, question_of, view_of
from dtlab.shell.criteria import criterion_setting
from dtlab.shell.data.picker import DATA, say_data_is_unused
from dtlab.shell.data.samples import load_sample
from dtlab.shell.picture import show_picture, step_of
from dtlab.shell.pool import showing_progress
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import Choice, Custom, Number, Pick, open_tab
from dtlab.shell.store import TAB, store
from dtlab.text.translate import N_, _

NODE: Custom[Address] = Custom(
    "node",
    default=(),
    read=lambda text: tuple(map("LR".index, text)),
    write=lambda address: "".join("LR"[branch] for branch in address),
)

CUT_STEP, CANDIDATE_STEP = step_of("cut"), step_of("candidates")
# Their defaults depend on the node, so these two stand only for a choice that the visitor has made.
FEATURE: Pick[int] = Pick("feature", N_("Feature"), default=-1, options={})
BLANKS = Choice(
    "blanks",
    N_("Where missing values go"),
    default=-1,
    options={LEFT: N_("Missing goes left"), RIGHT: N_("Missing goes right")},
    scope="data",
)
# A candidate that the slider holds even if it is not among a category's best.
SUBSET: Custom[int | None] = Custom("subset", default=None, read=int)
LISTED: Pick[int] = Pick("listed", N_("List"), default=-1, options={})
THIRD_CLASS = Number("third", N_("Rows of a third class, C"), default=0, low=0, high=N_ROWS)

_MOST_LETTERS_IN_A_ROW = 95


def chosen_node(data: Dataset) -> ChosenNode:
    return ChosenNode(data, criterion_setting(data.schema).value, NODE.value, not store().page.is_private)


# The tabs


def show_cut(chosen: ChosenNode) -> None:
    view = _view_with_progress(chosen)
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        column = _choose_feature(view) if view.columns else None
        cuts = None if column is None else cuts_at(chosen, column, None, SUBSET.value)
        blanks = None if cuts is None or cuts.blanks is None else _choose_blanks(cuts.blanks)
        _choose_criterion(chosen, column)
    with showing_progress(_("Scoring every candidate")):
        scene = node_cut_scene(chosen, column, blanks, SUBSET.value)
    show_picture(scene, "cut", on_select=lambda node: _go_to_node(chosen, node))
    _say_what_is_not_tried(view)
    if view.columns:
        show_picture(
            ranking_scene(chosen),
            "ranking",
            on_event=lambda _name, row: _go_to_feature(view.columns[row]),
        )


def show_mix() -> None:
    say_data_is_unused()
    show_picture(mix_scene(THIRD_CLASS.value), "mix")
    with st.container(width=320):
        THIRD_CLASS.slider()


def show_candidates(chosen: ChosenNode) -> None:
    view = _view_with_progress(chosen)
    if not view.columns:
        st.info(_("This node is a leaf, so it has no candidates. Choose another node in the first tab."))
        return
    names = {ALL_FEATURES: _("All features")} | {each: view.tree.schema.names[each] for each in view.columns}
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        column = replace(LISTED, options=names).select(
            on_change=CANDIDATE_STEP.reset, label_visibility="collapsed", width=260
        )
        st.button(
            _("See this candidate's arithmetic"),
            key="open-candidate",
            icon=":material/calculate:",
            on_click=_open_candidate,
            args=(chosen, column),
        )
        _choose_criterion(chosen)
    show_picture(candidates_scene(chosen, column), "candidates")
    _say_what_is_left_out(listing_of(chosen, column), column)
    _say_what_is_not_tried(view)


def _view_with_progress(chosen: ChosenNode) -> NodeView:
    """For the start of a tab, where a costly table's tree may have to be grown."""
    with showing_progress(_("Growing the tree")):
        full_tree(chosen.data, chosen.criterion)  # Keeps it among the newest results while nodes come and go.
        return view_of(chosen)


def _say_what_is_not_tried(view: NodeView) -> None:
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


def _say_what_is_left_out(listing: Listing, column: int) -> None:
    sentences, n_features = [], len(listing.view.columns)
    if column == ALL_FEATURES and len(listing.by_feature) < n_features:
        sentence = _("These are the {shown} features of {count} that gain most. The list above has them all.")
        sentences.append(sentence.format(shown=len(listing.by_feature), count=n_features))
    if len(listing.listed) < len(listing.owner):
        sentence = _("The table leaves out the {count:,} candidates that gain least.")
        sentences.append(sentence.format(count=len(listing.owner) - len(listing.listed)))
    if len(listing.drawn) < len(listing.owner):
        sentences.append(_("Where candidates crowd, the curves pass through the best of each few."))
    if sentences:
        st.caption(" ".join(sentences))


# Choices, and what must be forgotten when one of them changes


def _choose_feature(view: NodeView) -> int:
    """The winner's, until the visitor picks another. A star marks those that hold a best question."""
    winners = {tie.feature for tie in view.own.ties}
    names = {column: view.tree.schema.names[column] + " ★" * (column in winners) for column in view.columns}
    setting = replace(FEATURE, default=min(winners), options=names)
    if sum(len(name) + 4 for name in names.values()) > _MOST_LETTERS_IN_A_ROW:
        return setting.select(on_change=_forget_cut, label_visibility="collapsed", width=320)
    return setting.segments(on_change=_forget_cut, label_visibility="collapsed")


def _choose_blanks(better: int) -> int:
    return replace(BLANKS, default=better).segments(label_visibility="collapsed")


def _choose_criterion(chosen: ChosenNode, column: int | None = None) -> None:
    """The cut stays where it is, as long as the other criterion's tree has the same node."""

    def keep_or_forget() -> None:
        before, after = view_of(chosen).rows, view_of(chosen_node(chosen.data)).rows
        if not np.array_equal(before.X, after.X, equal_nan=True):
            _forget_choices()
        elif column is not None:
            FEATURE.set(column)

    st.space("stretch")
    criterion_setting(chosen.data.schema).segments(on_change=keep_or_forget, label_visibility="collapsed")


def _go_to_node(chosen: ChosenNode, node: int) -> None:
    NODE.set(address_of(full_tree(chosen.data, chosen.criterion), node))
    _forget_choices()


def _go_to_feature(column: int) -> None:
    FEATURE.set(column)
    _forget_cut()


def _open_candidate(chosen: ChosenNode, column: int) -> None:
    scene, step = candidates_scene(chosen, column), CANDIDATE_STEP.value
    choice = listing_of(chosen, column).choice(scene.start if step is None else scene.clip(step))
    _go_to_feature(choice.feature)
    _place_cut(chosen, view_of(chosen).own.split(choice), choice.index)
    Custom(TAB, default="cut", read=str, scope="page").reset()


def _place_cut(chosen: ChosenNode, split: ThresholdSplit | CategorySplit, index: int) -> None:
    """Put the slider on `split`, which is candidate `index` of its feature."""
    blanks = split.missing if isinstance(split, ThresholdSplit) and split.saw_missing else None
    if blanks is not None:
        BLANKS.set(blanks)
    if not isinstance(split, ThresholdSplit):
        SUBSET.set(index)
    if cuts := cuts_at(chosen, split.feature, blanks, SUBSET.value):
        CUT_STEP.set(int(np.searchsorted(cuts.places, index)))


def _forget_cut() -> None:
    BLANKS.reset()
    SUBSET.reset()
    CUT_STEP.reset()


def _forget_choices() -> None:
    for setting in (FEATURE, LISTED, CANDIDATE_STEP):
        setting.reset()
    _forget_cut()


# Things to predict. Each answer is worked out from the scene that its prompt sets.


_PETAL_LENGTH, _PETAL_WIDTH = 2, 3


def prompts() -> list[Prompt]:
    tab, iris = open_tab("cut"), DATA.to("iris")
    return [
        Prompt("lonely", [tab, iris, FEATURE.to(_PETAL_LENGTH), CUT_STEP.to(0)], _lonely_facts),
        Prompt("tie", [tab, iris, FEATURE.to(_PETAL_WIDTH)], _tie_facts),
        Prompt("dispute", [tab, DATA.to("wine")], _dispute_facts),
    ]


def _lonely_facts() -> dict[str, object]:
    cuts = cuts_at(ChosenNode(load_sample("iris"), "gini"), _PETAL_LENGTH)
    assert cuts is not None
    return {
        "question": cuts.questions[0],
        "gain": arithmetic.short(cuts.gain[0]),
        "best": arithmetic.short(cuts.gain[cuts.best]),
        "left": arithmetic.short(cuts.left.weight[0]),
        "rows": len(cuts.data),
    }


def _tie_facts() -> dict[str, object]:
    view = view_of(ChosenNode(load_sample("iris"), "gini"))
    first, second = (question_of(view, tie) for tie in view.own.ties)
    return {"first": first, "second": second, "gain": arithmetic.short(view.own.best_gain)}


def _dispute_facts() -> dict[str, object]:
    view = view_of(ChosenNode(load_sample("wine"), "gini"))
    return {name: question_of(view, explained.ties[0], name) for name, explained in view.explained.items()}
