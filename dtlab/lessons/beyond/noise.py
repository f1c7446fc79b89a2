"""Table after table of pure noise: who favours the many-valued column, and who stops."""

import numpy as np

from dtcore.arrays import Bools, Floats
from dtlab.lessons.beyond.experiment import N_VALUES, NoiseRecord, noise_records
from dtlab.shell.cache import cached, cached_for_all
from dtlab.stage import (
    ChartPanel,
    Column,
    Curve,
    Dot,
    Overlay,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    Text,
    Tile,
    TilesPanel,
    repeating,
)
from dtlab.stage.theme import ACCENT, MUTED, WARNING
from dtlab.text import wording
from dtlab.text.translate import N_, _

_N_TABLES = 100
_LEARNERS = {"cart": "CART", "conditional": N_("Conditional inference"), "chaid": "CHAID"}
_SO_FAR = np.arange(1, _N_TABLES + 1)


@cached_for_all
def _records_of(seed: int) -> dict[str, NoiseRecord]:
    return noise_records(_N_TABLES, seed)


@cached
def noise_scene(seed: int) -> Scene:
    records = _records_of(seed)
    most_valued = {
        name: _running_share(each.first_choice == len(N_VALUES) - 1) for name, each in records.items()
    }
    return Scene(
        title=_("Three learners on pure noise"),
        layout=Row(*(Column(_first_choices(name, each), _sizes(each)) for name, each in records.items())),
        steps=Steps(_("Tables of noise"), list(map(str, _SO_FAR)), start=_N_TABLES - 1, play=True),
        caption=Text(
            _(
                "The column with {values} values comes first in <b>{cart}</b> of the tables for "
                "CART, <b>{conditional}</b> for conditional inference and <b>{chaid}</b> for CHAID."
            ),
            values=str(N_VALUES[-1]),
            **most_valued,
        ),
        legend=[Swatch(_("a fair share"), MUTED, "dash")],
        height=410,
    )


def _running_share(happened: Bools) -> PerStep[str]:
    return repeating(map(wording.percent, happened.cumsum() / _SO_FAR))


def _first_choices(learner: str, record: NoiseRecord) -> ChartPanel:
    shares = np.eye(len(N_VALUES))[record.first_choice].cumsum(axis=0) / _SO_FAR[:, None]
    places = list(range(len(N_VALUES)))
    layout = {
        "xaxis": {
            "title": {"text": _("Values in the column")},
            "tickvals": places,
            "ticktext": N_VALUES,
            "range": [-0.5, len(places) - 0.5],
            "showgrid": False,
        },
        "yaxis": {"range": [0, 1.1], "tickformat": ".0%", "dtick": 0.25},
        "hovermode": False,
        "margin": {"t": 4},
    }
    fair = Curve([-0.5, len(places) - 0.5], [1 / len(places)] * 2, "dashed", 1.5, color=MUTED)
    return ChartPanel(
        figure={"data": [{"x": [], "y": []}], "layout": layout},
        overlays=[*(shape for place in places for shape in _bar(place, shares[:, place])), fair],
        title=_("{learner}: the column it ranks first").format(learner=_(_LEARNERS[learner])),
        alt=_("Bars of how often each column ranks first at the root."),
    )


def _bar(place: int, heights: Floats) -> list[Overlay]:
    """Drawn as overlays, which follow the slider without a redraw of the chart."""
    color = WARNING if place == len(N_VALUES) - 1 else ACCENT
    x = place + 0.35 * np.array([-1, -1, 1, 1])
    return [
        Curve(x, PerStep(np.outer(heights, [0, 1, 1, 0])), "area", opacity=0.75, color=color),
        Dot(place, PerStep(heights), repeating(map(wording.percent, heights)), color=color),
    ]


def _sizes(record: NoiseRecord) -> TilesPanel:
    mean = record.leaves.cumsum() / _SO_FAR
    return TilesPanel(
        tiles=[
            Tile(_("Stops at the root"), _running_share(record.leaves == 1)),
            Tile(_("Leaves on average"), repeating(wording.fixed(leaves, 1) for leaves in mean)),
        ]
    )
