"""Every candidate of every feature at once: their curves side by side, and a table to sort."""

from dataclasses import replace

import numpy as np
import streamlit as st

from dtcore.arrays import Floats, Ints
from dtcore.growth.candidates import Choice
from dtcore.tree.splits import ThresholdSplit
from dtlab import arithmetic
from dtlab.figures.cuts import curve_style, gain_legend, tick_labels
from dtlab.lessons.splits import controls
from dtlab.lessons.splits.cut import cuts_at
from dtlab.lessons.splits.listing import ALL_FEATURES, Listing, best_first, listing_of
from dtlab.lessons.splits.node import Focus, view_of, view_with_progress
from dtlab.lessons.splits.verdict import name_of, say_what_is_not_tried, verdict
from dtlab.shell.cache import cached
from dtlab.shell.picture import show_picture
from dtlab.shell.settings import Custom
from dtlab.shell.store import TAB
from dtlab.stage import (
    ChartPanel,
    Cursor,
    Dot,
    Jump,
    PerStep,
    Row,
    Scene,
    Steps,
    TableColumn,
    TablePanel,
    Text,
)
from dtlab.stage.theme import GRID, INK
from dtlab.text import wording
from dtlab.text.translate import _

_MARGIN = 0.06
_MOST_MARKERS = 150


def show_candidates(focus: Focus) -> None:
    view = view_with_progress(focus)
    if not view.columns:
        st.info(_("This node is a leaf, so it has no candidates. Choose another node in the first tab."))
        return
    names = {ALL_FEATURES: _("All features")} | {each: view.tree.schema.names[each] for each in view.columns}
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        column = replace(controls.LISTED, options=names).select(
            on_change=controls.CANDIDATE_STEP.reset, label_visibility="collapsed", width=260
        )
        st.button(
            _("See this candidate's arithmetic"),
            key="open-candidate",
            icon=":material/calculate:",
            on_click=_open,
            args=(focus, column),
        )
        controls.choose_criterion(focus)
    show_picture(_scene(focus, column), "candidates")
    _say_what_is_left_out(listing_of(focus, column), column)
    say_what_is_not_tried(view)


def _say_what_is_left_out(listing: Listing, column: int) -> None:
    sentences, n_features = [], len(listing.view.columns)
    if column == ALL_FEATURES and len(listing.offers) < n_features:
        sentence = _("These are the {shown} features of {count} that gain most. The list above has them all.")
        sentences.append(sentence.format(shown=len(listing.offers), count=n_features))
    if len(listing.listed) < len(listing.owner):
        sentence = _("The table leaves out the {count:,} candidates that gain least.")
        sentences.append(sentence.format(count=len(listing.owner) - len(listing.listed)))
    if len(listing.drawn) < len(listing.owner):
        sentences.append(_("Where candidates crowd, the curves pass through the best of each few."))
    if sentences:
        st.caption(" ".join(sentences))


def _open(focus: Focus, column: int) -> None:
    scene, step = _scene(focus, column), controls.CANDIDATE_STEP.value
    choice = listing_of(focus, column).choice(scene.start if step is None else scene.clip(step))
    controls.go_to_feature(choice.feature)
    _place_cut(focus, choice)
    Custom(TAB, default="cut", read=str, scope="page").reset()


def _place_cut(focus: Focus, choice: Choice) -> None:
    split = view_of(focus).own.split(choice)
    blanks = split.missing if isinstance(split, ThresholdSplit) and split.saw_missing else None
    if blanks is not None:
        controls.BLANKS.set(blanks)
    if not isinstance(split, ThresholdSplit):
        controls.SUBSET.set(choice.index)
    if cuts := cuts_at(focus, choice.feature, blanks, controls.SUBSET.value):
        controls.CUT_STEP.set(int(np.searchsorted(cuts.places, choice.index)))


