"""Three things to predict. A prompt puts the page back on its own data, so the answers come from that."""

from dtcore.experiments.ensembles.boosting_rounds import N_ROUNDS
from dtcore.experiments.ensembles.forest import N_TREES
from dtcore.experiments.ensembles.rows import set_aside
from dtlab.lessons.ensembles import results
from dtlab.lessons.ensembles.correlation import correlation_facts
from dtlab.lessons.ensembles.sections import FEATURES, MOONS, RATE, ROUND_DEPTH, SINE
from dtlab.shell.picture import step_of
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import open_tab
from dtlab.text import wording

_SOME_TREES = 50
_LONG_STEP = 1.0


def prompts() -> list[Prompt]:
    return [
        Prompt("more", [open_tab("forest"), step_of("forest").to(N_TREES - 1)], _more_trees),
        Prompt("fewer", [open_tab("correlation"), step_of("correlation").to(0)], _fewer_features),
        Prompt(
            "rate",
            [open_tab("boosting"), RATE.to(_LONG_STEP), step_of("boosting").to(N_ROUNDS - 1)],
            _long_steps,
        ),
    ]


def _more_trees() -> dict[str, object]:
    forest = results.grown_forest(set_aside(MOONS.load()), FEATURES.default)
    counts = {"one": 1, "some": _SOME_TREES, "all": N_TREES}
    scores = {
        name: wording.score(forest.validation[count - 1], forest.model.schema_)
        for name, count in counts.items()
    }
    return {**scores, "n_some": _SOME_TREES, "n_all": N_TREES}


def _fewer_features() -> dict[str, object]:
    measured = results.correlations()
    ends = {"one": correlation_facts(measured[0]), "all": correlation_facts(measured[-1])}
    return {f"{end}_{name}": words for end, facts in ends.items() for name, words in facts.items()}


def _long_steps() -> dict[str, object]:
    fields: dict[str, object] = {"rate": wording.exact(RATE.default)}
    for name, rate in (("long", _LONG_STEP), ("short", RATE.default)):
        rounds = results.rounds(set_aside(SINE.load()), rate, ROUND_DEPTH.default)
        fields[f"{name}_round"] = rounds.best + 1
        fields[f"{name}_best"] = wording.number(rounds.validation_loss[rounds.best], 3)
        fields[f"{name}_last"] = wording.number(rounds.validation_loss[-1], 3)
    return fields
