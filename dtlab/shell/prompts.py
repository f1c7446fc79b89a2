""" "Try this": the student predicts, a button sets the scene, and only then comes the answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from uuid import uuid4

import streamlit as st

from dtlab.shell.scripts import run_script
from dtlab.shell.settings import Assignment, Kept, set_scene
from dtlab.shell.store import store
from dtlab.text.prose import FIELD, fill
from dtlab.text.translate import LANGUAGES, _, current_language, use_language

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

    `fields` fills in the answer. It is called just after the scene is set, once in each language, so the
    answer stays true to the question whatever the student changes next.
    """

    name: str
    scene: Sequence[Assignment] = ()
    fields: Callable[[], Mapping[str, object]] = dict


# For each language, the fields of an answer.
_Answer = dict[str, dict[str, str]]
# The answer that floats beside the picture, until it is put away: its page and its name.
_FLOATING = "dt-floating-answer"


def show_prompts(prompts: Sequence[Prompt], sections: Mapping[str, str]) -> None:
    answers: Kept[dict[str, _Answer]] = Kept(f"answers.{store().address}", default={})
    st.subheader(_("Try this"), anchor=False)
    cards = list(zip(prompts, st.columns(len(prompts), border=True), strict=True))
    for prompt, card in cards:
        with card:
            if _ask(prompt, sections[f"try-{prompt.name}"], is_answered=prompt.name in answers.value):
                answers.set(answers.value | {prompt.name: _work_out(prompt)})
                st.session_state[_FLOATING] = (store().address, prompt.name)
                run_script(
                    "scroll", f"{_SHOW_PICTURE} // {uuid4()}: a new script runs, the same one would not."
                )
    for prompt, card in cards:
        fields = answers.value.get(prompt.name, {}).get(current_language())
        text = sections[f"answer-{prompt.name}"]
        # An answer from before an update of the lab may lack a field.
        if fields is not None and fields.keys() >= set(FIELD.findall(text)):
            with card:
                _answer(prompt, fill(text, fields))


def _ask(prompt: Prompt, question: str, *, is_answered: bool) -> bool:
    st.markdown(question)
    key = f"try-{prompt.name}"
    label = (
        _("Set the scene again") if is_answered or st.session_state.get(key) else _("I have a guess: show me")
    )
    return st.button(label, key=key, icon=":material/play_arrow:", on_click=set_scene, args=(*prompt.scene,))


def _work_out(prompt: Prompt) -> _Answer:
    answer = {}
    for language in LANGUAGES:
        with use_language(language):
            answer[language] = {name: str(value) for name, value in prompt.fields().items()}
    return answer


def _answer(prompt: Prompt, answer: str) -> None:
    if st.session_state.get(_FLOATING) != (store().address, prompt.name):
        st.container(key=f"dt-answer-{prompt.name}").markdown(answer)
        return
    with st.container(key="dt-floating", horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(answer, width="stretch")
        st.button(_("Got it"), key="dt-got-it", on_click=st.session_state.pop, args=(_FLOATING, None))
