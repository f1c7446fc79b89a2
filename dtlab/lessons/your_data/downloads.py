"""The Export tab: the tree in every format, and the code that grows it again."""

from functools import partial

import streamlit as st

from dtcore.export.reproduce import Origin, reproducing_code
from dtlab.exports import FORMATS, Source, caveats, export
from dtlab.lessons.your_data.desk import SAMPLE, sample_in
from dtlab.lessons.your_data.work import Work
from dtlab.shell.data.samples import english_words
from dtlab.shell.settings import Choice
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import N_, SOURCE_LANGUAGE, _, in_current_language, word

_LANGUAGES = {"text": None, "sql": "sql", "python": "python"}
_PREVIEW = Choice(
    "preview", N_("Preview"), default="text", options={name: FORMATS[name].label for name in _LANGUAGES}
)
_PREVIEW_CHARACTERS = 20_000


def offer(name: str, source: Source, *, simplified: bool = False) -> None:
    """A button that makes the file only when it is pressed."""
    kind = FORMATS[name]
    st.download_button(
        _(kind.label),
        in_current_language(partial(export, name, source, simplified=simplified)),
        f"{'rules' if name in {'rules', 'xlsx'} else 'tree'}{kind.suffix}",
        kind.mime,
        key=f"export-{name}",
        icon=":material/download:",
        on_click="ignore",
    )


def show_exports(source: Source, work: Work | None = None) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for name in FORMATS:
            offer(name, source)
    st.caption(_("To use a saved model again, drop its file on this page, or give it to `dtlab predict`."))
    for note in dict.fromkeys(note for name in FORMATS for note in caveats(name, source.tree)):
        st.warning(escape_markdown(word(note)))
    preview, code = st.columns(2)
    with preview:
        name = _PREVIEW.segments()
        text = export(name, source).decode()
        cut = "\n…" if len(text) > _PREVIEW_CHARACTERS else ""
        # This box holds the copy button, so a keyboard can reach and scroll it; the code's own box does not.
        with st.container(height=280, border=False):
            st.code(text[:_PREVIEW_CHARACTERS] + cut, language=_LANGUAGES[name], wrap_lines=True)
    if work:
        with code:
            _show_code(work)


def _show_code(work: Work) -> None:
    request, source = work.request, work.request.source
    origin = Origin(source.name, request.reading, sorted(request.keep), sorted(request.drop))
    st.markdown(
        escape_markdown(
            _("With the table saved as {file}, this grows the same tree:").format(file=source.name)
        )
    )
    code = reproducing_code(work.result, origin)
    if source.is_sample:
        # The sample's tree is that of its English file, since translated words sort in another order.
        for translated, english in english_words(SAMPLE).items():
            code = code.replace(repr(translated), repr(english))
    st.code(code, language="python", wrap_lines=True)
    if source.is_sample:
        st.download_button(
            _("Download the sample"),
            sample_in(SOURCE_LANGUAGE).raw,
            source.name,
            "text/csv",
            icon=":material/download:",
            type="tertiary",
            on_click="ignore",
        )
