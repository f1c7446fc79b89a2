"""Three things to predict. Each answer's figures are worked out from the scene that it sets."""

from dtlab import arithmetic
from dtlab.lessons.splits import controls
from dtlab.lessons.splits.cut import cuts_at
from dtlab.lessons.splits.node import Focus, view_of
from dtlab.lessons.splits.verdict import name_of
from dtlab.shell.data.picker import DATA
from dtlab.shell.data.samples import load_sample
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import open_tab

_PETAL_LENGTH, _PETAL_WIDTH = 2, 3


def prompts() -> list[Prompt]:
    tab, iris = open_tab("cut"), DATA.to("iris")
    return [
        Prompt("lonely", [tab, iris, controls.FEATURE.to(_PETAL_LENGTH), controls.CUT_STEP.to(0)], _lonely),
        Prompt("tie", [tab, iris, controls.FEATURE.to(_PETAL_WIDTH)], _tie),
        Prompt("dispute", [tab, DATA.to("wine")], _dispute),
    ]


def _lonely() -> dict[str, object]:
    cuts = cuts_at(Focus(load_sample("iris"), "gini"), _PETAL_LENGTH)
    assert cuts is not None
    return {
        "question": cuts.questions[0],
        "gain": arithmetic.short(cuts.gain[0]),
        "best": arithmetic.short(cuts.gain[cuts.best]),
        "left": arithmetic.short(cuts.left.weight[0]),
        "rows": len(cuts.data),
    }


def _tie() -> dict[str, object]:
    view = view_of(Focus(load_sample("iris"), "gini"))
    first, second = (name_of(view, tie) for tie in view.own.ties)
    return {"first": first, "second": second, "gain": arithmetic.short(view.own.best_gain)}


def _dispute() -> dict[str, object]:
    view = view_of(Focus(load_sample("wine"), "gini"))
    return {name: name_of(view, explained.ties[0], name) for name, explained in view.explained.items()}
