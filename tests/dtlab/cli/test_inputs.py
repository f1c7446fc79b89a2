"""Files as courses hand them out and students make them, through `read_table` and both commands."""

import io
import re
import zipfile
from datetime import date, datetime
from pathlib import Path

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from dtcore import read_table
from dtcore.export.saved import load_model
from dtcore.tables import choose_columns

INPUTS = Path(__file__).with_name("inputs")
N, C = "number", "category"
STUDY = {"hours": N, "travel": C, "minutes": N}
# The rows, the features and their kinds, the target and its classes.
TABLES = {
    "plain.arff": (12, STUDY, "result", ("fail", "pass")),
    "names-in-comment.arff": (48, STUDY, "result", ("fail", "pass")),
    "three-line.tab": (12, {"hours": N, "travel": C}, "result", ("fail", "pass")),
    "three-line-first.tab": (12, {"hours": N, "travel": C}, "result", ("fail", "pass")),
    "spaces.txt": (12, {"column 1": N, "column 2": N}, "column 3", (0, 1)),
    "rownames.txt": (12, {"hours": N, "travel": C}, "result", ("fail", "pass")),
    "spaces-name.data": (
        12,
        {"column 1": N, "column 2": N, "column 3": N},
        "column 4",
        ("bike line", "bus line", "walk line"),
    ),
    "two-cell-title.xlsx": (60, {"outlook": C, "wind": C}, "play", ("no", "yes")),
    "id-names.csv": (60, {"age": N}, "buy", ("no", "yes")),
    "none-class.csv": (200, {"age": N, "debt": N}, "disorder", ("Apnea", "Insomnia", "None")),
    "stop-mixed.csv": (48, {"hours": N, "travel": C}, "pay", ("<=20K", ">20K")),
    "padded.csv": (40, {"fee": N}, "ok", ("+", "-")),
    "versions.csv": (24, {"version": C}, "crashed", ("no", "yes")),
    "first-target.csv": (48, {"Hours": N, "Travel": C}, "Passed", (0, 1)),
}


@pytest.fixture
def grow(dtlab, tmp_path):
    def run(name, *options):
        grown = dtlab("tree", INPUTS / name, *options, "-o", tmp_path / "model.json")
        assert grown.status == 0, grown.err
        return tmp_path / "model.json"

    return run


def predictions(run):
    return pd.read_csv(io.BytesIO(run.raw), keep_default_na=False)["prediction"].tolist()


@pytest.mark.parametrize("name", TABLES)
def test_a_file_is_read_grown_and_answered(dtlab, grow, name):
    n_rows, features, target, classes = TABLES[name]
    chosen = choose_columns(read_table(INPUTS / name).frame)
    schema = chosen.data.schema
    assert {feature.name: feature.kind for feature in schema.features} == features
    assert (len(chosen.data), schema.target, schema.classes) == (n_rows, target, classes)
    model = grow(name, "--ccp-alpha", 0)
    assert load_model(model).tree.schema == schema
    assert predictions(dtlab("predict", model, INPUTS / name)) == load_model(model).predict(chosen.X).tolist()


@pytest.mark.parametrize("name", ["three-line.tab", "three-line-first.tab", "padded.csv"])
def test_one_question_is_enough(dtlab, name):
    assert ": 2 leaves" in dtlab("tree", INPUTS / name).out


@pytest.mark.parametrize(
    ("name", "language", "column", "cell"),
    [("gbk-values.csv", "zh_CN.GBK", "buys", "否"), ("pounds.csv", "en_GB.UTF-8", "price", "£0.50")],
)
def test_legacy_text_follows_the_systems_language(dtlab, grow, monkeypatch, name, language, column, cell):
    monkeypatch.setattr("dtlab.cli.reading._system_language", lambda: language)
    assert read_table(INPUTS / name, language=language).cells[column][0] == cell
    model = grow(name)
    assert column in (*load_model(model).tree.schema.names, load_model(model).tree.schema.target)
    assert pd.read_csv(io.BytesIO(dtlab("predict", model, INPUTS / name).raw))[column][0] == cell


def test_asking_for_chinese_reads_chinese(dtlab):
    assert ": buys = 是" in dtlab("tree", INPUTS / "gbk-values.csv", "--lang", "zh").out


def test_an_identifier_with_a_repeat_or_a_blank_is_left_out(dtlab, tmp_path):
    (tmp_path / "blank.csv").write_text((INPUTS / "id-clean.csv").read_text().replace("\n1007,", "\n,"))
    for path in (INPUTS / "id-clean.csv", INPUTS / "id-repeated.csv", tmp_path / "blank.csv"):
        run = dtlab("tree", path)
        assert "“customer_id” was left out" in run.err
        assert float(re.search(r"Held-out rows.* ([0-9.]+)%", run.out)[1]) < 70


