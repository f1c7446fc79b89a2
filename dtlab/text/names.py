"""Long names, cut to a length that a picture can hold and still told apart."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps
from itertools import count
from typing import TypeVar
from weakref import finalize

from dtcore.data.schema import Feature, Schema

T = TypeVar("T", Feature, Schema)

LONGEST_NAME = 60


def short_names(names: Iterable[object], longest: int = LONGEST_NAME) -> list[str]:
    """A long name keeps its start and its end. Those that would then read alike are numbered."""
    texts = list(map(str, names))
    short = {text: text for text in texts if len(text) <= longest}
    taken = set(short)
    alike: dict[str, list[str]] = {}
    for text in dict.fromkeys(text for text in texts if text not in short):
        alike.setdefault(_without_middle(text, longest), []).append(text)
    for cut, group in alike.items():
        tags = (f" ({number})" if number else "" for number in count(len(group) > 1 or cut in taken))
        for text in group:
            tries = (_without_middle(text, longest - len(tag)) + tag for tag in tags)
            short[text] = next(name for name in tries if name not in taken)
            taken.add(short[text])
    return [short[text] for text in texts]


def _without_middle(text: str, length: int) -> str:
    end = max(1, length // 3)
    return f"{text[: max(1, length - end - 1)]}…{text[-end:]}"


def _once_each(shorten: Callable[[T], T]) -> Callable[[T], T]:
    """Remember a result for as long as its argument lives. Hashing a schema would cost too much."""
    changed: dict[int, T | None] = {}

    @wraps(shorten)
    def remembered(whole: T) -> T:
        if id(whole) not in changed:
            short = shorten(whole)
            changed[id(whole)] = None if short == whole else short
            finalize(whole, changed.pop, id(whole), None)
        return changed[id(whole)] or whole

    return remembered


@_once_each
def short_categories(feature: Feature) -> Feature:
    return replace(feature, categories=tuple(short_names(feature.categories)))


@_once_each
def shortened(schema: Schema) -> Schema:
    """The schema to show: its columns, categories and classes keep their places, under short names."""
    *names, target = short_names([*schema.names, schema.target])
    features = zip(schema.features, names, strict=True)
    classes = zip(schema.classes, short_names(schema.classes), strict=True)
    return replace(
        schema,
        features=tuple(replace(short_categories(feature), name=name) for feature, name in features),
        target=target,
        classes=tuple(name if isinstance(label, str) else label for label, name in classes),
    )
