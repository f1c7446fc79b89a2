"""The same learners on many samples, one dot for each."""

from collections.abc import Callable
from math import nan

import numpy as np

from dtcore.arrays import TOLERANCE, Floats
from dtlab.figures.axes import spread_out
from dtlab.lessons.xor.experiment import (
    DEPTH,
    N_NEW_ROWS,
    N_ROWS,
    Learner,
    Spread,
    learner_name,
    score_text,
    spread_over_seeds,
)
from dtlab.shell.cache import cached, cached_for_all
from dtlab.stage import (
    ChartPanel,
    Column,
    Curve,
    Overlay,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    TableColumn,
    TablePanel,
    Text,
)
from dtlab.stage.theme import ACCENT, INK
from dtlab.text import wording
from dtlab.text.translate import _

_LANE = 0.32
_LUCKY = 0.9

spreads_of = cached_for_all(spread_over_seeds)


@cached
def spread_scene(n_noise: int, n_samples: int) -> Scene:
    spreads = spreads_of(n_noise, n_samples)
    training = {learner: spread.on_training for learner, spread in spreads.items()}
    new = {learner: spread.on_new for learner, spread in spreads.items()}
    return Scene(
        title=_("The contest on many samples"),
        layout=Column(
            Row(
                _strips(training, _("Right on its own {rows} training points").format(rows=N_ROWS)),
                _strips(new, _("Right on {rows:,} new points").format(rows=N_NEW_ROWS)),
            ),
            _medians(spreads),
            shares=[5, 3],
        ),
        steps=Steps(
            _("Samples drawn"),
            [str(n + 1) for n in range(n_samples)],
            start=n_samples - 1,
            play=True,
            seconds=0.3,
        ),
        caption=Text(
            _("At depth {depth}, greedy scores from {low} to {high} in training: median <b>{median}</b>."),
            depth=str(DEPTH),
            low=_so_far(training["greedy"], np.min, score_text),
            high=_so_far(training["greedy"], np.max, score_text),
            median=_so_far(training["greedy"], np.median, score_text),
        ),
        legend=[Swatch(_("one sample"), ACCENT), Swatch(_("median"), INK, "line")],
        height=420,
    )


def spread_facts(n_noise: int, n_samples: int) -> dict[str, object]:
    """How many of the samples greedy gets nearly right."""
    n_lucky = np.count_nonzero(spreads_of(n_noise, n_samples)["greedy"].on_training > _LUCKY - TOLERANCE)
    return {"lucky": n_lucky, "samples": n_samples, "score": score_text(_LUCKY)}


def _so_far(values: Floats, summary: Callable[[Floats], float], word: Callable[[float], str]) -> PerStep[str]:
    return PerStep([word(summary(values[: step + 1])) for step in range(len(values))])


def _strips(scores: dict[Learner, Floats], title: str) -> ChartPanel:
    table = np.array(list(scores.values())).T  # samples × learners
    lanes, counts = np.arange(len(scores)), range(1, len(table) + 1)
    heights = lanes + 2 * _LANE * spread_out(len(table))[:, None]
    overlays: list[Overlay] = [
        Curve(
            PerStep([table[:count].ravel() for count in counts]),
            PerStep([heights[:count].ravel() for count in counts]),
            style="points",
            width=3.5,
            opacity=0.55,
        ),
        Curve(
            PerStep([np.median(table[:count], axis=0).repeat(3) for count in counts]),
            (lanes[:, None] + [-_LANE - 0.08, _LANE + 0.08, nan]).ravel(),
            color=INK,
        ),
    ]
    layout = {
        "xaxis": {"range": [min(0.45, table.min() - 0.02), 1.02], "tickformat": ".0%", "dtick": 0.1},
        "yaxis": {
            "range": [len(lanes) - 0.5, -0.5],
            "tickvals": lanes,
            "ticktext": [learner_name(learner) for learner in scores],
        },
        "margin": {"t": 4},
    }
    return ChartPanel(
        figure={"data": [{"x": [], "y": []}], "layout": layout},
        overlays=overlays,
        title=title,
        alt=_("One dot for each sample and learner. The table gives their medians."),
    )


def _medians(spreads: dict[Learner, Spread]) -> TablePanel:
    def column(title: str, values: list[Floats], word: Callable[[float], str]) -> TableColumn:
        medians = [[float(np.median(each[: n + 1])) for each in values] for n in range(len(values[0]))]
        return TableColumn(
            title, PerStep([[word(each) for each in row] for row in medians]), PerStep(medians)
        )

    return TablePanel(
        columns=[
            TableColumn(_("Medians"), [learner_name(learner) for learner in spreads]),
            column(_("Right in training"), [each.on_training for each in spreads.values()], score_text),
            column(_("Right on new points"), [each.on_new for each in spreads.values()], score_text),
            column(_("Leaves"), [each.leaves for each in spreads.values()], wording.number),
        ]
    )
