from concurrent.futures import ThreadPoolExecutor

import pytest

from dtcore.notes import Note
from dtlab.text.translate import _, in_current_language, ngettext, use_language, word
from tools import translations


@pytest.mark.parametrize("language", translations.TRANSLATED)
@pytest.mark.parametrize("find", ["missing_messages", "faulty_messages", "faulty_prose"])
def test_the_translation_is_complete(find, language):
    problems = list(getattr(translations, find)(language))
    assert not problems, "\n".join(problems)


def test_the_check_finds_each_kind_of_fault(tmp_path, monkeypatch):
    files = {
        "code.py": "_('a {n}'); N_('b'); Note('code', 'c'); Note('code', hidden); _('d')",
        "locale/zh/one.po": 'msgid "a {n}"\nmsgstr "甲 {m}"\n\nmsgid "gone"\nmsgstr "无"\n\n'
        'msgid "d"\nmsgstr "丁"',
        "locale/zh/two.po": 'msgid "d"\nmsgstr "戊"\n\nmsgid "b"\nmsgstr ""',
        "text/en/page.md": "# T\nIntro {{n}}\n## more\nText",
        "text/zh/page.md": "# 题\n引言\n## old\n文",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.setattr("tools.messages.ASSETS", tmp_path)
    monkeypatch.setattr(translations, "ASSETS", tmp_path)
    monkeypatch.setattr(translations, "SOURCES", [tmp_path])

    assert list(translations.missing_messages("zh", [tmp_path])) == [
        "missing in zh: 'b'",
        "missing in zh: 'c'",
        f"{tmp_path / 'code.py'}:1: write the Note's template out in the call",
    ]
    assert list(translations.faulty_messages("zh")) == [
        "one.po: fields differ: 'a {n}'",
        "one.po: stale: 'gone'",
        "two.po: one.po translates this differently: 'd'",
    ]
    assert list(translations.faulty_prose("zh")) == [
        "zh/page.md: section intro has other fields",
        "zh/page.md: section more is missing",
        "zh/page.md: section old is stale",
    ]
    assert translations.add_messages(tmp_path / "locale/zh/one.po", [tmp_path]) == 1
    assert "gone" not in (tmp_path / "locale/zh/one.po").read_text("utf-8")


def test_a_language_stays_in_its_thread_unless_it_is_tied_to_the_call():
    with use_language("zh"), ThreadPoolExecutor(1) as thread:
        assert thread.submit(in_current_language(_), "Iris").result() == "鸢尾花"
        assert thread.submit(_, "Iris").result() == "Iris"


def test_notes_are_worded_inside_out_and_users_text_is_left_alone():
    with use_language("zh"):
        assert word(Note("a", "Use {data}", data=Note("b", "Iris"))) == "使用鸢尾花"
        assert word(Note("a", "Use {data}", data="Iris {0}")) == "使用Iris {0}"


def test_plurals_follow_the_language():
    forms = [
        f"This lesson needs {{limit}} numeric {noun}, and it has {{count}}." for noun in ("column", "columns")
    ]
    assert [ngettext(*forms, count) for count in (1, 2)] == forms
    with use_language("zh"):
        assert ngettext(*forms, 1) == ngettext(*forms, 2) not in forms
