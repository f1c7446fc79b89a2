"""Keep translations complete.

python -m tools.translations add assets/locale/zh/AREA.po PATH...   add untranslated messages, drop stale ones
python -m tools.translations check [PATH...]                        list what is missing, stale or mismatched
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message, pofile

from dtlab.paths import ASSETS
from dtlab.text.prose import FIELD, split_sections
from dtlab.text.translate import LANGUAGES, SOURCE_LANGUAGE
from tools.messages import SOURCES, catalogues, hidden_templates, read_catalogue, wanted_in

TRANSLATED = [language for language in LANGUAGES if language != SOURCE_LANGUAGE]


def missing_messages(language: str, paths: Sequence[Path] = SOURCES) -> Iterator[str]:
    done = {_english(message) for _path, message in _messages(language) if _is_translated(message)}
    yield from (f"missing in {language}: {text!r}" for text in wanted_in(paths) if text not in done)
    yield from (f"{place}: write the Note's template out in the call" for place in hidden_templates(paths))


def faulty_messages(language: str) -> Iterator[str]:
    """Translations that nothing uses, that have other fields than the English, or that contradict another."""
    wanted = wanted_in(SOURCES)
    first: dict[str, tuple[Path, Message]] = {}
    for path, message in _messages(language):
        english = _english(message)
        if english not in wanted:
            yield f"{path.name}: stale: {english!r}"
        elif _is_translated(message):
            other_path, other = first.setdefault(english, (path, message))
            if other.string != message.string:
                yield f"{path.name}: {other_path.name} translates this differently: {english!r}"
            if bool(wanted[english]) != message.pluralizable:
                yield f"{path.name}: plural in the source or here, but not in both: {english!r}"
            if any(_fields(text) != _fields(wanted[english] or english) for text in _forms(message.string)):
                yield f"{path.name}: fields differ: {english!r}"


def faulty_prose(language: str) -> Iterator[str]:
    originals, translations = (ASSETS / "text" / name for name in (SOURCE_LANGUAGE, language))
    for name in sorted({path.name for folder in (originals, translations) for path in folder.glob("*.md")}):
        english, translated = _sections(originals / name), _sections(translations / name)
        for section in english | translated:
            place = f"{language}/{name}: section {section}"
            if section not in english:
                yield f"{place} is stale"
            elif english[section] and translated.get(section) in {None, ""}:
                yield f"{place} is missing"
            elif set(FIELD.findall(english[section])) != set(FIELD.findall(translated.get(section, ""))):
                yield f"{place} has other fields"


def add_messages(target: Path, paths: Sequence[Path]) -> int:
    """Append what no catalogue of the language holds yet, drop the target's stale messages, and count."""
    language, in_use = target.parent.name, wanted_in(SOURCES)
    known = {_english(message) for _path, message in _messages(language)}
    catalogue = read_catalogue(target) if target.exists() else Catalog(locale=language)
    for stale in [message for message in catalogue if message.id and _english(message) not in in_use]:
        del catalogue[stale.id]
    new = {text: plural for text, plural in wanted_in(paths).items() if text not in known}
    for text, plural in new.items():
        catalogue.add((text, plural) if plural else text)
    for message in catalogue:
        message.flags.clear()
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, omit_header=True, no_location=True)
    return len(new)


def _messages(language: str) -> Iterator[tuple[Path, Message]]:
    for path, catalogue in catalogues(language).items():
        yield from ((path, message) for message in catalogue if message.id)


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text or ""] if text is None or isinstance(text, str) else text


def _english(message: Message) -> str:
    return _forms(message.id)[0]


def _is_translated(message: Message) -> bool:
    return all(_forms(message.string)) and not message.fuzzy


def _fields(template: str) -> set[tuple[str, str | None, str | None]] | None:
    try:
        return {
            (name, spec, how) for _text, name, spec, how in Formatter().parse(template) if name is not None
        }
    except ValueError:  # A lone brace: not a template.
        return None


def _sections(path: Path) -> dict[str, str]:
    return split_sections(path.read_text("utf-8")) if path.exists() else {}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("action", choices=["add", "check"])
    parser.add_argument("paths", nargs="*", type=Path)
    arguments = parser.parse_args()
    if arguments.action == "add":
        if not arguments.paths or arguments.paths[0].suffix != ".po":
            parser.error("name the .po file first")
        target, *paths = arguments.paths
        print(f"{add_messages(target, paths or SOURCES)} messages added to {target}")
        return 0
    problems = [
        problem
        for language in TRANSLATED
        for problem in (
            *missing_messages(language, arguments.paths or SOURCES),
            *faulty_messages(language),
            *faulty_prose(language),
        )
    ]
    print("\n".join(problems) or "Translations are complete.")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
