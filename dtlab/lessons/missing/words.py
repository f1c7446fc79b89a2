"""The names of the five strategies, and how each is drawn."""

from collections.abc import Sequence

from dtcore.arrays import Floats
from dtcore.data.schema import Schema
from dtlab.figures.charts import Dash, Series
from dtlab.lessons.missing.experiment import STRATEGIES, Removal, Strategy
from dtlab.stage.theme import ACCENT, GOOD, INK, MUTED, WARNING
from dtlab.text.translate import N_, _

_STYLES: dict[Strategy, tuple[str, str, Dash]] = {
    "drop": (N_("Drop rows"), WARNING, "solid"),
    "fill": (N_("Fill"), MUTED, "solid"),
    "indicator": (N_("Fill + indicator"), INK, "dot"),
    "side": (N_("Learned side"), ACCENT, "dash"),
    "share": (N_("Share (C4.5)"), GOOD, "dashdot"),
}
_SUMMARIES: dict[Strategy, str] = {
    "drop": N_("trains on complete rows only"),
    "fill": N_("puts in a typical value"),
    "indicator": N_("fills, and marks what it filled"),
    "side": N_("learns which way blanks go"),
    "share": N_("sends a part down each branch"),
}


def strategy_names() -> list[str]:
    return [_(_STYLES[strategy][0]) for strategy in STRATEGIES]


def strategy_lines(by_step: Sequence[Floats], note: str = "") -> list[Series]:
    """From each step's five values to each strategy's line. Without a note, each says what it does."""
    return [
        Series(
            name,
            [values[place] for values in by_step],
            *_STYLES[strategy][1:],
            note or _(_SUMMARIES[strategy]),
        )
        for place, (strategy, name) in enumerate(zip(STRATEGIES, strategy_names(), strict=True))
    ]


def who_loses(removal: Removal, schema: Schema) -> str:
    sentence = {
        "random": _("“{column}” goes missing at random"),
        "column": _("“{column}” goes missing more readily where “{driver}” is high"),
        "answer": _("“{column}” goes missing more readily in class “{label}”"),
    }[removal.cause]
    driver = schema.features[removal.driver]
    if removal.cause == "column" and driver.is_categorical:
        sentence = _("“{column}” goes missing more readily in the last categories of “{driver}”")
    return sentence.format(
        column=schema.names[removal.column], driver=driver.name, label=schema.classes[removal.marked]
    )
