"""One problem at a time: type or pick the answers, and have them checked."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from dtcore.notes import InputError
from dtcore.practice import ChoicePart, NumberPart, Part, Verdict, make_problem
from dtlab.lessons.practice.progress import SOLVED, Answer, Attempt, attempt_at, keep_attempt
from dtlab.lessons.practice.solutions import solution
from dtlab.lessons.practice.statements import TITLES, Ask, state
from dtlab.paper import block, show_paper
from dtlab.shell.actions import action_button, ignore_double_clicks
from dtlab.shell.lesson import Lesson
from dtlab.shell.settings import Choice, Number
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _, current_language, word

KIND = Choice("kind", N_("Kind of problem"), default="gain", options=TITLES)
PROBLEM = Number("problem", N_("Problem number"), default=1, low=1, high=999_999)


def show_problem(lesson: Lesson) -> None:
    kind = KIND.segments(label_visibility="collapsed")
    name, problem = f"{kind}-{PROBLEM.value}", make_problem(kind, PROBLEM.value)
    statement = state(problem)
    parts: Sequence[Part] = problem.parts
    ignore_double_clicks()
    question, answer = st.columns([5, 3])
    with question.container(border=True, key="statement", height="stretch"):
        show_paper(block("dt-large", statement.body))
    with answer:
        _take_answers(name, statement.asks, parts)
        _offer_another()
    with st.expander(_("Remind me how"), key="reminder"):
        st.markdown(lesson.text(f"how-{kind}"))
    with st.expander(_("Worked solution"), key=f"solution-{name}"):
        show_paper(solution(problem))


def _take_answers(name: str, asks: Sequence[Ask], parts: Sequence[Part]) -> None:
    """A number is checked as it is entered, and a choice only on Check."""
    # A browser remembers a choice by its label, so each language has widgets of its own.
    keys = [f"answer-{name}-{place}-{current_language()}" for place in range(len(parts))]

    def keep(*, check: bool) -> None:
        given = [st.session_state.get(key) for key in keys]
        keep_attempt(name, Attempt(given, given if check else attempt_at(name, len(parts)).checked))

    attempt, verdicts = attempt_at(name, len(parts)), []
    with st.container(border=True):
        for ask, part, key, given, checked in zip(asks, parts, keys, *attempt, strict=True):
            if st.session_state.get(key) != given:
                st.session_state[key] = given
            _ask(ask, key, partial(keep, check=isinstance(part, NumberPart)))
            verdicts.append(_verdict(part, given) if given == checked else None)
            _tell(verdicts[-1])
        check = partial(keep, check=True)
        pressed = st.button(_("Check"), key="check", type="primary", icon=":material/check:", on_click=check)
        if pressed and None in verdicts:
            st.caption(_("Give an answer to each part, then check again."))
    if all(verdict and verdict.right for verdict in verdicts) and name not in SOLVED.value:
        SOLVED.set([*SOLVED.value, name])


def _ask(ask: Ask, key: str, on_change: Callable[[], None]) -> None:
    label, names = escape_markdown(ask.label), [escape_markdown(option) for option in ask.options]
    if names:
        st.radio(
            label, range(len(names)), None, names.__getitem__, key=key, horizontal=True, on_change=on_change
        )
    else:
        hint = _("three decimals, or a fraction")
        st.text_input(label, None, key=key, placeholder=hint, autocomplete="off", on_change=on_change)


def _tell(verdict: Verdict | None) -> None:
    # A verdict always has its slot, so the next field is not redrawn under the visitor's cursor.
    with st.empty():
        if verdict and verdict.right:
            st.success(word(verdict.note), icon=":material/check_circle:")
        elif verdict:
            st.warning(word(verdict.note), icon=":material/lightbulb:")


def _verdict(part: Part, given: Answer) -> Verdict | None:
    if isinstance(part, ChoicePart):
        return part.check(given) if isinstance(given, int) else None
    return _check_typed(part, given) if isinstance(given, str) and given.strip() else None


def _check_typed(part: NumberPart, typed: str) -> Verdict:
    try:
        return part.check(typed)
    except InputError as error:
        return Verdict(False, error.note)


def _offer_another() -> None:
    following = PROBLEM.value % PROBLEM.high + 1
    with st.container(horizontal=True, vertical_alignment="center"):
        go_on = partial(PROBLEM.set, following)
        action_button(
            _("Next problem"), go_on, key="next", about=PROBLEM.value, icon=":material/arrow_forward:"
        )
        st.caption(_("No."), width="content")
        PROBLEM.input(width=150, label_visibility="collapsed")
        st.caption(_("Solved: {count}").format(count=len(SOLVED.value)), width="content")
