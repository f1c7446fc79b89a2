"""Three things to predict. Each answer's figures are worked out from the scene that it sets."""

from dtlab import arithmetic
from dtlab.lessons.algorithms.controls import ALGORITHM
from dtlab.lessons.algorithms.encoding import START
from dtlab.lessons.algorithms.experiment import DepthCurve, native_and_one_hot
from dtlab.lessons.algorithms.identifier import trials_of
from dtlab.lessons.algorithms.trees import fitted
from dtlab.shell.cache import cached_for_all
from dtlab.shell.data.many_categories import SAMPLE, shop_visits
from dtlab.shell.data.picker import DATA
from dtlab.shell.data.samples import load_sample
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import open_tab
from dtlab.text import wording
from dtlab.text.translate import _
from dtlab.text.wording import is_above


def prompts() -> list[Prompt]:
    return [
        Prompt("stop", [open_tab("node"), DATA.to("buyers"), ALGORITHM.to("c45")], stopping),
        Prompt("id", [open_tab("id"), DATA.to("buyers")], identifiers),
        Prompt("one-hot", [open_tab("one-hot")], encoding),
    ]


def stopping() -> dict[str, object]:
    data = load_sample("buyers")
    id3, c45 = fitted(data, "id3"), fitted(data, "c45")
    return {
        "id3": wording.leaves(id3.get_n_leaves()),
        "c45": wording.leaves(c45.get_n_leaves()),
        "score": wording.percent(c45.score_dataset(data)),
    }


def identifiers() -> dict[str, object]:
    data = load_sample("buyers")
    trial = trials_of(data, SAMPLE.default)[-1]
    real = trial.best_real("gain_ratio")
    return {
        "gain": arithmetic.figure(trial.labels.information_gain),
        "ratio": arithmetic.figure(trial.labels.gain_ratio),
        "feature": data.schema.names[real.feature],
        "rival": arithmetic.figure(real.gain_ratio),
    }


def encoding(seed: int = SAMPLE.default) -> dict[str, object]:
    native, encoded = (curve.accuracy for curve in _curves(seed))
    is_worse = is_above(native[START], encoded[START], wording.percent)
    return {
        "verdict": _("It is worse.") if is_worse else _("Here it is no worse."),
        "depth": START,
        "native": wording.percent(native[START]),
        "encoded": wording.percent(encoded[START]),
        "best": wording.percent(encoded.max()),
        "best_depth": int(encoded.argmax()),
    }


@cached_for_all
def _curves(seed: int) -> tuple[DepthCurve, DepthCurve]:
    return native_and_one_hot(shop_visits(seed=seed))
