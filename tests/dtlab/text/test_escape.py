from xml.etree import ElementTree

import graphviz
import pygraphviz
import pytest

from dtlab.text.escape import escape_dot, escape_html
from dtlab.text.prose import fill
from tools.server import running_streamlit

AWKWARD = [
    *("![](/x.png)", "[a](/b)", "<b>bold</b>", "<script>x</script>", "**a** _b_ `c` ~~d~~", "$x^2$", "# a"),
    *("1. a", "- a", "> a", "a | b", "a\\", "\"a\" 'b'", "&amp; &", ":red[a]", ":smile:", ":material/add:"),
    *(
        "a -> b <= c >= d -- e ~= f <- g <-> h",
        "http://localhost/a",
        "www.a.test",
        "a@b.test",
        "\\N \\n 中文",
    ),
]


@pytest.mark.parametrize("text", AWKWARD)
def test_text_survives_dot_and_html(text):
    graph = graphviz.Digraph()
    graph.node("n", label=f"<{escape_dot(text)}>")
    drawing = ElementTree.fromstring(pygraphviz.AGraph(string=graph.source).draw(format="svg", prog="dot"))
    assert [node.text for node in drawing.findall(".//{*}text")] == [text]
    element = ElementTree.fromstring(f'<p title="{escape_html(text)}">{escape_html(text)}</p>')
    assert element.text == element.get("title") == text


def test_fields_are_escaped_but_numerals_and_latex_are_not():
    assert fill(r"$\frac{{{a}}}{2}$ {{b}}", {"a": -0.5, "b": "*"}) == r"$\frac{-0.5}{2}$ \*"


def test_text_survives_streamlits_markdown(browse, tmp_path):
    script = tmp_path / "page.py"
    script.write_text(
        "import streamlit as st\nfrom dtlab.text.escape import escape_markdown\n"
        f"for text in {AWKWARD!r}:\n"
        "    st.markdown(escape_markdown(text))\n    st.button(escape_markdown(text))\n"
        "st.text('the end')",
        "utf-8",
    )
    with running_streamlit(script) as server:
        page = browse(server.url)
        page.get_by_text("the end").wait_for()
        page.wait_for_function(f"document.querySelectorAll('.stMain p').length == {2 * len(AWKWARD)}")
        shown = [text.replace("\u2060", "") for text in page.locator(".stMain p").all_inner_texts()]
        assert shown[::2] == shown[1::2] == AWKWARD
        assert page.locator(".stMain p :is(a, img, b, strong, em, code, del)").count() == 0