@pytest.mark.parametrize(
    ("name", "remark"), [("stop-mixed.csv", "20K.” was read as"), ("versions.csv", "codes such as “1.10”")]
)
def test_what_was_assumed_is_said(dtlab, name, remark):
    assert remark in dtlab("tree", INPUTS / name).err


def test_a_guessed_target_is_the_first_thing_said(dtlab):
    first = dtlab("tree", INPUTS / "first-target.csv").err.splitlines()[0]
    assert first == "The target was guessed: “Passed”. To predict another column, name it with --target."
    named = dtlab("tree", INPUTS / "first-target.csv", "--target", "travel", "--drop", "HOURS")
    assert "tree for “Travel”" in named.out
    assert "guessed" not in named.err + dtlab("tree", INPUTS / "three-line-first.tab").err


def test_a_target_too_small_to_square_is_refused(dtlab):
    run = dtlab("tree", INPUTS / "vanishing-target.csv")
    assert (run.status, run.raw) == (1, b"")
    assert re.search(r"e-(150|200)", run.err)


def test_labels_with_a_full_stop_are_the_trees(dtlab, grow):
    assert "accuracy 100.0%" in dtlab("predict", grow("stop-train.csv"), INPUTS / "stop-test.csv").err


def test_other_labels_are_named_and_not_scored(dtlab, grow, tmp_path):
    (tmp_path / "t.csv").write_text((INPUTS / "other-labels.csv").read_text().replace("result", "pay"))
    run = dtlab("predict", grow("stop-train.csv"), tmp_path / "t.csv")
    assert "“yes”, “no” here, but the tree answers “<=20K”, “>20K”" in run.err
    assert (run.status, "%" in run.err) == (0, False)


@pytest.mark.parametrize(
    ("name", "options", "answers"),
    [
        ("dates", (), ["yes", "yes", "no"]),
        ("percent", ("--percent", "yes"), ["no", "no", "yes"]),
        ("percent", ("--percent", "no"), ["yes", "yes", "yes"]),
        ("headless", (), ["mammal", "bird", "bird"]),
    ],
)
def test_a_second_file_is_answered(dtlab, grow, name, options, answers):
    run = dtlab("predict", grow(f"{name}-train.csv"), INPUTS / f"{name}-test.csv", *options)
    assert predictions(run) == answers


def test_bare_numbers_for_percentages_are_questioned(dtlab, grow):
    run = dtlab("predict", grow("percent-train.csv"), INPUTS / "percent-test.csv")
    assert (run.status, run.raw) == (1, b"")
    assert "Does it mean 5%? Answer with --percent yes or --percent no." in run.err


def test_only_the_columns_asked_about_are_required(dtlab, grow, tmp_path):
    (tmp_path / "t.csv").write_text("hours\n3\n7\n")
    run = dtlab("predict", grow("stop-train.csv"), tmp_path / "t.csv")
    assert (predictions(run), run.err) == (["<=20K", ">20K"], "")


def test_uci_training_and_test_files(dtlab, tmp_path):
    rows = [
        f"{20 + n}, {('Private', '?', 'State-gov')[n % 3]}, {'>50K' if n > 9 else '<=50K'}" for n in range(20)
    ]
    (tmp_path / "t.data").write_text("\n".join(rows) + "\n\n")
    (tmp_path / "t.test").write_text("|1x3 Cross validator\n" + ".\n".join(rows[5:15]) + ".\n\n")
    dtlab("tree", tmp_path / "t.data", "-o", tmp_path / "model.json")
    assert "(10): accuracy 100.0%" in dtlab("predict", tmp_path / "model.json", tmp_path / "t.test").err


def test_a_workbook_of_predictions_holds_numbers_and_dates(dtlab, grow, tmp_path):
    (tmp_path / "t.csv").write_text(
        "order_date;amount;ref;off;card;seen;born\n"
        "01.11.2024;1.234,5;007;5%;4000123412341234;2024-01-01 09:30;1850-01-01\n"
        "12.01.2024;n/a;=1+1;12,5%;4000123412341236;;1950-01-01\n"
    )
    dtlab("predict", grow("dates-train.csv"), tmp_path / "t.csv", "-o", tmp_path / "out.xlsx")
    book = CalamineWorkbook.from_path(tmp_path / "out.xlsx")
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert rows[1:] == [
        [
            date(2024, 11, 1),
            1234.5,
            "007",
            0.05,
            "4000123412341234",
            datetime(2024, 1, 1, 9, 30),
            "1850-01-01",
            "yes",
        ],
        [date(2024, 1, 12), "n/a", "=1+1", 0.125, "4000123412341236", "", date(1950, 1, 1), "no"],
    ]
    with zipfile.ZipFile(tmp_path / "out.xlsx") as archive:
        assert b"0.0#%" in archive.read("xl/styles.xml")
