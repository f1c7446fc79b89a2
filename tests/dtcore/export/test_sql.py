"""The SQL is run by real databases, on data as their users hold it."""

import csv
import io
from functools import cache

import pandas as pd
import pytest
import sqlglot
from sqlglot import exp

from dtcore import ID3Classifier, InputError, TreeClassifier, TreeRegressor, read_table
from dtcore.data.encoding import encode
from dtcore.export.dialects import DIALECTS
from dtcore.export.sql import to_sql
from tests.awkward import HOSTILE, LEARNERS, POSTCODES, awkward_model, chain, is_blended, model_of_text
from tests.databases import ERRORS, open_database
from tools.server import REPOSITORY

PENGUINS = (REPOSITORY / "assets/samples/penguins.csv").read_text("utf-8")
LOOKALIKES = ["ma", "má", "Ma", "ma ", "m\\a", "m\\\\a", "ma\\", "m\\\na", "妈", "😀", "😁", "", " ", "NA"]
LOOSE_TEXT = {
    "sqlite": "TEXT COLLATE NOCASE",
    "duckdb": "TEXT COLLATE NOCASE.NOACCENT",
    "mariadb": "TEXT COLLATE utf8mb4_unicode_ci",
    "postgresql": "TEXT COLLATE loose",
}
awkward = cache(awkward_model)


@pytest.fixture(scope="module", params=["mariadb", "sqlite", "duckdb", "postgresql"])
def database(request):
    with open_database(request.param) as opened:
        if opened.dialect == "postgresql":
            opened.run("CREATE COLLATION loose (provider=icu, locale='und-u-ks-level1', deterministic=false)")
        yield opened


def plain(answers):
    """PostgreSQL answers with decimals."""
    return [float(answer) if hasattr(answer, "quantize") else answer for answer in answers]


def check(database, tree, expected, *, standard_refused_by=()):
    """The database's own dialect is right. So is the standard form, unless it fails aloud."""
    assert plain(database.answers(to_sql(tree, database.dialect))) == list(expected)
    if database.dialect in {"mariadb", *standard_refused_by}:
        with pytest.raises(ERRORS):
            database.answers(to_sql(tree))
    else:
        assert plain(database.answers(to_sql(tree))) == list(expected)


def as_text(table):
    return pd.DataFrame(csv.DictReader(io.StringIO(table)))


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("seed", range(4))
def test_awkward_names_numbers_dates_and_blanks(database, learner, seed):
    model, _, rows = awkward(learner, seed)
    blended = is_blended(model.tree_, encode(rows, model.schema_.features))
    database.load(rows)
    answers = zip(model.predict(rows).tolist(), blended, strict=True)
    check(database, model.tree_, [None if blend else answer for answer, blend in answers])


def test_penguins(database):
    model, expected = model_of_text(PENGUINS)
    database.load(pd.read_csv(io.StringIO(PENGUINS)))
    check(database, model.tree_, expected)


@pytest.mark.parametrize("read", [pd.read_csv, lambda file: pd.read_csv(file).convert_dtypes()])
def test_real_booleans_and_postcodes_as_numbers(database, read):
    model, expected = model_of_text(POSTCODES)
    held = read(io.StringIO(POSTCODES))
    assert held["zip"][0] == 2134
    database.load(held, {"member": "BOOLEAN"})
    check(database, model.tree_, expected)


def test_real_booleans_in_training_and_as_answers(database):
    X = pd.DataFrame({"member": [True, False]})
    database.load(X)
    check(database, TreeClassifier().fit(X, [False, True]).tree_, [False, True])


def test_yes_and_no_as_duckdb_reads_them(tmp_path):
    table = "place,smoker,y\n0,yes,a\n1,no,b\n"
    (tmp_path / "t.csv").write_text(table)
    tree = TreeClassifier().fit(as_text(table)[["smoker"]], ["a", "b"]).tree_
    with open_database("duckdb") as database:
        database.run(f"CREATE TABLE t AS FROM '{tmp_path / 't.csv'}'")
        assert database.answers("smoker") == [True, False]
        check(database, tree, "ab")


@pytest.mark.parametrize("loose", [False, True])
def test_categories_that_a_collation_would_merge(database, loose):
    X = pd.DataFrame({"word": [*LOOKALIKES, None]})
    model = TreeClassifier().fit(X, [f"{word}!" for word in X["word"]])
    rows = pd.DataFrame({"word": [*X["word"], "MA", "mà", "ma  "]})
    database.load(rows, {"word": LOOSE_TEXT[database.dialect]} if loose else None)
    check(database, model.tree_, model.predict(rows), standard_refused_by=["postgresql", "duckdb"] * loose)


@pytest.mark.parametrize("database", ["mariadb"], indirect=True)
def test_mariadb_in_other_modes_and_character_sets(database):
    X = pd.DataFrame({"word": ["ma", "má", "m\\a", "Ma"]})
    tree = ID3Classifier().fit(X, X["word"]).tree_
    database.load(X, {"word": "CHAR(9) CHARACTER SET latin1"})
    for mode in ("'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'", "'ANSI,TRADITIONAL'", "DEFAULT"):
        database.run(f"SET sql_mode = {mode}")
        check(database, tree, X["word"])


