""" "Try this": the student predicts, a button sets the scene, and only then comes the answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from dtlab.shell.scripts import run_script
from dtlab.shell.settings import Assignment, set_scene
from dtlab.shell.store import store
from dtlab.text.prose import fill
from dtlab.text.translate import _

# A new tab arrives piece by piece, so the page is held at the picture for a while, or until the visitor acts.
_SHOW_PICTURE = """{
  const hold = new ResizeObserver(() => document.querySelector(".st-key-tab, .dt-stage")?.scrollIntoView());
  const release = () => hold.disconnect();
  hold.observe(document.querySelector('[data-testid="stMainBlockContainer"]'));
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, release, { once: true });
  setTimeout(release, 3000);
}"""


@dataclass(frozen=True)
class Prompt:
    """The question is the text's section `try-NAME`, and the answer its section `answer-NAME`.

    `fields` fills in the answer. It is called once, just after the scene is set, so the answer stays true
    to the question whatever the student changes next.
    """

    name: str
    scene: Sequence[Assignment] = ()
    fields: Callable[[], Mapping[str, object]] = dict


@dataclass
class _Answers:
    """The fields of a page's answers so far. One of them may float beside the picture."""

    fields: dict[str, Mapping[str, object]] = field(default_factory=dict)
    floating: str | None = None

    def put_away(self) -> None:
        self.floating = None


def show_prompts(prompts: Sequence[Prompt], sections: Mapping[str, str]) -> None:
    answers: _Answers = st.session_state.setdefault(f"dt-answers-{store().address}", _Answers())
    st.subheader(_("Try this"), anchor=False)
    cards = list(zip(prompts, st.columns(len(prompts), border=True), strict=True))
    for prompt, card in cards:
        with card:
            _ask(prompt, sections[f"try-{prompt.name}"], answers)
    for prompt, card in cards:
        if prompt.name in answers.fields:
            with card:
                _answer(prompt, fill(sections[f"answer-{prompt.name}"], answers.fields[prompt.name]), answers)


def _ask(prompt: Prompt, question: str, answers: _Answers) -> None:
    st.markdown(question)
    key = f"try-{prompt.name}"
    asked = prompt.name in answers.fields or st.session_state.get(key)
    label = _("Set the scene again") if asked else _("I have a guess: show me")
    if st.button(label, key=key, icon=":material/play_arrow:", on_click=set_scene, args=(*prompt.scene,)):
        answers.fields[prompt.name], answers.floating = prompt.fields(), prompt.name
        run_script("scroll", f"{_SHOW_PICTURE} // {uuid4()}: a new script runs, the same one would not.")


def _answer(prompt: Prompt, answer: str, answers: _Answers) -> None:
    if answers.floating != prompt.name:
        st.container(key=f"dt-answer-{prompt.name}").markdown(answer)
        return
    with st.container(key="dt-floating", horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(answer, width="stretch")
        st.button(_("Got it"), key="dt-got-it", on_click=answers.put_away)
