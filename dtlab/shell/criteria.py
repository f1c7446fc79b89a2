"""The choice of criterion, for any lesson that offers it."""

from dtcore.data.schema import Schema
from dtlab.shell.settings import Choice
from dtlab.text.translate import N_

CLASS_CRITERION = Choice(
    "criterion", N_("Criterion"), default="gini", options={"gini": N_("Gini"), "entropy": N_("Entropy")}
)
NUMBER_CRITERION = Choice(
    "criterion",
    N_("Criterion"),
    default="squared_error",
    options={"squared_error": N_("Squared error"), "absolute_error": N_("Absolute error")},
)


def criterion_setting(schema: Schema) -> Choice[str]:
    return CLASS_CRITERION if schema.classes else NUMBER_CRITERION
