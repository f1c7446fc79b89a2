import numpy as np
import pytest

from tests.harness import change, go_to, open_page, press, text_of


def data_of(app):
    return app.session_state["seen"]["data"]


@pytest.mark.usefixtures("lesson")
class TestLesson:
    def test_the_answer_comes_after_the_scene_and_stays_true_to_it(self):
        app = open_page("/splits?depth=6&data=wine")
        assert "rows of" not in text_of(app)
        press(app, "try-iris")
        assert app.query_params == {"v": "2", "data": "iris", "plan": "7"}
        assert r"150 rows of \*x\*." in text_of(press(app, "dt-source-wine"))

    def test_a_scene_changes_the_data_on_its_own_page_only(self):
        assert len(data_of(go_to(press(open_page("/splits"), "try-iris"), "pruning"))) == 120

    def test_chosen_data_follows_the_visitor(self):
        assert len(data_of(go_to(press(open_page("/splits"), "dt-source-wine"), "pruning"))) == 178

    @pytest.mark.parametrize(
        ("source", "reason"), [("weather", "needs 2 numeric columns"), ("diabetes", "predicts a number")]
    )
    def test_unsuitable_data_is_explained_and_others_are_offered(self, source, reason):
        app = open_page(f"/splits?data={source}")
        assert reason in text_of(app)
        assert len(data_of(app)) == 120
        assert len(data_of(press(app, "dt-offer-iris"))) == 150

    def test_wide_data_opens_on_its_two_most_telling_columns_and_says_so(self):
        app = open_page("/splits?data=penguins")
        assert data_of(app).schema.names == ["bill length", "flipper length"]
        assert len(data_of(app)) == 342
        assert "just two of the 6 features" in text_of(app)
        assert "2 rows are blank" in text_of(app)

    def test_the_two_columns_are_never_the_same(self):
        app = change(change(open_page("/splits?data=iris"), "col.y", 0), "col.x", 0)
        assert len(set(data_of(app).schema.names)) == 2

    def test_a_big_upload_is_sampled_by_class_and_labelled(self, secret):
        app = open_page("/splits?col.x=0&col.y=1", upload=secret)
        assert np.bincount(data_of(app).y).tolist() == [60, 540]
        assert "600 of 3,000 rows" in text_of(app)
        assert r"\!\[\]\(debt\)" in text_of(app)

    def test_presenting_hides_the_prose(self):
        text = text_of(press(open_page("/splits"), "dt-present"))
        assert "A question?" in text
        assert not any(prose in text for prose in ("An introduction", "How many rows", "The end"))


def test_an_input_error_is_shown_as_plain_text(script_on_every_page):
    script_on_every_page(
        "from dtcore.notes import InputError, Note\nraise InputError(Note('x', 'Bad {name}', name='![](a)'))"
    )
    assert open_page("/splits").error[0].value == r"Bad \!\[\]\(a\)"


def test_offering_the_same_table_again_does_not_overrule_the_picker(script_on_every_page):
    script_on_every_page(
        "from dtlab.shell.data.own import set_my_data\n"
        "from dtlab.shell.lesson import Lesson\n"
        "from dtcore.data.generators import generate\n"
        "set_my_data(generate('xor'), 'mine.csv')\n"
        "Lesson('made-up').data('moons')"
    )
    app = open_page("/splits")
    assert app.query_params["data"] == "upload"
    assert press(app, "dt-source-iris").query_params["data"] == "iris"
