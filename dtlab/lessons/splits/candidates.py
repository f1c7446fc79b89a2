"""Every candidate of every feature at once: their curves side by side, and a table to sort."""

from dataclasses import replace

import numpy as np
import streamlit as st

from dtcore.arrays import Floats, Ints
from dtcore.growth.candidates import Choice
from dtcore.tree.splits import LEFT, RIGHT, ThresholdSplit
from dtlab import arithmetic
from dtlab.figures.cuts import curve_style, gain_legend, tick_label
from dtlab.lessons.splits import controls
from dtlab.lessons.splits.cut import cuts_at
from dtlab.lessons.splits.listing import ALL_FEATURES, Listing, best_first, count_candidates, listing_of
from dtlab.lessons.splits.node import Focus, view_of
from dtlab.lessons.splits.verdict import name_of, verdict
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
    view = view_of(focus)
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
    best = int(best_first(listing.gains[view.criterion][listing.listed], view)[0])
    return Scene(
        title=_("Every candidate"),
        layout=Row(_chart(listing), _table(listing, questions), shares=[6, 6]),
        steps=Steps(_("Candidate"), questions, start=best, jumps=[Jump(_("The best"), best)]),
        caption=verdict(view),
        legend=gain_legend(view.criterion),
        height=420,
    )


def _places(listing: Listing) -> Floats:
    """Each feature has a stretch of width 1, along which its candidates lie evenly."""
    counts = np.array([len(found) for found in listing.offers])[listing.owner]
    return np.asarray(listing.owner + _MARGIN + (1 - 2 * _MARGIN) * (listing.index + 0.5) / counts).round(6)


def _chart(listing: Listing) -> ChartPanel:
    view, x, n_features = listing.view, _places(listing), len(listing.offers)
    breaks = np.flatnonzero(np.diff(listing.owner)) + 1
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
        for name, gains in listing.gains.items()
    ]
    names = [tick_label(view.tree.schema.names[found.feature]) for found in listing.offers]
    across = {"range": [0, n_features], "tickvals": np.arange(n_features) + 0.5, "ticktext": names}
    fences = {"tickvals": list(range(n_features + 1)), "showgrid": True, "gridcolor": GRID}
    layout = {
        "xaxis": across | {"showgrid": False, "minor": fences},
        "yaxis": {"rangemode": "tozero", "title": {"text": _("gain")}},
        "showlegend": False,
    }
    at: PerStep[float] = PerStep(x[listing.listed])
    dots = [
        Dot(
            at,
            PerStep(gains[listing.listed].round(view.decimals + 1)),
            color=curve_style(name, view.criterion)["color"],
        )
        for name, gains in listing.gains.items()
    ]
    return ChartPanel(
        title=view.place,
        alt=_("The gain of each candidate, feature by feature. The table gives the same figures."),
        figure={"data": traces, "layout": layout},
        overlays=[Cursor(at, color=INK), *dots],
    )


def _table(listing: Listing, questions: list[str]) -> TablePanel:
    view = listing.view
    order = best_first(listing.gains[view.criterion][listing.listed], view)
    columns = [TableColumn(_("Question"), [questions[step] for step in order], None)]
    for title, side in ((_("left"), LEFT), (_("right"), RIGHT)):
        sizes = listing.sizes(side)[order]
        columns.append(TableColumn(title, [wording.number(size) for size in sizes.tolist()], _ranks(sizes)))
    for name, every_gain in listing.gains.items():
        gains = every_gain[listing.listed][order]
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
    counts = {"shown": f"{len(listing.listed):,}", "count": f"{count_candidates(listing.view):,}"}
    if counts["shown"] == counts["count"]:
        return Text(_("All {count} candidates. Click a heading to sort."), **counts)
    return Text(_("{shown} of the {count} candidates. The list above has every feature's."), **counts)
