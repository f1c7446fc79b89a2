"""Each export is run, and must answer as the tree does."""

import csv
import io
import re
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta, timezone

import numpy as np
import pandas as pd
import polars
import pytest

from dtcore import ID3Classifier, InputError, ObliqueTreeClassifier, TreeClassifier
from dtcore.data.encoding import encode
from dtcore.data.generators import generate
from dtcore.data.spellings import other_spellings
from dtcore.export import sql
from dtcore.export.python import to_python
from dtcore.export.rule_table import rule_table
from dtcore.export.saved import load_model, to_json
from dtcore.export.sql import to_sql
from dtcore.export.text import to_text
from dtcore.rules import rules_of
from dtcore.tree.routing import predict, predict_output
from dtlab.text import wording
from tests.awkward import (
    LEARNERS,
    POSTCODES,
    as_dicts,
    awkward_model,
    chain,
    is_blended,
    model_of_text,
    probes,
)

every_learner = pytest.mark.parametrize("learner", LEARNERS)
SEEDS = range(8)


def run_sql(expression, frame):
    names = ", ".join('"' + name.replace('"', '""') + '"' for name in frame.columns)
    rows = [
        [str(value) if isinstance(value, datetime) else value for value in row.values()]
        for row in as_dicts(frame)
    ]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE t ({names})")
        database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * frame.shape[1])})", rows)
        return [answer for (answer,) in database.execute(f"SELECT {expression} FROM t")]


def exported_predict(tree):
    module = {}
    exec(to_python(tree), module)
    return module["predict"]


@every_learner
@pytest.mark.parametrize("seed", SEEDS)
def test_every_export_answers_as_the_tree(learner, seed):
    model, train, rows = awkward_model(learner, seed)
    tree, expected = model.tree_, model.predict(rows).tolist()
    X = encode(rows, tree.schema.features)
    blended = is_blended(tree, X)
    assert tree.n_leaves > 2
    assert blended.any() == (learner == "c45")

    assert list(map(exported_predict(tree), as_dicts(rows))) == expected

    in_sql = run_sql(to_sql(tree), rows)
    assert in_sql == [None if blend else answer for answer, blend in zip(expected, blended, strict=True)]

    rules = rules_of(tree, train)
    np.testing.assert_array_equal(rules.predict(X), np.where(blended, np.nan, predict(tree, X)))
    np.testing.assert_array_equal(sum(rule.covers(X) for rule in rules.rules), ~blended)

    reloaded = load_model(to_json(tree).encode())
    assert reloaded.predict(rows).tolist() == expected
    np.testing.assert_array_equal(predict_output(reloaded.tree, X), predict_output(tree, X))
    assert to_json(reloaded) == to_json(tree)


def reader_accepts(premise, also, row, schema):
    """Apply a printed rule to a row, as a careful person would."""
    for clause in premise.split(" and "):
        or_missing = clause.endswith(" or missing)")
        clause = clause[1:].removesuffix(" or missing)") if or_missing else clause  # noqa: PLW2901
        feature = next(each for each in schema.features if each.name in clause.split(" {")[0].split(" = ")[0])
        value = row[feature.name]
        if value is None:
            holds = or_missing or clause.endswith("is missing") or f"missing {feature.name}" in also
        elif value == "never seen":
            holds = f"new {feature.name}" in also
        else:
            holds = _clause_holds(clause, value, feature)
        if not holds:
            return False
    return True


def _clause_holds(clause, value, feature):
    if clause.endswith("missing") or clause.startswith("no value"):
        return clause.endswith("is not missing")
    if feature.is_categorical:
        return (value in re.findall(r"_\w+", clause)[1:]) != (" not in " in clause)
    read = pd.Timestamp if feature.kind == "date" else float
    low, sign, bound = re.fullmatch(r"(?:(.+) < )?\w+ (<=|>) (.+)", clause).groups()
    return value > read(bound) if sign == ">" else value <= read(bound) and (not low or read(low) < value)


@pytest.mark.parametrize("learner", ["cart", "id3"])
@pytest.mark.parametrize("seed", range(3))
def test_printed_rules_select_the_rows_that_the_tree_does(learner, seed):
    model, train, rows = awkward_model(learner, seed, [f"_{letter}" for letter in "abcdefghijklmnopqrst"])
    rules, rows = rules_of(model.tree_, train), rows[::3]
    table = rule_table(rules)
    printed = list(zip(rules.rules, table["IF"], table["also covers"], strict=True))
    for row, leaf in zip(as_dicts(rows), model.apply(rows), strict=True):
        assert [rule.leaf for rule, *words in printed if reader_accepts(*words, row, model.schema_)] == [leaf]


def test_a_tree_deeper_than_any_nesting_limit():
    model, X = chain(1100)
    expected = model.predict(X).tolist()
    assert model.get_depth() == 1100
    assert run_sql(to_sql(model.tree_), X) == expected
    assert list(map(exported_predict(model.tree_), as_dicts(X))) == expected
    assert load_model(to_json(model.tree_).encode()).predict(X).tolist() == expected


