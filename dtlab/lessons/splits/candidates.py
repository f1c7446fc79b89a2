"""Every candidate of every feature at once: their curves side by side, and a table to sort."""

import numpy as np

from dtcore.arrays import Floats, Ints
from dtlab import arithmetic
from dtlab.figures.cuts import curve_style, gain_legend, tick_labels
from dtlab.lessons.splits.experiment import ChosenNode, Listing, best_first
from dtlab.lessons.splits.node import question_of, verdict, view_of
from dtlab.shell.cache import cached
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

ALL_FEATURES = -1
_MOST_DRAWN_FEATURES = 30

_MARGIN = 0.06
_MOST_MARKERS = 150


@cached
def listing_of(chosen: ChosenNode, column: int) -> Listing:
    """One feature's candidates, or those of the features that gain most."""
    view = view_of(chosen)
    by_feature = [found for found in view.own.features if found and column in {ALL_FEATURES, found.feature}]
    strongest = best_first(np.array([found.gain.max() for found in by_feature]), view)[:_MOST_DRAWN_FEATURES]
    return Listing(
        view, [by_feature[place] for place in np.sort(strongest)], is_bounded=not chosen.is_built_in
    )


@cached
def candidates_scene(chosen: ChosenNode, column: int) -> Scene:
    listing, view = listing_of(chosen, column), view_of(chosen)
    questions = [question_of(view, listing.choice(step)) for step in range(len(listing.listed))]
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
    counts = np.array([len(found) for found in listing.by_feature])[listing.owner]
    return np.asarray(listing.owner + _MARGIN + (1 - 2 * _MARGIN) * (listing.index + 0.5) / counts).round(4)


def _chart(listing: Listing, listed_gains: dict[str, Floats]) -> ChartPanel:
    view, places, n_features = listing.view, _places(listing), len(listing.by_feature)
    x, breaks = places[listing.drawn], np.flatnonzero(np.diff(listing.owner[listing.drawn])) + 1
    mode = "lines+markers" if len(x) <= _MOST_MARKERS or min(map(len, listing.by_feature)) == 1 else "lines"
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
    names = tick_labels(view.tree.schema.names[found.feature] for found in listing.by_feature)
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
