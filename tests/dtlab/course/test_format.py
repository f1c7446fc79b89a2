"""A course is a file that a lecturer edits by hand."""

import pytest

from dtcore.notes import InputError
from dtlab.course.format import Course, Step, parse_course, read_course, short_course
from dtlab.text.translate import LANGUAGES, use_language

HEADER = "---\nformat: 1\n---\n"
LECTURE = f"""{HEADER}
# Week 3
Bring a pencil.

## Where to cut
link: /splits?v=1&tab=cut&data=wine

Ask the room first.

### An aside
```python
# a comment
## and another
```

## Home
link: /
"""


def test_a_file_of_format_1_reads_as_it_always_has():
    words = "Ask the room first.\n\n### An aside\n```python\n# a comment\n## and another\n```"
    cut = Step("Where to cut", "splits", {"v": "1", "tab": "cut", "data": "wine"}, words)
    course = parse_course(LECTURE)
    assert course == Course("Week 3", "Bring a pencil.", (cut, Step("Home", "start", {}, "")))
    assert [(step.link, step.tab) for step in course.steps] == [
        ("/splits?v=1&tab=cut&data=wine", "cut"),
        ("/", ""),
    ]


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    (tmp_path / "week.md").write_bytes(LECTURE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_course(tmp_path / "week.md") == parse_course(LECTURE)


@pytest.mark.parametrize(
    ("line", "link"),
    [
        ("link: http://127.0.0.1:8501/xor?v=1&tab=cloud", "/xor?v=1&tab=cloud"),
        ("Link: <https://example.org/trees/your-data>", "/your-data"),
        ("link: https://example.org/trees/?v=1&tab=walk", "/?v=1&tab=walk"),
        ("link：/pruning/", "/pruning"),
    ],
)
def test_a_pasted_link_keeps_only_its_page_and_its_settings(line, link):
    assert parse_course(f"{HEADER}# A\n## B\n{line}").steps[0].link == link


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "first three lines"),
        ("# A\n## B\nlink: /", "first three lines"),
        ("---\nformat: 2\n---\n# A\n## B\nlink: /", "in format 2, and this lab reads format 1"),
        (HEADER, "with its title"),
        (f"{HEADER}## B\nlink: /", "with its title"),
        (f"{HEADER}stray\n# A\n## B\nlink: /", "with its title"),
        (f"{HEADER}# A\nwords", "has no step"),
        (f"{HEADER}# A\n# B\nlink: /", "Line 5: Begin a step"),
        (f"{HEADER}# A\n\n##\nlink: /", "Line 6: Begin a step"),
        (f"{HEADER}# A\n## B\nwords\nlink: /", "Line 5: Give the step a link"),
        (f"{HEADER}# A\n## B\nlink: /split", "Line 5: The link “/split” names no page"),
        (f"{HEADER}# A\n## B\nlink: /split/", "names no page"),
        (f"{HEADER}# A\n## B\nlink: http://[", "names no page"),
        (f"{HEADER}# A\n## B\nlink: mailto:splits", "names no page"),
        (f"{HEADER}# A\n## B\nlink: /\n```\n## C\nlink: /", "Line 7: This block of code is never closed"),
    ],
)
def test_damage_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_course(text)


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "gbk.md").write_bytes(f"{HEADER}# 决策树".encode("gbk"))
    (tmp_path / "empty.md").write_text(f"{HEADER}# A")
    for name, cause in {"gbk": "UTF-8", "absent": "cannot be opened", "empty": "has no step"}.items():
        with pytest.raises(InputError, match=f"^{name}.md: .*{cause}"):
            read_course(tmp_path / f"{name}.md")


@pytest.mark.parametrize("language", LANGUAGES.keys() - {"en"})
def test_the_short_course_has_the_same_steps_in_other_words(language):
    english = short_course()
    with use_language(language):
        translated = short_course()
    for ours, theirs in zip(english.steps, translated.steps, strict=True):
        assert ours.link == theirs.link
        assert ours.title != theirs.title
        assert "" != ours.words != theirs.words != ""
