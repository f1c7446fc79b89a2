""" "Try this": the student predicts, a button sets the scene, and only then comes the answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from dtlab.shell.settings import Assignment, set_scene
from dtlab.shell.store import store
from dtlab.text.prose import fill
from dtlab.text.translate import _


@dataclass(frozen=True)
class Prompt:
    """The question is the text's section `try-NAME`, and the answer its section `answer-NAME`.

    `fields` fills in the answer. It is called once, just after the scene is set, so the answer stays true
    to the question whatever the student changes next.
    """

    name: str
    scene: Sequence[Assignment] = ()
    fields: Callable[[], Mapping[str, object]] = dict


def show_prompts(prompts: Sequence[Prompt], sections: Mapping[str, str]) -> None:
    st.subheader(_("Try this"), anchor=False)
    for prompt, column in zip(prompts, st.columns(len(prompts), border=True), strict=True):
        with column:
            _show_prompt(prompt, sections)


def _show_prompt(prompt: Prompt, sections: Mapping[str, str]) -> None:
    st.markdown(sections[f"try-{prompt.name}"])
    answers = st.session_state.setdefault(f"dt-answers-{store().address}", {})
    label = _("Set the scene again") if prompt.name in answers else _("I have a guess: show me")
    if st.button(
        label,
        key=f"try-{prompt.name}",
        icon=":material/play_arrow:",
        on_click=set_scene,
        args=(*prompt.scene,),
    ):
        answers[prompt.name] = prompt.fields()
    if prompt.name in answers:
        with st.container(key=f"dt-answer-{prompt.name}"):
            st.markdown(fill(sections[f"answer-{prompt.name}"], answers[prompt.name]))
