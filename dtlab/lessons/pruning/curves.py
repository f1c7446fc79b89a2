"""Training, validation and cross-validated scores along the pruning path."""

import numpy as np

from dtcore.arrays import Floats
from dtcore.pruning.weakest_link import PruningPath
from dtlab.figures.charts import swatch_trace
from dtlab.lessons.pruning import words
from dtlab.lessons.pruning.experiment import Sizing
from dtlab.stage.live import PerStep
from dtlab.stage.panels.chart import ChartPanel
from dtlab.stage.panels.overlays import Cursor, Curve, Dot
from dtlab.stage.parts import Swatch
from dtlab.stage.theme import ACCENT, GOOD, INK, MUTED, WARNING
from dtlab.text import wording
from dtlab.text.translate import _

_TICKS = 4


def named_curves(sizing: Sizing, show_test: bool) -> list[tuple[Swatch, Floats]]:
    study = sizing.study
    curves = [
        (Swatch(_("Training"), MUTED, "dash"), study.train_scores),
        (Swatch(_("Cross-validation ± 1 SE"), ACCENT, "line"), study.cv_scores),
        (Swatch(_("Validation"), GOOD, "line"), study.validation_scores),
        (Swatch(_("Test"), WARNING, "dash"), sizing.test_scores if show_test else None),
    ]
    return [(swatch, scores) for swatch, scores in curves if scores is not None]


def curves_panel(sizing: Sizing, show_test: bool) -> ChartPanel:
    study, schema = sizing.study, sizing.tree.schema
    across, curves = _places(study.path), named_curves(sizing, show_test)
    low, high = study.cv_scores - study.cv_errors, study.cv_scores + study.cv_errors
    band = Curve(np.append(across, across[::-1]), np.append(low, high[::-1]), "area", opacity=0.16)
    cursor = Cursor(PerStep(across), color=INK)
    dots = [Dot(PerStep(across), PerStep(scores), color=swatch.color) for swatch, scores in curves]
    lowest = min(low.min(), *(scores.min() for _swatch, scores in curves))
    # R² has no floor, and one wild fold must not flatten every curve.
    span = (max(float(lowest), -1.0), max(float(high.max()), float(study.train_scores.max())))
    return ChartPanel(
        title=wording.score_name(schema),
        alt=_("Scores of every pruned tree. Cross-validation peaks at {leaves}, with {score}.").format(
            leaves=wording.leaves(int(study.n_leaves[study.best_step])),
            score=wording.score(study.cv_scores[study.best_step], schema),
        ),
        figure={"data": [_trace(sizing, *curve) for curve in curves], "layout": _layout(sizing, span)},
        overlays=[band, cursor, *dots],
    )


def _places(path: PruningPath) -> Floats:
    """Steps lie from left to right on a log scale of their leaves, since the small trees differ most."""
    return -np.log2(path.n_leaves, dtype=np.float64)


def _trace(sizing: Sizing, swatch: Swatch, scores: Floats) -> dict[str, object]:
    return swatch_trace(_places(sizing.study.path), scores, swatch) | {
        "text": [f"{swatch.label}: {wording.score(value, sizing.tree.schema)}" for value in scores.tolist()],
        "hoverinfo": "text",
    }


def _layout(sizing: Sizing, span: tuple[float, float]) -> dict[str, object]:
    path, margin = sizing.study.path, 0.04 * (span[1] - span[0]) or 0.05
    across, alphas = _places(path), words.alphas(path)
    ticks = np.unique(np.abs(across[:, None] - np.linspace(across[0], 0, _TICKS)).argmin(axis=0))
    return {
        "showlegend": False,
        "margin": {"t": 6, "r": 24},
        "xaxis": {
            "title": {"text": _("ccp_alpha, and the leaves that remain")},
            "range": [across[0] - 0.2, 0.2],
            "tickvals": across[ticks],
            "ticktext": [f"{alphas[step]}<br><b>{path.n_leaves[step]}</b>" for step in ticks],
            "tickangle": 0,
        },
        "yaxis": {
            "range": [span[0] - margin, span[1] + margin],
            "tickformat": ".0%" if sizing.tree.schema.classes else "",
        },
    }