@cached
def _scene(focus: Focus, column: int) -> Scene:
    listing, view = listing_of(focus, column), view_of(focus)
    questions = [name_of(view, listing.choice(step)) for step in range(len(listing.listed))]
    gains = listing.gains(listing.listed)
    best = int(best_first(gains[view.criterion], view)[0])
    return Scene(
        title=_("Every candidate"),
        layout=Row(_chart(listing, gains), _table(listing, gains, questions), shares=[6, 6]),
        steps=Steps(_("Candidate"), questions, start=best, jumps=[Jump(_("The best"), best)]),
        caption=verdict(view),
        legend=gain_legend(view.criterion),
        height=420,
    )


def _places(listing: Listing) -> Floats:
    """Each feature has a stretch of width 1, along which its candidates lie evenly."""
    counts = np.array([len(found) for found in listing.offers])[listing.owner]
    return np.asarray(listing.owner + _MARGIN + (1 - 2 * _MARGIN) * (listing.index + 0.5) / counts).round(4)


def _chart(listing: Listing, listed_gains: dict[str, Floats]) -> ChartPanel:
    view, places, n_features = listing.view, _places(listing), len(listing.offers)
    x, breaks = places[listing.drawn], np.flatnonzero(np.diff(listing.owner[listing.drawn])) + 1
    mode = "lines+markers" if len(x) <= _MOST_MARKERS or min(map(len, listing.offers)) == 1 else "lines"
    traces = [
        {
            "x": np.insert(x, breaks, np.nan),
            "y": np.insert(gains.round(view.decimals + 1), breaks, np.nan),
            "mode": mode,
            "line": curve_style(name, view.criterion) | {"width": 1.5},
            "marker": {"size": 5 if len(x) <= _MOST_MARKERS else 2},
            "hoverinfo": "skip",
        }
        for name, gains in listing.gains(listing.drawn).items()
    ]
    names = tick_labels(view.tree.schema.names[found.feature] for found in listing.offers)
    across = {"range": [0, n_features], "tickvals": np.arange(n_features) + 0.5, "ticktext": names}
    fences = {"tickvals": list(range(n_features + 1)), "showgrid": True, "gridcolor": GRID}
    layout = {
        "xaxis": across | {"showgrid": False, "minor": fences},
        "yaxis": {"rangemode": "tozero", "title": {"text": _("gain")}},
        "showlegend": False,
    }
    at: PerStep[float] = PerStep(places[listing.listed])
    dots = [
        Dot(
            at,
            PerStep(gains.round(view.decimals + 1)),
            color=curve_style(name, view.criterion)["color"],
        )
        for name, gains in listed_gains.items()
    ]
    return ChartPanel(
        title=view.place,
        alt=_("The gain of each candidate, feature by feature. The table gives the same figures."),
        figure={"data": traces, "layout": layout},
        overlays=[Cursor(at, color=INK), *dots],
    )


def _table(listing: Listing, listed_gains: dict[str, Floats], questions: list[str]) -> TablePanel:
    view = listing.view
    order = best_first(listed_gains[view.criterion], view)
    columns = [TableColumn(_("Question"), [questions[step] for step in order], None)]
    for title, sizes in zip((_("left"), _("right")), listing.sizes()[:, order], strict=True):
        columns.append(TableColumn(title, [wording.number(size) for size in sizes.tolist()], _ranks(sizes)))
    for name, unsorted in listed_gains.items():
        gains = unsorted[order]
        cells = [arithmetic.figure(gain, view.decimals) for gain in gains.tolist()]
        columns.append(TableColumn(arithmetic.gain_name(name), cells, _ranks(gains)))
    ties = set(view.own.ties)
    return TablePanel(
        title=_table_title(listing),
        columns=columns,
        row_steps=order.tolist(),
        strong=[row for row, step in enumerate(order.tolist()) if listing.choice(step) in ties],
    )


def _ranks(values: Floats) -> Ints:
    """Whole numbers that sort as the values do, with equals still equal. They are shorter to send."""
    return np.unique((values / (values.max() or 1)).round(10), return_inverse=True)[1]


def _table_title(listing: Listing) -> Text:
    shown, count = len(listing.listed), len(listing.owner)
    if shown == count:
        return Text(_("{count} candidates. Click a heading to sort."), count=f"{count:,}")
    sentence = _("The best {shown} of {count} candidates. Click a heading to sort.")
    return Text(sentence, shown=f"{shown:,}", count=f"{count:,}")
