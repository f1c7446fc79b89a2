"""One incomplete row on its way down each of the five trees."""

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.tree.routing import predict_output, route
from dtcore.tree.splits import Split
from dtcore.tree.tree import ROOT
from dtlab.figures.palette import class_swatches
from dtlab.figures.tree import tree_panel
from dtlab.lessons.missing.experiment import (
    STRATEGIES,
    Fitted,
    Journeys,
    Removal,
    Strategy,
    first_blank,
    prepare_journeys,
)
from dtlab.lessons.missing.words import strategy_names
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.pool import run_heavy
from dtlab.stage import Mark, PerStep, Row, Scene, Steps, TableColumn, TablePanel, Text
from dtlab.text import wording
from dtlab.text.translate import _, word

_MOST_CELLS = 3
# Five trees of two levels take about as long as this many full ones.
_TREES = 2


@cached
def journeys_of(data: Dataset, removal: Removal, percent: int) -> Journeys:
    return run_heavy(estimate_cost(data, _TREES), prepare_journeys, data, removal, percent / 100, word)


@cached
def one_row_scene(data: Dataset, removal: Removal, percent: int, place: int) -> Scene:
    journeys = journeys_of(data, removal, percent)
    row, models = journeys.rows.X[[place]], journeys.models
    names, truth = strategy_names(), data.schema.classes[journeys.rows.y[place]]
    tree = tree_panel(
        PerStep([model.tree for model in models]),
        title=Text(_("The tree of “{strategy}”"), strategy=PerStep(names)),
        marks=_paths(models, row),
    )
    answers = [int(model.predict(row)[0]) for model in models]
    chances = [predict_output(model.tree, model.prepared(row))[0].max() for model in models]
    table = TablePanel(
        title=_("Its true class is “{label}”").format(label=truth),
        columns=[
            TableColumn(_("Strategy"), names),
            TableColumn(_("Answer"), [str(data.schema.classes[answer]) for answer in answers]),
            TableColumn(_("How sure"), list(map(wording.percent, chances)), chances),
        ],
        row_steps=range(len(models)),
    )
    meeting = [step for step, model in enumerate(models) if first_blank(model, row)]
    return Scene(
        title=_("One incomplete row"),
        layout=Row(tree, table, shares=[7, 3]),
        steps=Steps(_("Strategy"), names, start=max(meeting, default=0), play=True, seconds=2.5),
        caption=PerStep([_caption(*each, row) for each in zip(STRATEGIES, models, strict=True)]),
        legend=class_swatches(data.schema),
        height=405,
    )


def describe_row(rows: Dataset, place: int, removal: Removal) -> str:
    """Its first few cells, starting with the two columns of the experiment."""
    columns = list(dict.fromkeys([removal.column, removal.driver, *range(rows.X.shape[1])]))
    features = rows.schema.features
    cells = [
        f"{features[at].name}: {wording.cell(rows.X[place, at], features[at])}"
        for at in columns[:_MOST_CELLS]
    ]
    return f"{place + 1}. " + _(", ").join([*cells, *["…"] * (len(columns) > _MOST_CELLS)])


def _paths(models: list[Fitted], row: Floats) -> list[Mark]:
    """A lit path to each leaf that the row reaches, labelled with the part of it that arrives."""
    ends = [route(model.tree, model.prepared(row)) for model in models]
    marks = []
    for index in range(max(len(end.node) for end in ends)):
        nodes = [int(end.node[index]) if index < len(end.node) else None for end in ends]
        parts = [wording.percent(end.weight[index]) if len(end.node) > max(index, 1) else "" for end in ends]
        marks.append(Mark(PerStep(nodes), "path", PerStep(parts)))
    return marks


def _caption(strategy: Strategy, model: Fitted, row: Floats) -> str | Text:
    found, tree = first_blank(model, row), model.tree
    if found is None:
        return _("On this row's way the tree never asks for the missing value.")
    node, column = found
    split, feature = tree.splits[node], tree.schema.features[column]
    assert split is not None
    return Text(
        _explanation(strategy, split, column),
        column=feature.name,
        question=wording.question(split, tree.schema),
        value=wording.cell(model.filling.values[column], feature) if model.filling else "",
        rows=wording.rows(tree.n_rows[ROOT]),
        leaves=wording.leaves(len(route(tree, model.prepared(row)).node)),
    )


def _explanation(strategy: Strategy, split: Split, column: int) -> str:
    match strategy:
        case "drop":
            return _(
                "Grown on only the {rows} without a blank, this tree has never met one. At <b>{question}</b> "
                "the row just follows the larger branch."
            )
        case "indicator" if split.features[0] != column:
            return _(
                "The blank is filled with {value}, and an extra column says so. The tree asks "
                "<b>{question}</b>."
            )
        case "fill" | "indicator":
            return _(
                "The blank in “{column}” is filled with <b>{value}</b>, the typical value in training. At "
                "<b>{question}</b> the tree takes that for a measurement."
            )
        case "share":
            return _(
                "At <b>{question}</b> the row is divided as the training rows were. It ends in {leaves}, "
                "whose answers are averaged by the parts that arrive."
            )
    if getattr(split, "saw_missing", False):
        return _(
            "At <b>{question}</b> training tried the blanks on both sides. The row takes the side that "
            "gained more."
        )
    return _("No training row had a blank at <b>{question}</b>, so the row follows the larger branch.")
