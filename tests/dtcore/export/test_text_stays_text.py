import csv
import io
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from dtcore import InputError, TreeClassifier, TreeRegressor
from dtcore.export.spreadsheet import to_csv, to_xlsx
from dtcore.export.text import to_text
from tests.awkward import HOSTILE, LEARNERS, awkward_model, chain


def csv_rows(frame):
    return list(csv.reader(io.StringIO(to_csv(frame).decode("utf-8-sig"), newline="")))


def svg_texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text") if element.text]


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3+cmd|' /C x'!A0", "@SUM(A1)", "\t=1", " =1", "-e5"])
def test_a_formula_is_defused_in_cells_and_headers(cell):
    assert csv_rows(pd.DataFrame({cell: [cell]})) == [[f"'{cell}"]] * 2


@pytest.mark.parametrize(
    "cell", ["-1.5", "-1,5", "+44 20 7946", "-", "+", "-1e-9", "-5%", 'a"b\\', "a\nb", "a\rb"]
)
def test_other_cells_are_untouched(cell):
    assert csv_rows(pd.DataFrame({"x": [cell]})) == [["x"], [cell]]


def test_numbers_keep_every_digit_and_blanks_are_empty():
    frame = pd.DataFrame({"x": [0.1 + 0.2, -3.0, np.nan], "y": ["a", None, "c"]})
    assert csv_rows(frame)[1:] == [["0.30000000000000004", "a"], ["-3", ""], ["", "c"]]


def test_a_workbook_holds_the_exact_text_and_no_formula_or_link():
    cells = [cell for cell in HOSTILE if "\r" not in cell] + ["http://example.invalid", "{=A1}"]
    raw = to_xlsx(pd.DataFrame({"=h": cells, "n": 0.5}))
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(raw)).get_sheet_by_index(0, load_merged_cells=False)
    assert sheet.to_python() == [["=h", "n"], *([cell, 0.5] for cell in cells)]
    sheet = zipfile.ZipFile(io.BytesIO(raw)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet


def test_a_cell_too_long_for_a_workbook_is_refused_not_cut():
    with pytest.raises(InputError, match="CSV"):
        to_xlsx(pd.DataFrame({"x": ["a" * 40_000]}))


@pytest.mark.parametrize("learner", LEARNERS)
def test_the_outline_has_one_printable_line_for_each_branch(learner):
    tree = awkward_model(learner, 0)[0].tree_
    lines = to_text(tree).split("\n\n")[0].splitlines()
    assert len(lines) == len(tree) - 1
    assert all(line.isprintable() for line in lines)


def test_a_fitted_model_displays_as_its_picture():
    X = pd.DataFrame({"<b>&": [1, 2, 3, 4]})
    assert TreeClassifier()._repr_svg_() is None
    texts = svg_texts(TreeClassifier().fit(X, ["<a>", "<a>", "b", "b"])._repr_svg_())
    title, _key, *rest = texts
    assert (title, rest[:2]) == ("Predicting y", ["<a>", "b"])
    assert rest[2:] == ["<b>& ≤ 2.5", "n = 4", "yes", "<a>", "100%, 2 of 2", "no", "b", "100%, 2 of 2"]
    assert "y = 3.5" in svg_texts(TreeRegressor(max_depth=1).fit(X, [1, 2, 3, 4])._repr_svg_())


@pytest.mark.parametrize("learner", LEARNERS)
def test_the_picture_of_an_awkward_tree_is_well_formed(learner):
    assert svg_texts(awkward_model(learner, 0)[0]._repr_svg_())


def test_the_picture_of_a_large_tree_counts_the_leaves_it_hides():
    assert "70 leaves…" in svg_texts(chain(100)[0]._repr_svg_())


def test_the_picture_needs_no_drawing_library():
    script = (
        "import sys, dtcore; assert dtcore.TreeClassifier().fit([[0], [1]], [0, 1])._repr_svg_();"
        "print([name for name in ('dtlab', 'graphviz', 'pygraphviz', 'plotly') if name in sys.modules])"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip()
        == b"[]"
    )
