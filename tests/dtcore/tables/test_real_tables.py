"""The reference tables and the small inputs that other tools misread."""

import json

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from dtcore.tables import choose_columns, read_table
from tests.cases import CASE_FILES


def test_reference_tables_need_no_choices(shared):
    described = json.loads((shared / "reference" / "datasets.json").read_text("utf-8"))
    for name, facts in described.items():
        path = shared / "reference" / "data" / f"{name}.csv"
        table = read_table(path)
        text = dict.fromkeys(facts["categorical"], "str")
        plain = pd.read_csv(path, dtype=text, keep_default_na=False, na_values="")
        columns = [*facts["features"], facts["target"]]
        assert_frame_equal(table.frame[columns], plain[columns], check_dtype=False, check_exact=True)
        chosen = choose_columns(table.frame)
        assert (chosen.target, chosen.task) == (facts["target"], facts["task"]), name
        assert (chosen.features, list(chosen.left_out)) == (facts["features"], facts["ignored"]), name


def test_reference_tables_lose_no_row_without_their_header(shared):
    for path in (shared / "reference" / "data").glob("*.csv"):
        _header, *rows = path.read_text("utf-8").splitlines()[:300]
        assert len(read_table("\n".join(rows)).frame) == len(rows), path.name


def test_no_case_loses_a_row_or_a_column():
    for path in CASE_FILES.values():
        header, *rows = path.read_bytes().splitlines()
        chosen = choose_columns(read_table(path).frame)
        assert chosen.X.shape == (len(rows), header.count(b",")), path.name
        assert (chosen.task == "regression") == (path.stem in {"tiny-target", "duplicate-alpha"}), path.name


@pytest.mark.parametrize(
    ("case", "column", "values"),
    [
        ("na-category", "region", ["NA", "NA", "EU", "EU"]),
        ("na-category", "extras", ["None", "Wifi", "None", "Wifi"]),
        ("gbk-upload", "年龄", [21, 25, 44, 52]),
        ("chinese-labels", "结果", ["合格"] * 3 + ["不合格"] * 3),
        ("special-characters", 'R&D "net" <k>', [1, 2, 3, 4, 5, 6]),
        ("special-characters", "band", ["<18"] * 3 + ["A&B\\"] * 3),
        ("adjacent-floats", "x", [0.3, 0.3, 0.1 + 0.2, 0.1 + 0.2]),
        ("timestamps", "unix_time", list(range(1700000001, 1700000007))),
        ("tiny-target", "y", [1e-9] * 3 + [5e-9] * 3),
        ("integer-classes", "species_code", [1, 1, 2, 2, 10, 10]),
    ],
)
def test_cells_are_read_as_typed(case, column, values):
    assert read_table(CASE_FILES[case]).frame[column].tolist() == values
