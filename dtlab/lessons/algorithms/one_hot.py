"""Categories as they are against one column for each."""

from dtcore.data.dataset import Dataset
from dtlab.figures.charts import Series, sweep_chart
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import deepening, tree_panel
from dtlab.lessons.algorithms.experiment import DEEPEST, N_FOLDS, DepthCurve, native_and_one_hot
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.pool import run_heavy
from dtlab.stage import PerStep, Row, Scene, Steps, Text, TreePanel
from dtlab.stage.theme import ACCENT, WARNING
from dtlab.text import wording
from dtlab.text.translate import _

START = 2
# One column for each category of a very long list would be slow, and would teach nothing more.
_MOST_CATEGORIES = 300
# A column of categories costs at least as much as this many 0/1 columns.
_CATEGORY_COST = 4


def unfit_for_one_hot(data: Dataset) -> str | None:
    n_categories = sum(len(feature.categories) for feature in data.schema.features)
    if 0 < n_categories <= _MOST_CATEGORIES:
        return None
    return _("This tab needs columns of categories, with at most {most} categories in all.").format(
        most=_MOST_CATEGORIES
    )


@cached
def _curves_of(data: Dataset) -> tuple[DepthCurve, DepthCurve]:
    n_columns = sum(len(feature.categories) or 1 for feature in data.schema.features)
    cost = estimate_cost(data, (N_FOLDS + 1) * (1 + n_columns / len(data.schema.features) / _CATEGORY_COST))
    return run_heavy(cost, native_and_one_hot, data)


@cached
def encoding_scene(data: Dataset) -> Scene:
    native, encoded = _curves_of(data)
    steps = Steps(_("Depth"), [str(depth) for depth in range(DEEPEST + 1)], start=START, play=True)
    lines = [
        Series(_("native categories"), native.accuracy, ACCENT),
        Series(_("one-hot"), encoded.accuracy, WARNING, "dash"),
    ]
    chart = sweep_chart(_("Accuracy, cross-validated on {folds} folds").format(folds=N_FOLDS), steps, lines)
    return Scene(
        title=_("Native categories against one-hot columns"),
        layout=Row(
            _tree(native, _("CART on native categories"), "native"),
            _tree(encoded, _("CART on one-hot columns"), "one-hot"),
            chart,
            shares=[5, 5, 3],
        ),
        steps=steps,
        caption=Text(
            _(
                "At depth {depth}, native categories get <b>{native}</b> of unseen rows "
                "right, and one-hot gets <b>{encoded}</b>."
            ),
            depth=PerStep(steps.values),
            native=PerStep(list(map(wording.percent, native.accuracy))),
            encoded=PerStep(list(map(wording.percent, encoded.accuracy))),
        ),
        legend=legend_of(data),
        height=410,
    )


def _tree(curve: DepthCurve, title: str, link: str) -> TreePanel:
    return tree_panel(curve.tree, nesting=deepening(curve.tree), title=title, link=link)
