"""A made-up table in which one habit matters, and a grown tree believes in the other four as well."""

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.experiments.pitfalls.stories import NO_YES, Columns, TwoWay, story_table
from dtcore.notes import Note, Say

# The chance of passing, for those who studied and for the others.
STUDIED, IDLE = 0.75, 0.25


def exam_results(n_rows: int = 60, seed: int = 0, say: Say = str) -> Dataset:
    """Whether a student passes depends on the first column alone."""
    habits = (
        Note("studied", "studied"),
        Note("red_pen", "red pen"),
        Note("window_seat", "window seat"),
        Note("lucky_socks", "lucky socks"),
        Note("tea", "drank tea"),
    )
    rng = np.random.default_rng(seed)
    answers = rng.random((len(habits), n_rows)) < 0.5
    passed = rng.random(n_rows) < np.where(answers[0], STUDIED, IDLE)
    # A node asks about the first label, and "studied = no" would make its edges double negatives.
    columns: Columns = {
        TwoWay(habit, NO_YES[::-1]): ~each for habit, each in zip(habits, answers, strict=True)
    }
    outcome = TwoWay(Note("exam", "exam"), (Note("failed", "failed"), Note("passed", "passed")))
    return story_table(columns, outcome, passed, say)
