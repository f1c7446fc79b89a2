"""Cells become the right numbers, dates and categories, and whatever was assumed is said."""

import numpy as np
import pandas as pd
import pytest

from dtcore.data.dataset import Dataset
from dtcore.notes import InputError
from dtcore.tables import read_table


def read_column(cells, name="x", separator=",", **options):
    text = pd.DataFrame({name: cells, "y": "a"}).to_csv(index=False, sep=separator)
    table = read_table(text, **options)
    return [None if pd.isna(cell) else cell for cell in table.frame[name]], notes_of(table)


def notes_of(table):
    return {note.code: note.params for note in table.notes}


@pytest.mark.parametrize("word", ["NA", "N/A", "n/a", "?", "-", "null", "NaN", "#DIV/0!", ""])
def test_missing_words_among_numbers(word):
    values, notes = read_column(["1", word, "2.5"])
    assert values == [1, None, 2.5]
    assert "stray_value" not in notes


def test_na_is_a_category_unless_the_file_uses_it_for_missing_numbers():
    assert read_table("x,region\n1,NA\n2,None\n3,EU\n").frame["region"].tolist() == ["NA", "None", "EU"]
    frame = read_table("x,sex\nNA,NA\n2,male\n3,female\n").frame
    assert frame["sex"].isna().tolist() == [True, False, False]


@pytest.mark.parametrize("labels", [["None", "Apnea"], ["NA", "EU"], ["-", "+"]])
def test_a_word_that_is_missing_among_numbers_stays_where_it_is_an_answer(labels):
    frame = read_table("x,y\n{0},{1}\n2,{0}\n3,{1}\n".format(*labels)).frame
    assert frame["x"].isna().tolist() == [True, False, False]
    assert frame["y"].tolist() == [labels[1], *labels]


@pytest.mark.parametrize("row", [0, 2, 5])
@pytest.mark.parametrize("word", ["twelve", "1O", "inf", "1e999", "5 apples", "1.2.3"])
def test_a_stray_word_is_reported_with_its_row(word, row):
    cells = ["1.5", "2", "3", "4", "5", "6"]
    cells[row] = word
    values, notes = read_column(cells)
    assert [value is None for value in values] == [place == row for place in range(6)]
    assert notes["stray_value"] == {"column": "x", "row": row + 2, "value": word, "count": 1}


def test_a_frequent_word_does_not_make_measurements_categories():
    values, notes = read_column([f"{n}.5" for n in range(30)] + ["unknown"] * 10)
    assert values[0] == 0.5
    assert notes["stray_value"]["count"] == 10


def test_a_scale_with_an_open_end_is_categories_and_says_so():
    values, notes = read_column(["0", "1", "2"] * 20 + ["3+"] * 4)
    assert set(values) == {"0", "1", "2", "3+"}
    assert notes["mixed_column"]["row"] == 62


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "012", "345"],
        ["1st", "2nd", "3rd"],
        ["2D", "3D", "2D"],
        ["10-19", "20-29", "30-39"],
        ["AA", "Aa", "aa"],
        ["A", "a", "B"],
        ["+", "-", "+"],
        ["1.2.10", "1.3.11", "2.0.12"],
        ["900719925474099301", "900719925474099302", "900719925474099303"],
    ],
)
def test_codes_and_names_stay_as_typed(cells):
    assert read_column(cells)[0] == cells


def test_another_currency_is_not_mixed_in():
    values, notes = read_column(["$1", "$2", "€3", "$4"])
    assert values == [1, 2, None, 4]
    assert notes["stray_value"]["value"] == "€3"


def test_percentages_are_exact_fractions():
    values, notes = read_column(["1.1%", "50%", "7"])
    assert values == [0.011, 0.5, 0.07]
    assert read_column(["1.1%", "50%", "0.7"])[0] == [0.011, 0.5, 0.7]
    assert read_column(["1.1%", "50%", "7"], percent=False)[0] == [0.011, 0.5, 7]
    assert notes["bare_among_percent"]["row"] == 4


def test_every_digit_is_kept():
    values = np.random.default_rng(0).normal(size=500) * 10.0 ** np.arange(-250, 250)
    assert read_column([repr(value) for value in values.tolist()])[0] == values.tolist()


def test_an_ambiguous_decimal_mark_is_announced_and_can_be_chosen():
    values, notes = read_column(["1,234", "5,678"])
    assert (values, notes["ambiguous_decimal"]["number"]) == ([1234, 5678], 1234)
    assert read_column(["1,234", "5,678"], decimal=",") == ([1.234, 5.678], {})
    assert read_column(["1,234", "5,678"], separator=";")[0] == [1.234, 5.678]
    assert "ambiguous_decimal" in read_column(["12.000", "5"], separator=";")[1]


def test_one_slip_or_a_list_does_not_turn_decimals_into_thousands():
    values, notes = read_column(["1.234", "2.345", "3.456", "4,5"])
    assert (values, list(notes)) == ([1.234, 2.345, 3.456, 4.5], ["ambiguous_decimal"])
    assert read_table('x,picks\n1.234,"1,2"\n2.345,"2,3"\n').frame["x"].tolist() == [1.234, 2.345]


def test_spaces_inside_a_category_do_not_split_it():
    assert set(read_column(["New York", "New  York", "New\u00a0York", "New York"])[0]) == {"New York"}


