import pytest

from dtcore.notes import InputError
from dtcore.practice import ChoicePart, NumberPart, mistakes

GINI = NumberPart(0.48, {mistakes.SQUARES_ONLY: 0.52})
GAIN = NumberPart(0.046439, {mistakes.NATURAL_LOG: 0.032189})


@pytest.mark.parametrize(
    "text",
    [
        "0.48",
        ".48",
        "0,48",
        " 0.480 ",
        "12/25",
        "48 / 100",
        "48%",
        "4.8E-1",
        "≈ 0.48",
        "０．４８",
        "0。48",
        "4,8/10",
    ],
)
def test_ways_to_write_a_right_answer(text):
    assert GINI.check(text).right


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        (1.5, "1 1/2"),
        (1.5, "1½"),
        (-2, "−2"),
        (0.125, "0.13"),
        (0.125, "0.12"),
        (35 / 3, "11.7"),
        (0.0464, "0.047"),
    ],
)
def test_mixed_numbers_and_sensible_rounding(answer, text):
    assert NumberPart(answer, {}).check(text).right


@pytest.mark.parametrize(
    ("part", "text", "code"),
    [
        (GINI, "0.5", "too_rough"),
        (GINI, "0", "wrong"),
        (GINI, "0.49", "wrong"),
        (GINI, "0.481", "wrong"),
        (GINI, "-0.48", "wrong"),
        (GINI, "479/1000", "wrong"),
        (GINI, "13/25", "squares_only"),
        (GAIN, "0.05", "too_rough"),
        (GAIN, "0.045", "wrong"),
        (GAIN, "0,032", "natural_log"),
    ],
)
def test_wrong_answers_are_told_why(part, text, code):
    verdict = part.check(text)
    assert (verdict.right, verdict.note.code) == (False, code)


@pytest.mark.parametrize(
    "text", ["", "half", "1/0", "1/2/3", "0.4.8", "0 48", "nan", "1e999", "9" * 500, "2**9"]
)
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError):
        GINI.check(text)


def test_any_tied_best_is_right():
    part = ChoicePart(4, (0, 2), {1: mistakes.UNWEIGHTED, 2: mistakes.LOWEST_GAIN})
    codes = [part.check(option).note.code for option in range(4)]
    assert codes == ["right_and_tied", "unweighted_children", "right_and_tied", "wrong"]
