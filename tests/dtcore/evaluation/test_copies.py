"""The held-out score owes nothing to rows that the tree has seen."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dtcore.data.copies import n_copies
from dtcore.data.dataset import Dataset
from dtcore.evaluation.recipe import Recipe
from dtcore.evaluation.workflow import fit_and_evaluate
from dtcore.export.reproduce import Origin, reproducing_code
from dtcore.export.saved import to_json


def noise(n_rows, copies=1, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.random((n_rows, 3)).round(3), columns=list("abc"))
    frame["y"] = rng.choice(["no", "yes"], n_rows)
    return pd.concat([frame] * copies, ignore_index=True)


def dataset(frame):
    return Dataset.from_frame(frame.drop(columns="y"), frame["y"])


def test_copies_of_noise_are_still_noise():
    result = fit_and_evaluate(dataset(noise(400, copies=3)))
    assert not set(result.train % 400) & set(result.held_out % 400)
    assert result.held_out_score < 0.62
    assert result.study.cv_scores.max() < 0.62
    assert result.notes[0].params == {"count": 800}


def test_the_order_of_copies_changes_nothing():
    frame = noise(80, copies=2).assign(y=lambda rows: rows["y"].where(rows["a"] < 0.6, "yes"))
    first, second = (
        fit_and_evaluate(dataset(rows)) for rows in (frame, frame.sample(frac=1, random_state=1))
    )
    assert to_json(first.tree) == to_json(second.tree)


def test_rows_that_repeat_by_chance_are_no_copies():
    coarse = noise(400).assign(**{name: lambda rows, name=name: rows[name] // 0.2 for name in "abc"})
    assert coarse.duplicated().mean() > 0.3
    assert not n_copies(dataset(coarse))


def test_the_shown_code_keeps_copies_together(tmp_path):
    frame = noise(60, copies=2).assign(y=lambda rows: rows["y"].where(rows["a"] < 0.5, "yes"))
    frame.to_csv(tmp_path / "t.csv", index=False)
    result, names = fit_and_evaluate(dataset(frame)), {}
    exec(reproducing_code(result, Origin(str(tmp_path / "t.csv"))), names)
    assert names["split"].held_out.tolist() == result.held_out.tolist()


@pytest.mark.parametrize("algorithm", ["cart", "id3", "c45"])
def test_other_held_out_rows_leave_the_same_tree(algorithm):
    data = dataset(noise(200).assign(y=lambda rows: rows["y"].where(rows["a"] < 0.5, "yes")))
    times = pd.Series(np.arange(200), name="t")
    first = fit_and_evaluate(data, Recipe(algorithm), times=times)
    X, y = data.X.copy(), data.y.copy()
    X[first.held_out], y[first.held_out] = X[first.held_out] * 9 - 4, 0
    second = fit_and_evaluate(replace(data, X=X, y=y), Recipe(algorithm), times=times)
    assert len(first.tree) > 1
    assert to_json(first.tree) == to_json(second.tree)
