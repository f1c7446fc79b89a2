"""Files as spreadsheets, banks and survey tools write them."""

import subprocess
import sys
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from dtcore.notes import InputError
from dtcore.tables import choose_columns, read_table, workbook

FIXTURES = Path(__file__).with_name("fixtures")


def read_column(cells, name="x", separator=","):
    table = read_table(pd.DataFrame({name: cells, "y": "a"}).to_csv(index=False, sep=separator))
    return table.frame[name].tolist(), {note.code for note in table.notes}


@pytest.mark.parametrize("name", ["libreoffice.ods", "libreoffice.xls"])
def test_workbooks_saved_by_libreoffice(name):
    frame, steps = read_table(FIXTURES / name).frame, np.arange(8)
    assert frame["day"].tolist() == list(pd.date_range("2024-01-01", periods=8))
    assert frame["stamp"].tolist() == list(pd.date_range("2024-01-01 00:30:15", periods=8, freq="h"))
    for column, values in {"clock": 6 + 1.25 * steps, "dur": 5.5 * steps, "money": -1000.125 * steps}.items():
        assert frame[column].tolist() == values.tolist()
    assert frame["calc"].isna().tolist() == [True] + [False] * 7
    assert frame["note"].tolist() == ["a  b", "x\ny"] * 4
    assert frame["y"].tolist() == ["是"] * 4 + ["否"] * 4


@pytest.mark.parametrize("name", ["far-cell.ods", "far-cell.xls"])
def test_one_far_cell_is_refused(name):
    with pytest.raises(InputError, match="stray cells"):
        read_table(FIXTURES / name)


def test_a_reader_is_ended_where_the_system_enforces_no_cap():
    with subprocess.Popen([sys.executable, "-c", "x = b'x' * 2**27; input()"], stdin=subprocess.PIPE) as hog:
        workbook._watch(hog, memory=2**26)
        assert hog.returncode not in (None, 0, 1)


@pytest.mark.parametrize(
    ("cells", "hours"),
    [
        ("0:15,6:00,9:30,13:45,23:00,29:30", [0.25, 6, 9.5, 13.75, 23, 29.5]),
        ("0:15,6:00,9:30,13:45:00,22:00:00,23:00", [0.25, 6, 9.5, 13.75, 22, 23]),
        ("12:15 AM,6:00 am,11:30 AM,12:45 PM,1:00 p.m.,11:30 PM", [0.25, 6, 11.5, 12.75, 13, 23.5]),
        ("0:00:36,-1:30:00,2:00:00,3:00:00,1 days 03:00:00,100:00:00", [0.01, -1.5, 2, 3, 27, 100]),
    ],
)
def test_times_and_durations_are_hours(cells, hours):
    assert read_column(cells.split(",")) == (hours, {"hours"})


@pytest.mark.parametrize(
    "cells", ["9:00,14:00,9:00", "58:10,59:30,1:02:03,1:03:00,1:04:00,1:05:00,1:06:00,1:07:00"]
)
def test_slots_and_times_in_two_units_stay_text(cells):
    assert read_column(cells.split(","))[0] == cells.split(",")


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2. März 2024", "2024-03-02"),
        ("04-déc.-24", "2024-12-04"),
        ("14 juillet 2024", "2024-07-14"),
        ("03/2010", "2010-03-01"),
        ("31.01.2024 9:30 Uhr", "2024-01-31 09:30"),
        ("2024/1/1 下午1:30:00", "2024-01-01 13:30"),
        ("2024/01/01 1:30:12 PM GMT+1", "2024-01-01 12:30:12"),
        ("2024/01/01 1:30:12 PM EST", "2024-01-01 13:30:12"),
        ("01JAN2024:10:30:00", "2024-01-01 10:30"),
        ("0001-01-01", "0001-01-01"),
        ("1/31/62", "1962-01-31"),
        ("1/31/40", "2040-01-31"),
    ],
)
def test_dates(cell, moment):
    assert read_column([cell] * 3)[0] == [pd.Timestamp(moment)] * 3


def test_nobody_is_born_in_the_future():
    year = date.today().year + 1
    values, notes = read_column([f"1/31/{year % 100}"] * 3, "date of birth")
    assert values[0].year == year - 100
    assert "short_years" in notes


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$ (5.00)", "$ -", "$ 7.50"], [-5, 0, 7.5]),
        (["12,- €", "3,50 €", "- €"], [12, 3.5, 0]),
        (["1 year", "2 years", "3 years"], [1, 2, 3]),
        (["990", "1.250", "12.000"], [990, 1250, 12000]),
        (["1.5万", "2万", "3万"], [1.5, 2, 3]),
    ],
)
def test_amounts(cells, values):
    assert read_column(cells, separator=";")[0] == values


def test_a_bare_number_is_not_in_thousands():
    values, notes = read_column(["800", "2 k", "3 k", "4 k"])
    assert np.isnan(values[0])
    assert "stray_value" in notes


def test_postcodes_are_categories_without_a_leading_zero_too():
    assert read_column(["94110", "10001", "94110"], "Zip Code")[0] == ["94110", "10001", "94110"]


@pytest.mark.parametrize(
    "headings",
    ['How old?,Fruit?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"', "Open-Ended Response,Apple"],
)
def test_survey_headings(headings):
    frame = read_table(f"Q1,Q2\n{headings}\n20,Apple\n30,Pear\n40,Apple\n50,Pear\n").frame
    assert frame["Q1"].tolist() == [20, 30, 40, 50]


def test_subtotals_are_left_out_only_if_they_add_up():
    text = "region,sales\nN,1\nN,2\nN Total,{}\nS,4\nS,5\nS Total,{}\nW,6\nW,8\n"
    assert read_table(text.format(3, 9)).frame["sales"].tolist() == [1, 2, 4, 5, 6, 8]
    assert len(read_table(text.format(7, 7)).frame) == 8


def test_a_last_column_of_too_many_classes_is_not_passed_over_in_silence():
    rows = np.arange(505)
    chosen = choose_columns(pd.DataFrame({"g": rows % 2, "x": rows / 2, "y": (rows // 5).astype(str)}))
    assert chosen.notes[0].params == {"column": "y", "limit": 100, "target": "x"}


def test_a_second_file_may_spell_flags_and_slots_as_another_program_does():
    schema = choose_columns(read_table("paid,slot,y\nTRUE,9:00,a\nFALSE,14:00,b\n").frame).data.schema
    frame = read_table("paid,slot\n0,09:00:00\n1,14:00:00\n", like=schema).frame
    assert frame.to_numpy().tolist() == [["FALSE", "9:00"], ["TRUE", "14:00"]]
