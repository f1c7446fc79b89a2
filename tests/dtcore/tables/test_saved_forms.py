"""A file as people save it gives the same table as the clean one."""

import datetime
import io
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from pandas.testing import assert_frame_equal

from dtcore.tables import choose_columns, read_table

HEADER = ["city", "joined", "fee", "visits", "renewed"]
ROWS = [
    ["Zürich", "2024-01-15", "1234.5", "3", "yes"],
    ["Genève", "2024-03-02", "20.25", "12", "no"],
    ["Zürich", "2023-12-31", "-3.5", "7", "yes"],
    ["Besançon", "2024-02-29", "0.1", "1", "no"],
    ["Genève", "2024-05-06", "1000000.75", "4", "yes"],
]
EXPECTED = pd.DataFrame(ROWS, columns=HEADER).astype(
    {"joined": "datetime64[us]", "fee": float, "visits": int}
)


def lines(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def with_column(name, cells, separator=","):
    table = pd.DataFrame(ROWS, columns=HEADER).assign(**{name: cells})
    return table.to_csv(index=False, sep=separator)


def with_dates(spelling):
    return with_column("joined", EXPECTED["joined"].dt.strftime(spelling))


HEAD, BODY = lines([HEADER]), lines(ROWS)
CLEAN = HEAD + BODY
FORMS = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Members\n" + CLEAN,
    "padded title and gap": "Members,,,,\n,,,,\n" + CLEAN,
    "title with commas over semicolons": "Members, all, 2024\n" + CLEAN.replace(",", ";").replace(".", ","),
    "comments": "# made on Monday, by us, at noon, in May, for you\n# second line\n" + CLEAN,
    "export details": "Exported,2024-06-01\nRows,5\n\n" + CLEAN,
    "group names": "who,,how much,,\n" + CLEAN,
    "repeated group names": "who,who,how much,how much,result\n" + CLEAN,
    "units": HEAD + ",,EUR,per year,\n" + BODY,
    "units in brackets": HEAD + "[-],[date],[EUR],[n],[-]\n" + BODY,
    "total": CLEAN + "Total,,1001252.1,27,\n",
    "unlabelled total": CLEAN + ",,1001252.1,27,\n",
    "total, mean and source": CLEAN + "Total,,1001252.1,27,\nAverage,,200250.42,5.4,\n\nSource: our books\n",
    "joined files": HEAD + lines(ROWS[:2]) + HEAD + lines(ROWS[2:]),
    "comment among the rows": HEAD + lines(ROWS[:2]) + "# spring\n" + lines(ROWS[2:]),
    "empty rows": "\n" + HEAD + "\n" + BODY.replace("\n", "\n,,,,\n") + "   \n",
    "empty columns": lines([["", row[0], "", *row[1:], "", ""] for row in [HEADER, *ROWS]]),
    "thousands of empty columns": CLEAN.replace("\n", "," * 2000 + "\n"),
    "stray spaces": CLEAN.replace(",", " ,\u00a0"),
    "quotes after spaces": lines([[f'"{cell}"' for cell in row] for row in [HEADER, *ROWS]], ", "),
    "decomposed accents": CLEAN.replace("ü", "u\u0308", 1),
    "markdown table": "".join(f"| {' | '.join(row)} |\n" for row in [HEADER, ["---"] * 5, *ROWS]),
    "mixed case": with_column("renewed", ["yes", "no", "YES", "No", "yes"]),
    "thousands commas": with_column("fee", ["1,234.5", "20.25", "-3.5", "0.1", "1,000,000.75"]),
    "thousands points": with_column("fee", ["1.234,5", "20,25", "-3,5", "0,1", "1.000.000,75"], ";"),
    "thousands spaces": with_column("fee", ["1\u202f234,5", "20,25", "−3,5", "0,1", "1 000 000,75"], ";"),
    "indian groups": with_column("fee", ["1,234.5", "20.25", "-3.5", ".1", "10,00,000.75"]),
    "dollars": with_column("fee", ["$1,234.50", "$20.25", "($3.50)", "$0.10", "$1,000,000.75"]),
    "euros": with_column("fee", ["1.234,50 €", "20,25 €", "-3,50 €", "0,10 €", "1.000.000,75 €"], ";"),
    "percent": with_column("fee", ["123450%", "2025%", "-350 %", "10%", "100000075%"]),
    "units in cells": with_column("visits", ["3 days", "12 days", "7 days", "1 days", "４ days"]),
    **{
        f"dates like {spelling}": with_dates(spelling)
        for spelling in (
            *(
                "%d/%m/%Y",
                "%m/%d/%Y",
                "%m/%d/%y",
                "%d.%m.%Y",
                "%Y/%m/%d",
                "%d %b %Y",
                "%d-%b-%y",
                "%B %d, %Y",
            ),
            *("%Y年%m月%d日", "%Y-%m-%dT00:00:00Z", "%m/%d/%Y 12:00 AM", "%A, %d %B %Y"),
        )
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_saved_form_reads_as_the_clean_file(form):
    assert_frame_equal(read_table(FORMS[form].encode()).frame, EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_encodings(encoding):
    assert_frame_equal(read_table(CLEAN.encode(encoding)).frame, EXPECTED)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gbk", "性别,年龄,是否购买\n男,21,否\n女,25,否\n男,44,是\n女,52,是\n"),
        ("cp1252", "Stadt,Größe,Kauf\nMünchen,21,nein\nKöln,25,nein\nMünchen,44,ja\n"),
        ("cp1251", "город,возраст,покупка\nМосква,21,нет\nКазань,25,нет\nМосква,44,да\n"),
    ],
)
def test_legacy_encodings_are_read_and_announced(encoding, text):
    table = read_table(text.encode(encoding))
    assert_frame_equal(table.frame, read_table(text).frame)
    assert [note.code for note in table.notes] == ["encoding_guessed"]


def test_a_guess_that_may_be_wrong_is_announced_and_can_be_corrected():
    raw = CLEAN.encode("cp1252")
    assert [note.code for note in read_table(raw).notes] == ["encoding_guessed"]
    assert_frame_equal(read_table(raw, encoding="cp1252").frame, EXPECTED)


def test_a_path_bytes_and_pasted_text_agree(tmp_path):
    path = tmp_path / "members.csv"
    path.write_text(CLEAN, encoding="utf-8")
    for source in (path, str(path), CLEAN.replace(",", "\t")):
        assert_frame_equal(read_table(source).frame, EXPECTED)
    assert read_table(path).notes == ()


@pytest.mark.parametrize("above", ["", "Members\n\n", "# a comment\n"])
def test_no_header(above):
    table = read_table(above + BODY)
    assert_frame_equal(table.frame, EXPECTED.set_axis([f"column {n}" for n in range(1, 6)], axis="columns"))
    assert "no_header" in [note.code for note in table.notes]


@pytest.mark.parametrize("name", [",", "Unnamed: 0,", "index,", ""])
def test_a_saved_index_is_no_feature(name):
    text = name + HEAD + lines([[str(index), *row] for index, row in enumerate(ROWS)])
    assert_frame_equal(choose_columns(read_table(text).frame).X, EXPECTED[HEADER[:-1]])


def workbook(sheets, corner=(0, 0)):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, row in enumerate(rows):
                sheet.write_row(corner[0] + place, corner[1], row)
    return file.getvalue()


TYPED_ROWS = [HEADER, *EXPECTED.to_numpy().tolist()]


@pytest.mark.parametrize("corner", [(0, 0), (3, 2)])
def test_xlsx(corner):
    table = read_table(workbook({"Members": TYPED_ROWS}, corner))
    assert_frame_equal(table.frame, EXPECTED)
    assert table.options.header_row == corner[0] + 1


def test_the_first_sheet_with_a_table_is_read_and_another_can_be_picked():
    raw = workbook(
        {"Empty": [], "Cover": [["Our club"]], "Members": TYPED_ROWS, "More": [["a", "b"], [1, True]]}
    )
    table = read_table(raw)
    assert (table.options.sheet, table.sheets) == ("Members", ("Empty", "Cover", "Members", "More"))
    assert read_table(raw, sheet="More").frame.to_dict("list") == {"a": [1], "b": ["TRUE"]}


def test_a_workbooks_own_numbers_are_never_taken_for_thousands():
    table = read_table(workbook({"S": [["typed", "real"], ["1,5", 1.234], ["2,25", 5.678]]}))
    assert table.frame.to_dict("list") == {"typed": [1.5, 2.25], "real": [1.234, 5.678]}


def test_xls():
    frame = read_table(Path(__file__).parent / "fixtures" / "members.xls").frame
    assert frame.iloc[1].tolist() == ["北京", datetime.datetime(2024, 3, 2), 0.1, "no"]


def test_ods():
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        if isinstance(value, pd.Timestamp):
            return f'<table:table-cell office:value-type="date" office:date-value="{value.date()}"/>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in TYPED_ROWS)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<office:body><table:table table:name="S">{rows}</table:table></office:body>'
        )
    assert_frame_equal(read_table(file.getvalue()).frame, EXPECTED)


