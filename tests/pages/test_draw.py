import io
import json

import numpy as np
import pandas as pd
import pytest

from dtcore import TreeClassifier
from dtcore.notes import InputError
from dtlab.lessons.draw.controls import DRAWING
from dtlab.lessons.draw.experiment import MAX_POINTS, MOST_UNDONE, Drawing, Sketch, Stroke, first_sketch
from dtlab.lessons.draw.scenes import DEPTHS, canvas_scene
from dtlab.lessons.draw.table import MAX_ROWS, Cells, edited, read_cells
from dtlab.shell.pages import all_pages
from tests.downloads import download
from tests.harness import checked, go_to, open_page, press, reload, text_of


def saved(app):
    return pd.read_csv(io.BytesIO(download(app, "csv")[1]))


def given(app):
    return app.session_state["dt-own-data"]["drawing"].data


def with_drawing(app, sketch):
    app.session_state["dt-store"].kept[DRAWING.id] = json.dumps(DRAWING.write(Drawing(sketch)))
    return checked(app.run())


def cells(**columns):
    return pd.DataFrame(columns, dtype="string")


def test_a_stroke_sent_twice_counts_once_even_after_undo():
    first, second = ({"number": n, "pen": 0, "places": [[n, n]]} for n in (1, 2))
    drawing = Drawing(Sketch())
    drawing.receive([first])
    drawing.undo()
    drawing.receive([first, second])
    assert drawing.sketch.points == ((2, 2, 0),)


@pytest.mark.parametrize("size", [3, MAX_POINTS])
def test_a_long_history_stays_small_and_comes_back_whole(size):
    rng, drawing, sketches = np.random.default_rng(0), Drawing(), []
    for count in range(MOST_UNDONE + 10 if size == 3 else 14):
        sketches.append(drawing.sketch)
        places = list(map(tuple, rng.uniform(0, 10, (size, 2)).round(2).tolist()))
        drawing.clear() if count % 2 else drawing.draw(Stroke(count % 4, places))
    kept = json.dumps(DRAWING.write(drawing), separators=(",", ":"))
    assert len(kept) < 200_000
    drawing = DRAWING.read(json.loads(kept))
    for _undone in range(MOST_UNDONE if size == 3 else 5):
        drawing.undo()
        assert drawing.sketch == sketches.pop()


@pytest.mark.parametrize("seed", range(3))
def test_the_caption_counts_leaves_and_points_right_at_every_depth(seed):
    rng, sketch = np.random.default_rng(seed), Sketch()
    for label, centre in enumerate((4, 6)):
        sketch = sketch.with_points(rng.normal(centre, 1.5, (150, 2)).tolist(), label)
    data = sketch.dataset()
    fields = canvas_scene(data, 0).caption.fields
    for step, depth in enumerate([*DEPTHS, None]):
        tree = TreeClassifier(max_depth=depth).fit(data.X, data.y)
        assert fields["right"].values[step] == str((tree.predict(data.X) == data.y).sum())
        assert fields["leaves"].values[step] == f"{tree.tree_.n_leaves} leaves"


def test_opening_the_page_leaves_the_lessons_data_alone_and_clearing_can_be_undone():
    app = open_page("/draw?data=iris")
    assert app.query_params["data"] == "iris"
    assert press(app, "clear").button(key="csv").disabled
    assert saved(press(app, "undo")).iloc[:, :2].to_numpy().tolist() == first_sketch().dataset().X.tolist()


@pytest.mark.parametrize("address", [page.address for page in all_pages()])
def test_a_drawing_that_skips_a_class_serves_every_page(address):
    app = with_drawing(open_page("/draw"), first_sketch().with_points([(1, 1), (1.5, 2), (2, 1.2)], 3))
    go_to(press(app, "use"), address)
    assert app.query_params["data"] == "drawing"
    assert not app.error


def test_typed_cells_become_numbers_categories_and_blanks():
    chosen = read_cells(cells(size=["1", "2.5", None, "4"], id=list("abcd"), ok=["y", "n", "y", None]))
    assert [feature.kind for feature in chosen.data.schema.features] == ["number", "category"]
    assert (chosen.target, len(chosen.data)) == ("ok", 3)


