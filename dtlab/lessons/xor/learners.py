"""The learners of the contest, by name."""

from dtcore.arrays import TOLERANCE
from dtlab.lessons.xor.experiment import Learner
from dtlab.text import wording
from dtlab.text.translate import N_, _

_NAMES: dict[Learner, str] = {
    "greedy": N_("Greedy"),
    "optimal": N_("Optimal"),
    "interaction": N_("Greedy + interaction"),
    "unlimited": N_("Greedy, no depth limit"),
}


def name_of(learner: Learner) -> str:
    return _(_NAMES[learner])


def score(share: float) -> str:
    """One decimal tells any two scores on up to 1,000 rows apart. A median's half rounds up."""
    return wording.percent(min(share + TOLERANCE, 1) if share else 0, 1).replace(".0%", "%")
