"""The other forms that a category takes once pandas or a database has read its file."""

import re
from collections import Counter
from collections.abc import Sequence

from dtcore.data.encoding import category_label

_NUMBER = re.compile(r"[+-]?(\d{1,30}\.?\d*|\.\d+)([eE][+-]?\d{1,2})?", re.ASCII)
_WHOLE = re.compile(r"[+-]?\d{1,30}", re.ASCII)
_TRUTHS = (("0", "0.0", "false", "False", "FALSE"), ("1", "1.0", "true", "True", "TRUE"))
# A column of nothing but one of these pairs is often held as booleans. DuckDB reads yes and no so.
_PAIRS = (("no", "yes"), ("n", "y"), ("f", "t"), ("0", "1"))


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