@pytest.mark.parametrize("answers", [[], [None, " "], ["y"] * (MAX_ROWS + 1)])
def test_a_table_without_answers_or_with_too_many_rows_is_refused(answers):
    with pytest.raises(InputError):
        read_cells(cells(x=["1"] * len(answers), y=answers))


@pytest.mark.parametrize(
    ("names", "row"),
    [
        ("buys, age, income", "B A I"),
        ("age, new, income, buys", "A - I B"),
        ("years, pay, buys", "A I B"),
        ("years, income, city, buys", "A I - B"),
        ("city, age, pay, buys", "- A I B"),
        ("years, city, income, buys", "A - I B"),
        ("city, Ages, income, buys", "- A I B"),
        ("age, income, city, label", "A I - B"),
        ("age, income, buyer, city", "A I B -"),
        ("incomes, buys", "I B"),
        ("income, years, buys", "I A B"),
    ],
)
def test_cells_follow_their_columns_when_the_names_change(names, row):
    renamed = Cells(["age", "income", "buys"], [["A", "I", "B"]]).renamed(names.split(", "))
    assert " ".join(cell or "-" for cell in renamed.rows[0]) == row


def test_edits_deletions_and_additions_are_applied_together():
    edits = {"edited_rows": {2: {"b": None}}, "deleted_rows": [0], "added_rows": [{"b": "7"}]}
    rows = edited(Cells(["a", "b"], [["1", "2"], ["3", "4"], ["5", "6"]]), edits).rows
    assert rows == [["3", "4"], ["5", None], [None, "7"]]


def test_bad_column_names_lose_nothing():
    app = open_page("/draw?tab=table")
    checked(app.text_input[0].set_value("a, a").run())
    assert "different names" in text_of(app)
    assert saved(app).shape == (10, 5)


def test_dropping_a_column_can_be_undone():
    app = open_page("/draw?tab=table")
    whole = saved(app)
    checked(app.text_input[0].set_value("age，buys").run())
    assert given(app).schema.names == ["age"]
    press(app, "undo-cells")
    assert saved(app).equals(whole)
    assert given(app).schema.names == list(whole.columns[:-1])
    assert app.button(key="undo-cells").disabled


def test_the_first_table_has_the_same_codes_in_chinese():
    english, chinese = (
        given(press(open_page(f"/draw?tab=table&lang={language}"), "use")) for language in ("en", "zh")
    )
    assert english.schema != chinese.schema
    assert (english.X == chinese.X).all()


def test_a_drawing_of_one_class_is_not_said_to_be_in_use():
    app = with_drawing(press(open_page("/draw"), "use"), Sketch().with_points([(1, 1), (2, 2)], 0))
    assert (app.button(key="use").label, app.button(key="use").disabled) == ("Use it in every lesson", True)
    assert "two different answers" in text_of(app)


@pytest.mark.parametrize("link", ["/draw?data=iris", "/draw?tab=table", "two points"])
def test_each_lesson_on_offer_opens_on_what_the_page_shows(link):
    def opened():
        if link.startswith("/"):
            return open_page(link)
        return with_drawing(open_page("/draw"), Sketch(((1, 1, 0), (2, 2, 1))))

    keys = [button.key for button in opened().button if str(button.key).startswith("onward-")]
    assert len(keys) >= 3
    for key in keys:
        app = press(opened(), key)
        assert app.session_state["dt-store"].address == key.removeprefix("onward-")
        assert "This is your own data" in text_of(app)


def test_a_link_followed_to_other_data_ends_in_use_and_the_way_onward_still_opens_the_drawing():
    app = press(open_page("/draw"), "use")
    assert app.button(key="use").label == "In use in every lesson it suits"
    app.query_params = {"v": "1", "data": "iris"}
    go_to(go_to(app, "splits", keep_query=True), "draw")
    assert app.button(key="use").label == "Use it in every lesson"
    assert "This is your own data" in text_of(press(app, "onward-splits"))


def test_the_table_and_its_history_survive_a_reload():
    app = open_page("/draw?tab=table")
    whole = saved(app)
    checked(app.text_input[0].set_value("years, income, student, credit, city, buys").run())
    app = reload(app)
    assert saved(app)["years"].equals(whole["age"])
    assert app.button(key="use").label == "In use in every lesson it suits"
    assert saved(press(app, "undo-cells")).equals(whole)
