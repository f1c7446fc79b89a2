"""The target, the task, and the columns that are left out or flagged."""

import numpy as np
import pandas as pd
import pytest

from dtcore.notes import InputError
from dtcore.tables import choose_columns

N = 60
RNG = np.random.default_rng(0)
NOISE = RNG.normal(size=N)
ANSWERS = RNG.choice(["a", "b"], N)
SHUFFLED = RNG.permutation(N)


def choose(name, values, rows=N, **options):
    return choose_columns(pd.DataFrame({name: values, "noise": NOISE, "y": ANSWERS}).head(rows), **options)


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("PassengerId", SHUFFLED, "identifier"),
        ("customer_id", SHUFFLED, "identifier"),
        ("userid", SHUFFLED, "identifier"),
        ("Order No.", SHUFFLED, "identifier"),
        ("编号", SHUFFLED, "identifier"),
        ("unnamed 1", SHUFFLED, "identifier"),
        ("n", np.arange(N) + 100, "identifier"),
        ("day", [f"D{n}" for n in range(N)], "identifier"),
        ("remark", [f"this one came in at number {n}" for n in range(N)], "free_text"),
        ("model", [f"m{n % 40}" for n in range(N)], "many_categories"),
        ("blank", np.nan, "empty_column"),
    ],
)
def test_left_out_with_the_reason_and_can_be_put_back(name, values, reason):
    selection = choose(name, values)
    assert (selection.features, selection.left_out[name].code) == (["noise"], reason)
    assert choose(name, values, keep=[name]).features == [name, "noise"]


@pytest.mark.parametrize(
    ("name", "values", "rows"),
    [
        ("income", SHUFFLED, N),
        ("paid", SHUFFLED, N),
        ("heat index", SHUFFLED, N),
        ("number of rooms", SHUFFLED, N),
        ("index", NOISE, N),
        ("store_id", SHUFFLED % 5, N),
        ("hours", np.arange(N), 29),
        ("price", np.arange(N) * 5, N),
        ("day", pd.date_range("2024-01-01", periods=N), N),
        ("colour", [f"c{n}" for n in range(N)], 4),
    ],
)
def test_a_real_measurement_stays(name, values, rows):
    assert choose(name, values, rows).features == [name, "noise"]


def test_the_only_feature_stays():
    frame = pd.DataFrame({"id": range(N), "hours": range(N), "y": ANSWERS})
    assert choose_columns(frame).features == ["hours"]
    assert choose_columns(frame, drop=["hours"]).features == ["id"]


@pytest.mark.parametrize(
    ("values", "task"),
    [
        ([1, 1, 2, 10], "classification"),
        ([0, 2, 10, 12], "regression"),
        ([0.5, 0.5, 1.5, 1.5], "regression"),
        ([*range(11), 0], "regression"),
        ([*range(10), 0], "classification"),
        ([True, False], "classification"),
    ],
)
def test_default_task(values, task):
    assert choose_columns(pd.DataFrame({"x": NOISE[: len(values)], "y": values})).task == task


def test_default_target_passes_over_columns_that_cannot_be_predicted():
    frame = pd.DataFrame(
        {"x": NOISE, "y": ANSWERS, "id": SHUFFLED, "on": pd.Timestamp("2024-01-01"), "blank": np.nan}
    )
    assert choose_columns(frame).target == "y"
    assert choose_columns(frame.rename(columns={"x": "Target"})).target == "Target"


def test_rows_with_no_target_are_counted_and_classes_stay_whole():
    selection = choose_columns(pd.DataFrame({"x": [1, 2, 3, 4], "y": [10, np.nan, 2, 2]}))
    assert selection.rows.tolist() == [0, 2, 3]
    assert list(map(str, selection.data.schema.classes)) == ["2", "10"]
    assert [str(note) for note in selection.notes] == ["Rows left out because “y” is missing: 1."]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"target": "z"}, "unknown_column"),
        ({"target": "x", "task": "classification"}, "too_many_classes"),
        ({"target": "y", "task": "regression"}, "text_as_number"),
        ({"target": "blank"}, "empty_target"),
        ({"target": "on"}, "date_target"),
        ({"drop": ["x", "on"]}, "no_features"),
    ],
)
def test_impossible_choices(options, code):
    frame = pd.DataFrame(
        {"x": np.arange(101) / 2, "on": pd.Timestamp("2024-01-01"), "blank": np.nan, "y": "a"}
    )
    with pytest.raises(InputError) as caught:
        choose_columns(frame, **options)
    assert caught.value.note.code == code


@pytest.mark.parametrize(
    "values",
    [
        np.where(ANSWERS == "a", "gone", "here"),
        (ANSWERS == "a") * 10 + NOISE,
        np.where(ANSWERS == "a", NOISE, np.nan),
    ],
    ids=["renamed", "measured", "missing"],
)
def test_a_leak_is_flagged_and_kept(values):
    selection = choose("later", values)
    assert (selection.leaks, selection.features) == (("later",), ["later", "noise"])


def test_a_leak_of_a_numeric_target():
    frame = pd.DataFrame({"tax": NOISE * 0.2, "size": NOISE + RNG.normal(size=N), "price": NOISE})
    assert choose_columns(frame).leaks == ("tax",)


def test_a_file_sorted_by_its_target_has_no_leak():
    frame = pd.DataFrame({"same": 1, "kind": "k", "name": [f"n{n}" for n in range(N)], "y": np.sort(ANSWERS)})
    assert choose_columns(frame, keep=["name"]).leaks == ()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("customer_id", SHUFFLED.clip(1)),
        ("customer_id", np.where(SHUFFLED == 7, np.nan, SHUFFLED)),
        ("Ticket Number", SHUFFLED),
        ("Invoice", np.arange(N) * 2),
        ("n", np.arange(N).clip(1)),
    ],
)
def test_an_identifier_need_not_be_perfect(name, values):
    assert choose(name, values).left_out[name].code == "identifier"


def test_an_invoice_may_be_an_amount():
    assert choose("Invoice", SHUFFLED * 7).features == ["Invoice", "noise"]


@pytest.mark.parametrize(
    ("header", "last", "target"),
    [
        ("Survived Pclass Fare Embarked", "S C", "Survived"),
        ("class cap odor habitat", "u g", "class"),
        ("Class Sex Age Survived", "No Yes", "Survived"),
        ("class hours sleep late", "no yes", "late"),
        ("age class fare satisfaction", "low high", "satisfaction"),
        ("AtBat Hits Runs RBI Walks Years Salary NewLeague", "A N", "Salary"),
        ("a b c d e f Salary left", "no yes", "left"),
        ("a b c d e f price price_range", "low high", "price_range"),
        ("age salary car", "small big", "car"),
        ("soil light grows Remarks", "checked late", "grows"),
        ("x y colour", "red blue", "colour"),
    ],
)
def test_the_target_is_guessed_by_name(header, last, target):
    *names, last_name = header.split()
    frame = pd.DataFrame(dict.fromkeys(names, SHUFFLED % 3) | {last_name: last.split() * (N // 2)})
    chosen = choose_columns(frame)
    assert (chosen.target, chosen.guessed) == (target, True)
    chosen = choose_columns(frame, target.swapcase())
    assert (chosen.target, chosen.guessed) == (target, False)


def test_copies_of_rows_make_no_leak():
    frame = pd.DataFrame({"a": NOISE, "b": SHUFFLED / 7, "y": ANSWERS})
    assert choose_columns(pd.concat([frame] * 30)).leaks == ()
