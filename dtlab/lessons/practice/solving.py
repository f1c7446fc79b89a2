"""One problem at a time: type or pick the answers, and have them checked."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from dtcore.notes import InputError
from dtcore.practice import ChoicePart, NumberPart, Part, Verdict, make_problem
from dtlab.lessons.practice.solutions import solution
from dtlab.lessons.practice.statements import TITLES, Ask, state
from dtlab.paper import block, show_paper
from dtlab.shell.lesson import Lesson
from dtlab.shell.settings import Choice, Number
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, _, word

KIND = Choice("kind", N_("Kind of problem"), default="gain", options=TITLES)
PROBLEM = Number("problem", N_("Problem number"), default=1, low=1, high=999_999)


@dataclass(frozen=True)
class _Field:
    ask: Ask
    part: Part
    key: str


def show_problem(lesson: Lesson) -> None:
    kind = KIND.segments(label_visibility="collapsed")
    name, problem = f"{kind}-{PROBLEM.value}", make_problem(kind, PROBLEM.value)
    statement = state(problem)
    parts: Sequence[Part] = problem.parts
    pairs = enumerate(zip(statement.asks, parts, strict=True))
    fields = [_Field(ask, part, f"answer-{name}-{place}") for place, (ask, part) in pairs]
    question, answer = st.columns([5, 3])
    with question.container(border=True, key="statement", height="stretch"):
        show_paper(block("dt-large", statement.body))
    with answer:
        if _take_answers(fields, name):
            _solved().add(name)
        _offer_another()
    with st.expander(_("Remind me how"), key="reminder"):
        st.markdown(lesson.text(f"how-{kind}"))
    with st.expander(_("Worked solution"), key=f"solution-{name}"):
        show_paper(solution(problem))


def _take_answers(fields: list[_Field], name: str) -> bool:
    """Whether every part is right. A form hands over its values only when it is submitted."""
    with st.form(f"form-{name}"):
        verdicts = [_take_answer(field) for field in fields]
        submitted = st.form_submit_button(_("Check"), key="check", type="primary", icon=":material/check:")
        if submitted and None in verdicts:
            st.caption(_("Give an answer to each part, then check again."))
    return all(verdict and verdict.right for verdict in verdicts)


def _take_answer(field: _Field) -> Verdict | None:
    label = escape_markdown(field.ask.label)
    if isinstance(field.part, ChoicePart):
        names = [escape_markdown(option) for option in field.ask.options]
        chosen = st.radio(label, range(len(names)), None, names.__getitem__, key=field.key, horizontal=True)
        verdict = None if chosen is None else field.part.check(chosen)
    else:
        hint = _("three decimals, or a fraction")
        typed = st.text_input(label, key=field.key, placeholder=hint, autocomplete="off")
        verdict = _check_typed(field.part, typed) if typed.strip() else None
    if verdict and verdict.right:
        st.success(word(verdict.note), icon=":material/check_circle:")
    elif verdict:
        st.warning(word(verdict.note), icon=":material/lightbulb:")
    return verdict


def _check_typed(part: NumberPart, typed: str) -> Verdict:
    try:
        return part.check(typed)
    except InputError as error:
        return Verdict(False, error.note)


def _offer_another() -> None:
    following = PROBLEM.value % PROBLEM.high + 1
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            _("Next problem"),
            key="next",
            icon=":material/arrow_forward:",
            on_click=PROBLEM.set,
            args=(following,),
        )
        st.caption(_("No."), width="content")
        PROBLEM.input(width=150, label_visibility="collapsed")
        st.caption(_("Solved: {count}").format(count=len(_solved())), width="content")


def _solved() -> set[str]:
    solved: set[str] = st.session_state.setdefault("practice-solved", set())
    return solved