def test_a_split_with_thousands_of_branches():
    X = pd.DataFrame({"code": [f"c{number}" for number in range(2500)]})
    model = ID3Classifier().fit(X, np.arange(len(X)) % 3)
    rows = X[::50]
    assert model.get_n_leaves() == len(X)
    assert run_sql(to_sql(model.tree_), rows) == model.predict(rows).tolist()
    assert list(map(exported_predict(model.tree_), as_dicts(rows))) == model.predict(rows).tolist()


def test_a_single_leaf():
    X = pd.DataFrame({"x": [1.0, None]})
    tree = TreeClassifier().fit(X, ["yes", "yes"]).tree_
    assert run_sql(to_sql(tree), X) == ["yes", "yes"]
    assert exported_predict(tree)({}) == "yes"


def test_sqlite_reads_every_number_back_exactly():
    rng = np.random.default_rng(0)
    values = (rng.normal(size=20_000) * 10.0 ** rng.integers(-60, 60, 20_000)).tolist()
    values += (rng.integers(10**7, size=20_000) / 10**6).tolist()
    with closing(sqlite3.connect(":memory:")) as database:
        assert [database.execute(f"SELECT {sql._number(value)}").fetchone()[0] for value in values] == values


def test_dates_in_their_usual_forms():
    X = pd.DataFrame({"day": pd.to_datetime(["2025-03-01", "2025-03-03"])})
    tree = TreeClassifier().fit(X, ["early", "late"]).tree_
    early = ["2025-03-02", "2025-03-02 00:00:00", "2025-03-02 00:00:00.000"]
    assert run_sql(to_sql(tree), pd.DataFrame({"day": [*early, "2025-03-02 00:01"]})) == [
        *["early"] * 3,
        "late",
    ]
    in_beijing = datetime(2025, 3, 2, 8, tzinfo=timezone(timedelta(hours=8)))
    answer = exported_predict(tree)
    assert {answer({"day": day}) for day in [*early, date(2025, 3, 2), in_beijing]} == {"early"}
    assert answer({"day": in_beijing + timedelta(microseconds=1)}) == "late"


def test_python_takes_nan_as_missing_and_numbers_as_category_names():
    X = pd.DataFrame({"class": ["1", "1", "2", None], "x": [0.0] * 4})
    answer = exported_predict(TreeClassifier().fit(X, list("aabc")).tree_)
    assert [answer({"class": value}) for value in (1, 2.0, "2", float("nan"))] == list("abbc")


READERS = {
    "csv": lambda file: list(csv.DictReader(file)),
    "pandas": lambda file: pd.read_csv(file).to_dict("records"),
    "nullable": lambda file: [row for _, row in pd.read_csv(file).convert_dtypes().iterrows()],
    "polars": lambda file: polars.read_csv(file, null_values="NA").to_dicts(),
}


@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
@pytest.mark.parametrize("learner", [TreeClassifier, LEARNERS["c45"]])
def test_python_takes_rows_as_each_reader_gives_them(read, learner):
    model, expected = model_of_text(POSTCODES, learner)
    assert list(map(exported_predict(model.tree_), read(io.StringIO(POSTCODES)))) == expected


def test_python_tells_blanks_from_categories_that_look_like_them():
    X = pd.DataFrame({"x": ["None", "nan", "", None, "other"]})
    answer = exported_predict(TreeClassifier().fit(X, list("abcde")).tree_)
    values = ["None", "nan", "", None, np.nan, pd.NA, pd.NaT, "NA"]
    assert [answer({"x": value}) for value in values] == list("abcddddd")


def test_a_form_that_two_categories_share_names_neither():
    assert other_spellings(["007", "07", "1.10", "1.1", "2.50", "1E2", "true", "x"]) == {
        "007": [],
        "07": [],
        "1.10": [],
        "1.1": [],
        "2.50": ["2.5"],
        "1E2": ["100", "100.0"],
        "true": ["1", "1.0", "True", "TRUE"],
        "x": [],
    }


def test_exports_that_cannot_blend_say_so():
    model, train, _ = awkward_model("c45", 0)
    assert "NULL for such a row" in to_sql(model.tree_).split("CASE\n")[0]
    assert "blends" in rule_table(rules_of(model.tree_, train), with_notes=True)["note"][0]


def test_sql_refuses_a_nul_character():
    tree = TreeClassifier().fit(pd.DataFrame({"a\0b": [1, 2]}), [0, 1]).tree_
    with pytest.raises(InputError, match="NUL"):
        to_sql(tree)


@pytest.mark.parametrize("write", [to_sql, to_python, to_json, to_text, rules_of])
def test_slanted_cuts_are_refused(write):
    tree = ObliqueTreeClassifier(max_depth=1).fit_dataset(generate("diagonal")).tree_
    with pytest.raises(InputError, match="oblique"):
        write(tree)


def test_a_branch_for_any_other_category():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({name: [f"{name}{code}" for code in rng.integers(40, size=200)] for name in "ab"})
    model = ID3Classifier().fit(X, rng.integers(2, size=len(X)))
    tree, rows = model.tree_, probes(model.tree_, X, rng)
    pooled = next(node for node in range(1, len(tree)) if not tree.condition(node).seen)
    assert wording.edge_to(tree, pooled) == "any other"
    assert " not in {" in wording.condition(tree.condition(pooled), tree.schema)
    assert run_sql(to_sql(tree), rows) == model.predict(rows).tolist()
    assert list(map(exported_predict(tree), as_dicts(rows))) == model.predict(rows).tolist()
