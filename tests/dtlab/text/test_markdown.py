import pytest

from dtlab.text.escape import escape_markdown
from dtlab.text.markdown import has_formula, to_html


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("A **leaf** and `$x$`.", "<p>A <strong>leaf</strong> and <code>$x$</code>.</p>"),
        ("<b>x</b>", "<p>&lt;b&gt;x&lt;/b&gt;</p>"),
        (escape_markdown("$1 or $2 *each*"), "<p>$1 or $2 *each*</p>"),
        ("It costs $5.", "<p>It costs $5.</p>"),
        ("![A tree](https://example.org/tree.png)", "<p>A tree</p>"),
        ("[Here](/splits) or [here](http://127.0.0.1:8501/xor)", "<p>Here or here</p>"),
        ("[A book](https://example.org/)", '<p><a href="https://example.org/">A book</a></p>'),
        (":material/info: Few rows.", "<p>Few rows.</p>"),
    ],
)
def test_prose_becomes_html_that_needs_nothing_else(markdown, html):
    assert to_html(markdown).strip() == html
    assert not has_formula(markdown)


@pytest.mark.parametrize(
    "formula", [r"Gini is $1 - \sum p_k^2$ here.", "$$\na\n\n- b\n=\nc\n$$", "- one\n- $a_1 * b_2 * c$"]
)
def test_what_holds_a_formula_is_left_out_whole(formula):
    markdown = f"Before.\n\n{formula}\n\nAfter."
    assert to_html(markdown) == "<p>Before.</p>\n<p>After.</p>\n"
    assert has_formula(markdown)
