"""Small tables that other tree tools get wrong, and the reference tables, through the command."""

import csv
import io
import json

import pytest

from tests.cases import CASE_FILES

RIGHT = {
    "timestamps": ["unix_time <= 1700000003.5: a (100%, 3 of 3)", "accuracy 100.0%"],
    "tiny-target": ["x <= 3.5: y = 1e-09 (n = 3)", ": y = 5e-09 (n = 3)"],
    "value-on-threshold": ["dose <= 0.4: a"],
    "adjacent-floats": [": a (100%, 2 of 2)", ": b (100%, 2 of 2)"],
    "rounded-threshold": ["rate <= 0.00135: a (100%, 3 of 3)"],
    "tied-columns": ["hours <= 3.5: a", "“hours” ties with “pages”"],
    "negative-alpha": ["1 leaf", "no gain"],
    "duplicate-alpha": ["4 leaves", "R² 1.000"],
    "class-order": ["hours <= 3.5: passed = yes"],
    "missing-only-split": ["income is missing: b"],
    "missing-direction": ["age <= 40: a (100%, 3 of 3)", "(age > 40 or missing): b (100%, 4 of 4)"],
    "na-category": ["region = NA", "region = EU"],
    "special-characters": ['R&D "net" <k> <= 3.5: <18', ": A&B\\ (100%, 3 of 3)"],
    "chinese-labels": ["温度 <= 3.5: 合格"],
    "gbk-upload": ["年龄 <= 34.5: 是否购买 = 否"],
    "unseen-category": ["colour = red: ripe = yes"],
    "one-class": ["yes (100%, 4 of 4)", "nothing to split"],
    "singleton-class": [": c (100%, 1 of 1)"],
    "integer-classes": [
        ": species_code = 1 (100%, 2 of 2)",
        ": species_code = 2 (100%, 2 of 2)",
        ": species_code = 10 (100%, 2 of 2)",
    ],
    "same-class-leaves": ["All leaves of one split answer “a”", "from 0.2778 to 0.2222"],
}


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("name", RIGHT)
def test_a_case_gives_its_right_value(dtlab, tmp_path, name):
    outline = dtlab("tree", CASE_FILES[name]).out
    assert [line for line in RIGHT[name] if line not in outline] == []
    assert "inf" not in outline
    dtlab("tree", CASE_FILES[name], "-o", tmp_path / "model.json")
    answered = rows_of(dtlab("predict", tmp_path / "model.json", CASE_FILES[name]).out)
    wrong = sum(list(row.values())[-2] != row["prediction"] for row in answered if name != "tiny-target")
    assert wrong == {"negative-alpha": 6, "same-class-leaves": 1}.get(name, 0)


@pytest.mark.parametrize(
    ("name", "row", "answer"),
    [("value-on-threshold", "dose\n0.4", "a"), ("unseen-category", "colour\nblue", "yes")],
)
def test_a_new_row(dtlab, tmp_path, name, row, answer):
    (tmp_path / "new.csv").write_text(row)
    dtlab("tree", CASE_FILES[name], "-o", tmp_path / "model.json")
    run = dtlab("predict", tmp_path / "model.json", tmp_path / "new.csv")
    assert [each["prediction"] for each in rows_of(run.out)] == [answer]
    assert ("new to the tree: “blue”" in run.err) == (name == "unseen-category")


@pytest.mark.parametrize(
    ("alpha", "leaves"), [(0, "4 leaves"), (0.49, "4 leaves"), (0.5, "2 leaves"), (25, "1 leaf")]
)
def test_tied_links_go_in_one_step(dtlab, alpha, leaves):
    assert leaves in dtlab("tree", CASE_FILES["duplicate-alpha"], "--ccp-alpha", alpha).out


def test_whole_number_classes_keep_their_order_and_can_be_numbers(dtlab):
    words = ("tree", CASE_FILES["integer-classes"], "--format", "json")
    assert json.loads(dtlab(*words).out)["classes"] == [1, 2, 10]
    assert json.loads(dtlab(*words, "--task", "regression").out)["classes"] == []


def test_names_are_exact_in_the_rules(dtlab):
    rules = rows_of(dtlab("tree", CASE_FILES["special-characters"], "--format", "rules").out)
    assert [(rule["IF"], rule["THEN"]) for rule in rules] == [
        ('R&D "net" <k> <= 3.5', "<18"),
        ('R&D "net" <k> > 3.5', "A&B\\"),
    ]


def test_every_reference_table_gives_a_legible_tree(dtlab, shared):
    for name, about in json.loads((shared / "reference" / "datasets.json").read_text("utf-8")).items():
        run = dtlab(
            "tree",
            shared / "reference" / "data" / f"{name}.csv",
            "--target",
            about["target"],
            "--format",
            "rules",
        )
        assert 2 <= len(rows_of(run.out)) <= 20, name
        assert ("Held-out rows" in run.err) == (about["rows"] >= 30)
