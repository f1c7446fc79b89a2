"""Numbers and conditions in words, as plain text. `say` turns a note into the reader's language."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from itertools import accumulate
from math import floor, inf, isfinite, isnan, log10

from dtcore.data.schema import Feature, Schema
from dtcore.notes import Note, Say
from dtcore.tree.conditions import Condition, HalfSpace, Interval, Membership, Missing
from dtcore.tree.tree import ROOT, Tree

# In units of the last printed digit. A smaller difference is floating-point noise.
NOISE = Decimal("1e-7")
_EPOCH = datetime(1970, 1, 1)
# A list of categories that is longer than this is told by what it lacks, if that is shorter.
_SHORT_LIST = 5


def exact(value: float) -> str:
    """The shortest text that reads back as the same float. Only pictures round a threshold."""
    return repr(float(value) + 0.0).removesuffix(".0")


def round_half_up(value: float, decimals: int) -> Decimal:
    """As on paper, where Python would round a half to even, and a half less float noise down."""
    scaled = Decimal(repr(float(value))).scaleb(decimals)
    return (scaled + NOISE.copy_sign(scaled)).to_integral_value(ROUND_HALF_UP).scaleb(-decimals)


def fixed(value: float, decimals: int = 4) -> str:
    """A set number of decimals, never "-0.00"."""
    return f"{round_half_up(value, decimals):z.{decimals}f}" if isfinite(value) else str(value)


def number(value: float, digits: int = 4) -> str:
    """`digits` significant digits, but never fewer than the whole part has."""
    if value == 0 or not isfinite(value):
        return exact(value)
    if not 1e-5 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    text = fixed(value, max(0, digits - 1 - floor(log10(abs(value)))))
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: float, decimals: int = 0) -> str:
    """Only all is 100% and only none is 0%: a share just short of either gets more decimals."""
    while 0 < share < 1 and decimals < 6 and float(fixed(100 * share, decimals)) in {0, 100}:
        decimals += 1
    return f"{fixed(100 * share, decimals)}%"


def last_moment(seconds: float) -> datetime:
    """The latest microsecond that is encoded as at most `seconds`, so that `<=` means the same for both."""
    micros = round(seconds * 1e6)
    while float(micros) / 1e6 > seconds:
        micros -= 1
    while float(micros + 1) / 1e6 <= seconds:
        micros += 1
    return _EPOCH + min(timedelta(microseconds=micros), datetime.max - _EPOCH)


def date(seconds: float) -> str:
    """A moment as a date, with as much of the time of day as it needs."""
    moment = last_moment(seconds)
    if seconds == floor(seconds):  # Centuries from 1970, several microseconds share one float.
        moment = moment.replace(microsecond=0)
    if moment.second or moment.microsecond:
        return moment.isoformat(" ")
    return moment.isoformat(" ", "minutes").removesuffix(" 00:00")


def cell(value: float, feature: Feature, say: Say = str) -> str:
    """An encoded value, or a threshold, as people write it."""
    if isnan(value):
        return say(Note("missing_cell", "missing"))
    if feature.is_categorical:
        return feature.categories[int(value)] if value >= 0 else say(Note("new_category", "a new category"))
    return date(value) if feature.kind == "date" else exact(value)


def condition(held: Condition, schema: Schema, say: Say = str, at_most: str = "<=", room: float = inf) -> str:
    """Such as "25 < age <= 40". Of what follows a branch only by default, it says nothing.

    A list of categories is cut short after about `room` characters.
    """
    if isinstance(held, HalfSpace):
        return f"{_weighted_sum(held, schema)} {'>' if held.above else at_most} {exact(held.threshold)}"
    feature = schema.features[held.feature]
    only_blanks_came = isinstance(held, Membership) and not held.seen and held.missing == Missing.LEARNED
    if held.only_missing or only_blanks_came:
        return say(Note("is_missing", "{feature} is missing", feature=feature.name))
    if isinstance(held, Membership):
        text = _membership(held, feature, say, room)
    elif held.any_value:
        return say(Note("is_not_missing", "{feature} is not missing", feature=feature.name))
    else:
        text = bounds(held, feature, at_most)
    if held.missing == Missing.LEARNED:
        return say(Note("or_missing", "({condition} or missing)", condition=text))
    return text


def bounds(held: Interval, feature: Feature, at_most: str = "<=") -> str:
    if held.high == inf:
        return f"{feature.name} > {cell(held.low, feature)}"
    upper = f"{feature.name} {at_most} {cell(held.high, feature)}"
    return upper if held.low == -inf else f"{cell(held.low, feature)} < {upper}"


def among(codes: Iterable[int], feature: Feature, say: Say = str, room: float = inf) -> str:
    names = [cell(code, feature, say) for code in sorted(codes)]
    if len(names) == 1:
        return f"{feature.name} = {names[0]}"
    categories = listing(names, say, room)
    return say(Note("among", "{feature} in {{{categories}}}", feature=feature.name, categories=categories))


def listing(names: Sequence[str], say: Say = str, room: float = inf, comma: str = ", ") -> str:
    """The names that fit in `room` characters, but at least one, and a count of the rest."""
    fitting = max(1, sum(end <= room for end in accumulate(len(name) + len(comma) for name in names)))
    if fitting + 1 >= len(names):
        return comma.join(names)
    rest = say(Note("more_names", "… {count:,} more", count=len(names) - fitting))
    return comma.join([*names[:fitting], rest])


def wrapped(text: str, letters: int) -> list[str]:
    """Lines of about so many letters, broken only between the names of a list."""
    lines: list[str] = []
    for item in re.split("(?<=,) ", text):
        if lines and len(f"{lines[-1]} {item}") <= letters:
            lines[-1] += f" {item}"
        else:
            lines.append(item)
    return lines


def answer(tree: Tree, node: int) -> str:
    """What a node predicts, as a leaf."""
    if tree.schema.classes:
        return str(tree.schema.classes[tree.answer[node]])
    return number(tree.answer[node], answer_digits(tree))


def answer_digits(tree: Tree) -> int:
    """Four significant digits, and more where the targets are large beside their spread, as years are."""
    size, width = abs(float(tree.answer[ROOT])), spread(tree, ROOT)
    return min(15, max(4, 3 + floor(log10(size) - log10(width)))) if size and width > 0 else 4


def spread(tree: Tree, node: int) -> float:
    """A numeric target's impurity in its own unit: the standard deviation, or the mean absolute error."""
    return float(float(tree.impurity[node]) ** (0.5 if tree.criterion == "squared_error" else 1))


def _weighted_sum(held: HalfSpace, schema: Schema) -> str:
    """Such as "x1 - 0.5 × x2"."""
    text = ""
    for feature, weight in zip(held.features, held.weights, strict=True):
        factor = "" if abs(weight) == 1 else f"{exact(abs(weight))} × "
        text += f" {'-' if weight < 0 else '+'} {factor}{schema.features[feature].name}"
    return text[3:] if held.weights[0] >= 0 else f"-{text[3:]}"


def _membership(held: Membership, feature: Feature, say: Say, room: float) -> str:
    listed = held.seen or held.codes
    if held.takes_unseen and len(listed) > _SHORT_LIST:
        others = [name for code, name in enumerate(feature.categories) if code not in held.codes]
        if 0 < len(others) < len(listed):
            note = Note(
                "not_among",
                "{feature} not in {{{categories}}}",
                feature=feature.name,
                categories=listing(others, say, room),
            )
            return say(note)
    return among(listed, feature, say, room)