def test_other_columns_settle_the_decimal_mark_and_the_date_order():
    table = read_table("a;b;c;d\n1.234;0,5;03/04/2025;01/31/2025\n5.678;1,5;05/06/2025;02/01/2025\n")
    assert table.frame.iloc[0].tolist() == [1234, 0.5, pd.Timestamp("2025-03-04"), pd.Timestamp("2025-01-31")]
    assert table.notes == ()


def test_an_ambiguous_date_order_is_announced_and_can_be_chosen():
    cells = ["03/04/2025", "05/06/2025"]
    values, notes = read_column(cells)
    assert (values[0], notes["ambiguous_dates"]["date"]) == (pd.Timestamp("2025-03-04"), "2025-03-04")
    assert read_column(cells, day_first=True) == (
        [pd.Timestamp("2025-04-03"), pd.Timestamp("2025-06-05")],
        {},
    )


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2024-01-31 14:05:09.25", "2024-01-31 14:05:09.25"),
        ("1/31/2024 2:05 PM", "2024-01-31 14:05"),
        ("2024-01-31T01:00:00+02:00", "2024-01-30 23:00"),
        ("Sept 3rd, 1999", "1999-09-03"),
        ("2024-02", "2024-02-01"),
        ("1500-06-01", "1500-06-01"),
        ("9999-12-31", "9999-12-31"),
    ],
)
def test_moments(cell, moment):
    assert read_column([cell, cell])[0] == [pd.Timestamp(moment)] * 2


def test_an_impossible_date_is_reported():
    values, notes = read_column(["2023-01-30", "2023-02-30", "2023-03-30"])
    assert (values[1], notes["stray_value"]["row"]) == (None, 3)


@pytest.mark.parametrize("cell", ["45322", "20240131"])
def test_numbers_are_dates_only_by_name_or_by_choice(cell):
    day = [pd.Timestamp("2024-01-31")] * 2
    assert read_column([cell] * 2)[0] == [int(cell)] * 2
    assert read_column([cell] * 2, name="order date")[0] == day
    assert read_column([cell] * 2, kinds={"x": "date"})[0] == day


def test_case_can_be_kept():
    assert read_column(["Y", "y", "n", "y"])[0] == ["y", "y", "n", "y"]
    assert read_column(["Yes", "yes"], keep_case=True)[0] == ["Yes", "yes"]


def test_a_chosen_kind_wins():
    assert read_column(["1", "2"], kinds={"x": "category"})[0] == ["1", "2"]
    assert read_column(["007", "012"], kinds={"x": "number"})[0] == [7, 12]
    with pytest.raises(InputError, match="“x” must hold dates, but row 2 has “red”"):
        read_column(["red", "blue"], kinds={"x": "date"})


@pytest.fixture
def schema():
    frame = read_table(
        "agent,rooms,size,sold\n007,1,1.5,yes\n012,2,2.5,no\nNA,many,3.5,no\n", kinds={"rooms": "category"}
    ).frame
    return Dataset.from_frame(frame.iloc[:, :-1], frame["sold"]).schema


def test_a_second_file_gets_the_models_names_kinds_and_categories(schema):
    table = read_table(
        "note,SIZE,rooms,agent,Sold\nhi,NA,1,007,YES\nho,2,2.0,12,no\nhu,3,9,NA,no\n", like=schema
    )
    assert table.frame["agent"].tolist() == ["007", "012", "NA"]
    assert table.frame["rooms"].tolist() == ["1", "2", "9"]
    assert table.frame["sold"].tolist() == ["yes", "no", "no"]
    assert table.cells["agent"].tolist() == ["007", "12", "NA"]


def test_a_second_file_may_have_one_row_and_blank_columns(schema):
    frame = read_table("agent,rooms,size\n007,,\n", like=schema).frame
    assert frame.isna().iloc[0].tolist() == [False, True, True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("agent,rooms\n007,1\n", "“size” is not in the table"),
        (
            "agent,rooms,size\n007,1,big\n007,1,small\n007,1,2\n",
            "“size” must hold numbers, but row 2 has “big”",
        ),
    ],
)
def test_a_second_file_that_does_not_fit_names_the_column(schema, text, message):
    with pytest.raises(InputError, match=message):
        read_table(text, like=schema)


@pytest.mark.parametrize(
    "cells",
    [
        ["1.1", "1.10", "1.2"],
        ["1", "2", "1,2"],
        ["1,2", "2,3", "1,2,3"],
        ["1E2", "2E1", "100"],
        ["1E2", "3E4", "5A1"],
        [f"0{2100 + 7 * n}" for n in range(20)],
        [f"{n:03}" for n in range(20)],
    ],
)
def test_codes_that_look_like_numbers_stay_apart_with_a_note(cells):
    values, notes = read_column(cells)
    assert (values, len(notes)) == (cells, 1)


@pytest.mark.parametrize(
    "cells",
    [
        ["1.5", "1.50", "2.25"],
        ["2", "2.0", "2.5"],
        ["1", "1,5", "2", "2,5"],
        ["1,3", "2,0", "1,7"],
        ["1e2", "1E+03", "5"],
        ["1E5", "20", "3000"],
        [f"{n * n:05}" for n in range(20)],
    ],
)
def test_numbers_that_look_like_codes_stay_numbers(cells):
    assert read_column(cells)[0] == [float(cell.replace(",", ".")) for cell in cells]


def test_another_column_does_not_put_the_month_first_between_dots():
    frame = read_table("a,b\n1/31/2025,01.02.2025\n2/1/2025,03.04.2025\n").frame
    assert frame["b"][0] == pd.Timestamp("2025-02-01")