def random_table(rng):
    n_rows = int(rng.integers(4, 60))
    makers = [
        lambda: rng.normal(size=n_rows) * 10.0 ** rng.integers(-9, 9),
        lambda: rng.integers(-5, 3000, n_rows),
        lambda: np.where(np.arange(n_rows) % 3 == rng.integers(3), np.nan, rng.integers(0, 9, n_rows) + 0.25),
        lambda: rng.choice(
            ["red", "dark, green", 'say "blue"', "a;b", "it's", "two\nlines", "end\\"], n_rows
        ),
        lambda: rng.choice(["yes", "no"], n_rows),
        lambda: np.datetime64("2020-01-01", "us") + rng.integers(0, 999, n_rows) * np.timedelta64(1, "D"),
    ]
    kinds = rng.integers(len(makers), size=rng.integers(2, 7))
    return pd.DataFrame({f"name {place}": makers[kind]() for place, kind in enumerate(kinds)})


@pytest.mark.parametrize("seed", range(60))
def test_random_tables_survive_being_saved(seed):
    rng = np.random.default_rng(seed)
    frame = random_table(rng).dropna(how="all").reset_index(drop=True)
    separator, decimal = [(",", "."), (";", ","), ("\t", "."), (";", ".")][seed % 4]
    text = rng.choice(["", "Survey\n\n", "# by us\n"]) + frame.to_csv(
        index=False, sep=separator, decimal=decimal
    )
    assert_frame_equal(read_table(text.encode()).frame, frame, check_exact=True)
