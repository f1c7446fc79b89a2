"""CHAID's merges of one feature, one at a time, and the tree that comes of them."""

from math import exp

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.evaluation.honest import HonestTree, fit_honestly
from dtcore.growth.nodewise.scoreboard import score_feature
from dtcore.learners.chaid import CHAIDClassifier
from dtcore.learners.chaid.merging import Grouping, Merge, groups_by_step
from dtlab import arithmetic
from dtlab.figures.charts import Json
from dtlab.figures.cuts.labels import tick_label
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import tree_panel
from dtlab.lessons.beyond.words import held_out_title, p_is, p_value, score_on
from dtlab.shell.cache import cached
from dtlab.stage import ChartPanel, Column, Jump, PerStep, Row, Scene, Steps, Text, TraceUpdate
from dtlab.stage.theme import INK, class_color
from dtlab.text import wording
from dtlab.text.translate import _

# As many rows as the picture can label.
MOST_CATEGORIES = 30


def unfit_for_chaid(data: Dataset) -> str | None:
    if all(len(feature.categories) <= MOST_CATEGORIES for feature in data.schema.features):
        return None
    return _("This tab draws columns of at most {most} categories.").format(most=MOST_CATEGORIES)


@cached
def rivals_of(data: Dataset) -> tuple[HonestTree, CHAIDClassifier]:
    """CART, and CHAID on the same training rows."""
    cart = fit_honestly(data)
    return cart, CHAIDClassifier().fit_dataset(cart.train_data)


@cached
def chaid_scene(data: Dataset, feature: int) -> Scene:
    cart, model = rivals_of(data)
    grouping, score = model.root_groupings_[feature], score_feature(data, feature, model.edges_.get(feature))
    names = [
        *arithmetic.branch_names(score, data.schema),
        wording.cell(np.nan, data.schema.features[feature]),
    ]
    trees = [
        tree_panel(tree, title=held_out_title(name, score_on(tree, cart.scored_data)), link=link)
        for tree, name, link in ((model.tree_, "CHAID", "chaid"), (cart.tree, _("Pruned CART"), "cart"))
    ]
    n_merges = len(grouping.merges)
    captions = [_next_merge(merge, names) for merge in grouping.merges]
    return Scene(
        title=_("Merging categories"),
        layout=Row(_bands(grouping, names, data.schema.names[feature]), Column(*trees), shares=[2, 3]),
        steps=Steps(
            _("Merges"),
            [str(step) for step in range(n_merges + 1)],
            play=True,
            jumps=[Jump(_("The final groups"), n_merges)],
        ),
        caption=PerStep([*captions, _final_test(grouping)]),
        legend=legend_of(data),
        height=470,
    )


def _bands(grouping: Grouping, names: list[str], feature: str) -> ChartPanel:
    """One line for each category, ordered so that a group is always one unbroken band."""
    steps = groups_by_step(grouping)
    order = [row for group in steps[-1] for row in group]
    centres = PerStep(
        [[float(np.mean([order.index(row) for row in group])) for group in step] for step in steps]
    )
    widths = PerStep([[len(group) - 0.25 for group in step] for step in steps])
    counts = [np.array([grouping.table[list(group)].sum(axis=0) for group in step]) for step in steps]
    traces, updates = [], []
    for place in range(grouping.table.shape[1]):
        shares = PerStep([(each[:, place] / each.sum(axis=1)).round(4).tolist() for each in counts])
        labels = PerStep([[wording.number(n) if n else "" for n in each[:, place]] for each in counts])
        traces.append(
            {
                "type": "bar",
                "orientation": "h",
                "x": shares.at(0),
                "y": centres.at(0),
                "marker": {"color": class_color(place), "opacity": 0.5},
                "textposition": "inside",
                "insidetextanchor": "middle",
                "textangle": 0,
                "insidetextfont": {"color": INK},
            }
        )
        updates.append(TraceUpdate(place, {"x": shares, "y": centres, "width": widths, "text": labels}))
    return ChartPanel(
        figure={"data": traces, "layout": _layout([names[row] for row in order])},
        updates=updates,
        title=_("The training rows by {feature}").format(feature=feature),
        alt=_("A band for each group of categories, divided by class. Bands join as the slider moves."),
        height=390,
    )


def _layout(names: list[str]) -> Json:
    return {
        "barmode": "stack",
        "xaxis": {"range": [0, 1], "tickformat": ".0%", "showgrid": False},
        "yaxis": {
            "range": [len(names) - 0.5, -0.5],
            "tickvals": list(range(len(names))),
            "ticktext": [tick_label(name) + " " for name in names],
            "showgrid": False,
        },
        "showlegend": False,
        "hovermode": False,
        "margin": {"t": 4},
    }


def _next_merge(merge: Merge, names: list[str]) -> Text:
    first, second = (" + ".join(names[row] for row in group) for group in (merge.first, merge.second))
    sentence = (
        _("Of <b>{first}</b> and <b>{second}</b> one is too small for a branch, so they merge next.")
        if merge.too_small
        else _("<b>{first}</b> and <b>{second}</b> are the most alike (p = {p}), so they merge next.")
    )
    return Text(sentence, first=first, second=second, p=p_value(merge.p))


def _final_test(grouping: Grouping) -> Text:
    if not grouping.freedom:
        return Text(_("One group is left, so this feature offers no split."))
    return Text(
        _(
            "{groups} groups remain: χ² = {statistic}, {p}. Times the {ways} ways to make so many "
            "groups, the adjusted p is <b>{adjusted}</b>."
        ),
        groups=str(len(grouping.groups)),
        statistic=wording.fixed(grouping.statistic, 2),
        p=p_is(exp(grouping.log_p)),
        ways=f"{grouping.multiplier:,}" if grouping.multiplier < 10**9 else f"{grouping.multiplier:.1e}",
        adjusted=p_value(grouping.p_adjusted),
    )
