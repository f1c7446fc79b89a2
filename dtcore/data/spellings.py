"""The other forms that a category takes once pandas or a database has read its file."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from dtcore.data.schema import UNSEEN

_NUMBER = re.compile(r"[+-]?(\d{1,30}\.?\d*|\.\d+)([eE][+-]?\d{1,2})?", re.ASCII)
_WHOLE = re.compile(r"[+-]?\d{1,30}", re.ASCII)
_TRUTHS = (("0", "0.0", "false", "False", "FALSE"), ("1", "1.0", "true", "True", "TRUE"))
# A column of nothing but one of these pairs is often held as booleans. DuckDB reads yes and no so.
_PAIRS = (("no", "yes"), ("n", "y"), ("f", "t"), ("0", "1"))


def category_label(value: object) -> str:
    """A blank turns a column of 1s into 1.0s, and both must name the same category."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def category_codes(values: Iterable[object], categories: Sequence[str]) -> list[int]:
    """Each value's place in `categories`, in whichever form it is held, or UNSEEN."""
    labels = list(map(category_label, values))
    codes = {name: code for code, name in enumerate(categories)}
    if not codes.keys() >= set(labels):
        codes |= {form: codes[name] for name, forms in other_spellings(categories).items() for form in forms}
    return [codes.get(label, UNSEEN) for label in labels]


def other_spellings(categories: Sequence[str]) -> dict[str, list[str]]:
    """By category, as text: 2134 for the postcode 02134, and true or 1 for TRUE.

    A form is left out if it is a category itself, or could stand for two of them.
    """
    words = {name.lower() for name in categories}
    truths = next((pair for pair in _PAIRS if words <= set(pair)), ("false", "true"))
    forms = {name: _forms(name, truths) for name in categories}
    claims = Counter(form for each in forms.values() for form in each)
    return {
        name: [form for form in each if claims[form] == 1 and form not in forms]
        for name, each in forms.items()
    }


def _forms(name: str, truths: tuple[str, str]) -> Sequence[str]:
    if name.lower() in truths:
        return _TRUTHS[truths.index(name.lower())]
    if not _NUMBER.fullmatch(name):
        return ()
    plain = str(int(name)) if _WHOLE.fullmatch(name) else category_label(float(name))
    return (plain, f"{plain}.0") if _WHOLE.fullmatch(plain) else (plain,)
