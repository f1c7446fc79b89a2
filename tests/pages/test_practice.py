import re

import pytest

from dtcore.practice import KINDS, NumberPart, make_problem
from dtlab.lessons.practice.sheets import Order, key_file, worksheet_file
from dtlab.lessons.practice.solutions import solution
from dtlab.lessons.practice.statements import TITLES
from tests.calculator import check_line, lines_in
from tests.harness import change, open_page, press, text_of


def test_every_kind_has_a_title():
    assert list(TITLES) == list(KINDS)


@pytest.mark.parametrize("kind", KINDS)
def test_worked_solutions_add_up_and_reach_an_answer_that_is_marked_right(kind):
    for seed in range(15):
        problem = make_problem(kind, seed)
        results = [check_line(line) for line in lines_in(solution(problem))]
        for part in problem.parts:
            if isinstance(part, NumberPart):
                assert any(part.check(str(result)).right for result in results)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_can_be_solved_on_the_page(kind):
    app, parts = open_page(f"/practice?kind={kind}&problem=7"), make_problem(kind, 7).parts
    for place, part in enumerate(parts):
        if isinstance(part, NumberPart):
            app.text_input(key=f"answer-{kind}-7-{place}").set_value(f"{part.answer:.3f}")
        else:
            app.radio(key=f"answer-{kind}-7-{place}").set_value(part.answers[-1])
    press(app, "check")
    assert (len(app.success), len(app.warning)) == (len(parts), 0)
    assert "Solved: 1" in text_of(app)
    assert not press(app, "next").success


def test_a_worksheet_holds_no_answers_and_its_key_has_them_all():
    order = Order(("gain", "leaf"), n_problems=5, n_variants=7, seed=2)
    sheet, key = worksheet_file(order), key_file(order, worked=False)
    assert len(re.findall("<h3>Problem", sheet)) == key.count("<li>") == 35
    assert not lines_in(sheet)
    assert len(set(re.findall('<ol class="dt-answers">(.*?)</ol>', key))) == 7


def test_a_worksheet_needs_a_kind_of_problem():
    others = "&".join(f"sheet.{kind}=0" for kind in KINDS if kind != "gain")
    assert "at least one" in text_of(
        change(open_page(f"/practice?tab=worksheet&{others}"), "sheet.gain", False)
    )
