"""An effect that a lesson shows must hold on most samples, not only on the one that it opens with."""

SEEDS = range(20)


def usually(outcomes):
    outcomes = list(outcomes)
    assert len(outcomes) == 20
    return sum(map(bool, outcomes)) >= 16