def test_a_file_imported_as_text_with_its_blanks(database):
    table = "x,kind,y\n0,a,p\n9,a,q\n10,a,r\n,a,s\n0,,t\n0,b,u\n"
    model, expected = model_of_text(table)
    database.load(as_text(table))
    if database.dialect in {"sqlite", "mariadb"}:
        check(database, model.tree_, expected, standard_refused_by=["sqlite"])
    else:  # These will not take '' for a number.
        for dialect in ("standard", database.dialect):
            with pytest.raises(ERRORS):
                database.answers(to_sql(model.tree_, dialect))


@pytest.mark.parametrize(
    ("trained", "column", "cell"),
    [
        ([1.0, 2.0], "x", "heavy"),
        ([1.0, 2.0], "x", "1,5"),
        (pd.to_datetime(["2025-03-01", "2025-03-03"]), "x", "02.03.2025"),
        ([1.0, 2.0], "other", 1.0),
        (["a", "b"], "other", "a"),
    ],
)
def test_a_misfit_or_an_absent_column_fails_aloud(database, trained, column, cell):
    tree = TreeClassifier().fit(pd.DataFrame({"x": trained}), [0, 1]).tree_
    database.load(pd.DataFrame({column: [cell]}))
    for dialect in ("standard", database.dialect):
        with pytest.raises(ERRORS):
            database.answers(to_sql(tree, dialect))


def test_nan_is_missing(database):
    if database.dialect in {"sqlite", "mariadb"}:  # They cannot hold NaN.
        database.load(pd.DataFrame({"x": [None, 9.0]}))
    else:
        database.load(pd.DataFrame({"x": ["NaN", "9"]}), {"x": "DOUBLE PRECISION"})
    tree = TreeClassifier().fit(pd.DataFrame({"x": [None, 1.0, 9.0]}), list("aab")).tree_
    check(database, tree, "ab", standard_refused_by=["postgresql", "duckdb"])


def test_dates_as_dates_and_in_another_time_zone(database):
    X = pd.DataFrame({"day": pd.to_datetime(["2025-03-01", "2025-03-03"])})
    tree = TreeClassifier().fit(X, ["early", "late"]).tree_
    database.load(pd.DataFrame({"day": ["2025-03-02", "2025-03-03"]}), {"day": "DATE"})
    check(database, tree, ["early", "late"])
    if database.dialect in {"postgresql", "duckdb"}:
        database.run("SET TimeZone = 'Asia/Shanghai'")
        database.load(pd.DataFrame({"day": ["2025-03-02 08:00", "2025-03-02 08:01"]}), {"day": "TIMESTAMPTZ"})
    else:
        database.load(pd.DataFrame({"day": ["2025-03-02T00:00:00", "2025-03-02T00:00:01"]}))
    check(database, tree, ["early", "late"], standard_refused_by=["sqlite"])


def test_numeric_answers_of_any_size_come_back_exactly(database):
    X, y = pd.DataFrame({"x": range(4)}), [0.1 + 0.2, 123456789012345.6, -1.234567e-4, 3.0]
    model = TreeRegressor().fit(X, y)
    database.load(X)
    check(database, model.tree_, model.predict(X))


def test_a_deep_tree_and_a_single_leaf(database):
    model, X = chain(150)
    database.load(X)
    check(database, model.tree_, model.predict(X))
    check(database, TreeClassifier().fit(X, ["yes"] * len(X)).tree_, ["yes"] * len(X))


@pytest.mark.parametrize(("dialect", "grammar"), [("sqlserver", "tsql"), ("mysql", "mysql")])
@pytest.mark.parametrize("seed", range(4))
def test_the_forms_that_no_server_here_runs_parse_with_their_names_intact(dialect, grammar, seed):
    tree = awkward("cart", seed)[0].tree_
    (query,) = sqlglot.parse(f"SELECT {to_sql(tree, dialect)} FROM t", read=grammar)
    asked = {tree.schema.names[split.feature] for split in tree.splits if split}
    assert {column.name for column in query.find_all(exp.Column) if column.this.quoted} == asked <= {*HOSTILE}
    assert len(query.selects[0].args["ifs"]) == tree.n_leaves + (dialect == "mysql")


def test_sql_server_is_told_to_compare_exactly():
    def first_test(words):
        tree = TreeClassifier().fit(pd.DataFrame({"a]b": words}), [True, False]).tree_
        return to_sql(tree, "sqlserver").splitlines()[2].strip()

    text = "CONCAT([a]]b], N'') COLLATE Latin1_General_100_BIN2"
    assert first_test(["a\\\n", "b"]) == f"WHEN {text} IN (N'a\\' + NCHAR(10) + N'') THEN CAST(1 AS BIT)"
    assert first_test(["ma", "ma "]) == f"WHEN ({text}) + '|' IN (N'ma|') THEN CAST(1 AS BIT)"


def test_an_unknown_dialect_is_refused_with_the_choices():
    tree = TreeClassifier().fit(read_table(b"x\n1\n2\n").frame, [0, 1]).tree_
    with pytest.raises(InputError, match=", ".join(DIALECTS)):
        to_sql(tree, "oracle")
