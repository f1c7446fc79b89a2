import pytest

from dtcore import InputError, read_table
from dtcore.evaluation.honest import fit_honestly
from dtcore.evaluation.second_file import score_table
from dtcore.export.saved import load_model, to_json
from dtcore.tables import choose_columns

TRAINING = (
    "size,colour,day,ripe\n1,red,2025-01-01,no\n2,green,2025-01-02,no\n"
    "8,red,2025-01-02,yes\n9,red,2025-01-01,yes\n"
)


def score(text, training=TRAINING):
    saved = fit_honestly(choose_columns(read_table(training).frame).data).saved
    model = load_model(to_json(saved).encode())
    return score_table(model, read_table(text, like=model.tree.schema))


def test_rows_come_back_as_typed_with_their_prediction():
    scored = score("ref,day,colour,size\n007,2025-01-01,RED,8.50\n008,2025-01-02,green,1\n")
    assert scored.rows.to_numpy().tolist() == [
        ["007", "2025-01-01", "RED", "8.50", "yes"],
        ["008", "2025-01-02", "green", "1", "no"],
    ]
    assert (scored.notes, scored.score) == ((), None)


def test_differences_from_training_are_reported():
    scored = score("size,colour,day\n12,blue,2024-01-01\n,pink,2025-01-01\n,blue,2025-01-01\n")
    assert [(note.code, *note.params.values()) for note in scored.notes] == [
        ("out_of_range", "size", "1", "9", 1),
        ("missing_jump", "size", 2 / 3, 0),
        ("new_categories", "colour", "“blue”, “pink”", 3),
        ("out_of_range", "day", "2025-01-01", "2025-01-02", 1),
    ]


def test_rows_with_a_target_are_scored_and_a_new_class_is_wrong():
    rows = ["1,red,2025-01-01,NO", "9,red,2025-01-01,yes", "9,red,2025-01-01,rotten", "9,red,2025-01-01,"]
    scored = score("\n".join(["size,colour,day,ripe", *rows]))
    assert (len(scored.rows), len(scored.labelled), scored.score) == (4, 3, pytest.approx(2 / 3))


def test_whole_number_classes_are_scored_beside_a_blank():
    assert score("x,y\n1,1\n4,10\n3,\n", "x,y\n1,1\n2,1\n3,10\n4,10\n").score == 1


def test_the_users_own_prediction_column_is_kept():
    scored = score("size,colour,day,prediction\n1,red,2025-01-01,mine\n")
    assert scored.rows.iloc[0, -2:].to_dict() == {"prediction": "mine", "prediction_2": "no"}


@pytest.mark.parametrize("text", ["colour,day\nred,2025-01-01\n", "size,colour,day\nbig,red,2025-01-01\n"])
def test_an_absent_or_mistyped_column_is_named(text):
    with pytest.raises(InputError, match="“size”"):
        score(text)


def test_the_last_day_of_the_calendar_as_a_stand_in_for_never():
    training = "until,y\n2025-01-01 00:00:00.000000,a\n9999-12-31 23:59:59.999999,b\n"
    scored = score("until\n2020-01-01\n9999-12-31\n", training)
    assert scored.rows["prediction"].tolist() == ["a", "b"]
    assert "2025-01-01 to 9999-12-31 23:59:59" in str(scored.notes[0])
