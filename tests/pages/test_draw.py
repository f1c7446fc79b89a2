import pandas as pd
import pytest

from dtcore.data.schema import Schema
from dtcore.data.sketch import Sketch, first_sketch
from dtcore.notes import InputError
from dtlab.lessons.draw.easel import Easel
from dtlab.lessons.draw.sheet import MAX_ROWS, Sheet, read_sheet
from dtlab.shell.pages import all_pages
from tests.harness import checked, go_to, open_page, press, text_of


def cells(**columns):
    return pd.DataFrame(columns, dtype="string")


def test_a_stroke_sent_twice_counts_once_even_after_undo():
    first, second = ({"number": n, "pen": 0, "places": [[n, n]]} for n in (1, 2))
    easel = Easel(Sketch())
    easel.receive([first])
    easel.undo()
    easel.receive([first, second])
    assert easel.sketch.points == ((2, 2, 0),)


def test_opening_the_page_leaves_the_lessons_data_alone_and_clearing_can_be_undone():
    app = open_page("/draw?data=iris")
    assert app.query_params["data"] == "iris"
    assert len(press(app, "clear").session_state["dt-easel"].sketch) == 0
    assert press(app, "undo").session_state["dt-easel"].sketch == first_sketch()


@pytest.mark.parametrize("address", [page.address for page in all_pages()])
def test_a_drawing_that_skips_a_class_serves_every_page(address):
    app = open_page("/draw")
    app.session_state["dt-easel"].change(first_sketch().with_points([(1, 1), (1.5, 2), (2, 1.2)], 3))
    go_to(press(checked(app.run()), "use"), address)
    assert app.query_params["data"] == "drawing"
    assert not app.error


def test_typed_cells_become_numbers_categories_and_blanks():
    chosen = read_sheet(cells(size=["1", "2.5", None, "4"], id=list("abcd"), ok=["y", "n", "y", None]))
    assert [feature.kind for feature in chosen.data.schema.features] == ["number", "category"]
    assert (chosen.target, len(chosen.data)) == ("ok", 3)


@pytest.mark.parametrize("answers", [[], [None, " "], ["y"] * (MAX_ROWS + 1)])
def test_a_table_without_answers_or_with_too_many_rows_is_refused(answers):
    with pytest.raises(InputError):
        read_sheet(cells(x=["1"] * len(answers), y=answers))


@pytest.mark.parametrize(
    ("names", "first_row"), [("b, a", ["2", "1"]), ("c，b", ["1", "2"]), ("a, new, b", ["1", "", "2"])]
)
def test_cells_follow_their_columns_when_the_names_change(names, first_row):
    sheet = Sheet(*[cells(a=["1"], b=["2"])] * 2, Schema(()))
    sheet.name_columns(names)
    assert sheet.cells.iloc[0].fillna("").tolist() == first_row


def test_bad_column_names_lose_nothing():
    app = open_page("/draw?tab=table")
    checked(app.text_input[0].set_value("a, a").run())
    assert "different names" in text_of(app)
    assert app.session_state["dt-sheet"].cells.shape == (10, 5)


def test_dropping_a_column_can_be_undone():
    app = open_page("/draw?tab=table")
    whole = app.session_state["dt-sheet"].cells
    checked(app.text_input[0].set_value("age, buys").run())
    assert app.session_state["dt-own-data"]["drawing"].data.schema.names == ["age"]
    press(app, "undo-cells")
    assert app.session_state["dt-sheet"].cells.equals(whole)
    assert app.session_state["dt-own-data"]["drawing"].data.schema.names == list(whole.columns[:-1])
    assert app.button(key="undo-cells").disabled


def test_the_first_table_has_the_same_codes_in_chinese():
    english, chinese = (
        press(open_page(f"/draw?tab=table&lang={language}"), "use")
        .session_state["dt-own-data"]["drawing"]
        .data
        for language in ("en", "zh")
    )
    assert english.schema != chinese.schema
    assert (english.X == chinese.X).all()
