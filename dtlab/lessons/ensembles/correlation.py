"""`max_features` moves ρ, and the forest's variance follows ρσ² + (1 − ρ)σ²/N."""

import numpy as np

from dtlab.figures import charts
from dtlab.lessons.ensembles.experiments.correlation import N_FEATURES, N_TREES, Correlation
from dtlab.stage import (
    Band,
    ChartPanel,
    Column,
    Curve,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    Text,
    Tile,
    TilesPanel,
)
from dtlab.stage.theme import ACCENT, GOOD, INK, WARNING
from dtlab.text import wording
from dtlab.text.translate import _

_FORMULA = "ρσ² + (1 − ρ)σ²/N"
_MEASURED_AT = (1, 2, 3, 4, 6, 8, 12, 16, 20, N_TREES)
_FEATURES = np.arange(1, N_FEATURES + 1)


def correlation_scene(measured: list[Correlation]) -> Scene:
    facts = [_facts(each) for each in measured]
    live = {name: PerStep([each[name] for each in facts]) for name in facts[0]}
    tiles = [
        Tile("ρ", live["rho"], _("between two trees"), GOOD),
        Tile("σ²", live["sigma"], _("variance of one tree")),
        Tile("ρσ²", live["floor"], _("no forest gets below it"), WARNING),
        Tile(_("Bias²"), live["bias"], _("the price of fewer features")),
    ]
    caption = _(
        "With {count} trees, the formula gives <b>{formula}</b> and the forests measure <b>{measured}</b>."
    )
    values = [*map(str, _FEATURES[:-1]), _("{count} (bagging)").format(count=N_FEATURES)]
    return Scene(
        _("Correlation and the variance of a forest"),
        Column(Row(_variance_panel(measured), _rho_panel(measured), shares=[3, 2]), TilesPanel(tiles=tiles)),
        Steps("max_features", values, start=N_FEATURES - 1, play=True),
        Text(caption, **live),
        [Swatch(_FORMULA, ACCENT, "line"), Swatch(_("Measured"), INK), Swatch("ρσ²", WARNING, "area")],
        height=420,
    )


def _facts(measured: Correlation, n_trees: int = 8) -> dict[str, str]:
    numbers = {
        "rho": measured.rho,
        "sigma": measured.tree_variance,
        "floor": measured.shared_variance,
        "bias": measured.squared_bias,
        "formula": measured.formula_variance(np.array([n_trees]))[0],
        "measured": measured.measured_variance(n_trees),
    }
    words = {name: wording.fixed(value, 4 if name == "rho" else 2) for name, value in numbers.items()}
    return words | {"count": str(n_trees)}


def facts_at_both_ends(measured: list[Correlation]) -> dict[str, str]:
    """With one feature to choose from, and with all: `one_rho`, `all_rho` and so on."""
    ends = {"one": _facts(measured[0]), "all": _facts(measured[-1])}
    return {f"{end}_{name}": words for end, facts in ends.items() for name, words in facts.items()}


def _variance_panel(measured: list[Correlation]) -> ChartPanel:
    counts = np.geomspace(1, N_TREES, 80)
    dots = [np.array([each.measured_variance(count) for count in _MEASURED_AT]) for each in measured]
    highest = max(np.max(dots), *(each.tree_variance for each in measured))
    return ChartPanel(
        title=_("Variance of a forest's answer at a fixed point"),
        alt=_("With more trees, the measured variance follows the formula down to a floor."),
        figure=charts.figure(
            [], charts.axis(_("N, the number of trees"), counts), {"range": [0, 1.05 * highest]}
        ),
        overlays=[
            Band(None, PerStep([each.shared_variance for each in measured]), "y", 0.2, color=WARNING),
            Curve(counts, PerStep([each.formula_variance(counts) for each in measured])),
            Curve(_MEASURED_AT, PerStep(dots), "points", 4.5, color=INK),
        ],
    )


def _rho_panel(measured: list[Correlation]) -> ChartPanel:
    rho = np.array([each.rho for each in measured])
    across = charts.axis(_("Features that each node may choose from"), _FEATURES, dtick=1)
    alt = _("ρ goes from {low} with one feature to {high} with all.").format(
        low=wording.fixed(rho[0]), high=wording.fixed(rho[-1])
    )
    axes, title = (across, {"range": [0, 1.15 * rho.max()]}), _("ρ, the correlation between trees")
    return charts.curves_chart(_FEATURES, [(Swatch("ρ", GOOD), rho)], axes, title, alt)
