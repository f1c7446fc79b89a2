"""A tree as one CASE expression. It is flat, with a WHEN for each leaf, because databases limit nesting."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import count
from math import ulp

from dtcore.data.schema import Feature, Label, Schema
from dtcore.data.spellings import other_spellings
from dtcore.export.dialects import DIALECTS, STANDARD, Dialect, quoted
from dtcore.export.logic import Language, listed_categories
from dtcore.notes import InputError, Note
from dtcore.tree import phrases
from dtcore.tree.conditions import Membership
from dtcore.tree.inspection import blends, plain_splits, used_features
from dtcore.tree.tree import Tree

BLENDING = Note(
    "sql_cannot_blend",
    "Where a value is missing, this tree blends several branches, which a CASE expression cannot do. "
    "It gives NULL for such a row; the Python export and the saved model answer it.",
)
_DATES = "Dates are in UTC, as timestamps or as text such as 2025-03-31 or 2025-03-31 14:30:00."
_NOT_ELSEWHERE = [
    "  -- MySQL, MariaDB and SQL Server would misread this form, so they refuse this line. Export their own.",
    "  WHEN CAST(0 AS BOOLEAN) THEN NULL",
]
# What an import leaves in a column of text where the file had no value.
_BLANKS = ("", "NA", "?")


def to_sql(tree: Tree, dialect: str = STANDARD) -> str:
    """For one of `DIALECTS`. Comments hold none of the user's text, which only ever stands between quotes."""
    plain_splits(tree)
    if dialect not in DIALECTS:
        choices = ", ".join(DIALECTS)
        raise InputError(
            Note(
                "sql_dialect",
                "There is no SQL dialect “{name}”. Choose from {choices}.",
                name=dialect,
                choices=choices,
            )
        )
    schema = tree.schema
    features = [schema.features[column] for column in used_features(tree)]
    language = _Sql(DIALECTS[dialect], schema)
    comments = [
        f"For {DIALECTS[dialect].label}: SELECT <expression> FROM your_table.",
        *[_DATES] * any(feature.kind == "date" for feature in features),
        *[str(BLENDING)] * blends(tree),
    ]
    lines = [*(f"-- {comment}" for comment in comments), "CASE", *_NOT_ELSEWHERE * (dialect == STANDARD)]
    lines += language.check(features, advise=dialect == STANDARD)
    for leaf, region in tree.leaf_regions().items():
        tests = " AND ".join(language.expression(held, schema) for held in region) or language.constant(True)
        answer = schema.classes[tree.answer[leaf]] if schema.classes else float(tree.answer[leaf])
        lines.append(f"  WHEN {tests} THEN {language.literal(answer)}")
    return "\n".join([*lines, "END", ""])


class _Sql(Language):
    def __init__(self, dialect: Dialect, schema: Schema) -> None:
        self._dialect, self._schema = dialect, schema
        self._categories = cache(self._spell_categories)

    def membership(self, held: Membership, feature: Feature) -> str:
        """A category is compared as text, in which a blank is one more spelling."""
        value, spellings, blanks = self._categories(held.feature)
        wanted = not held.takes_unseen
        names = listed_categories(held, feature)
        listed = [*(spellings[name] for name in names), *[blanks] * (held.missing.passes == wanted)]
        if not listed:
            return self.constant(not wanted)
        return f"{value} {'IN' if wanted else 'NOT IN'} ({', '.join(listed)})"

    def _spell_categories(self, column: int) -> tuple[str, dict[str, str], str]:
        """The column as text, each category's literals, and those of a blank."""
        feature = self._schema.features[column]
        value, blanks, end = (
            self._value(feature),
            [text for text in _BLANKS if text not in feature.categories],
            "",
        )
        if "" in feature.categories:  # NULL then needs a spelling of its own.
            blanks.append(next(text for n in count() if (text := f"NULL {n}") not in feature.categories))
            value = f"CASE WHEN {self._column(feature)} IS NULL THEN '{blanks[-1]}' ELSE {value} END"
        if self._dialect.ignores_trailing_spaces and any(name.endswith(" ") for name in feature.categories):
            value, end = f"({value}) + '|'", "|"

        def literals(texts: list[str]) -> str:
            return ", ".join(self.literal(text + end) for text in texts)

        spellings = other_spellings(feature.categories)
        return (
            value,
            {name: literals([name, *others]) for name, others in spellings.items()},
            literals(blanks),
        )

    def check(self, features: list[Feature], *, advise: bool) -> Iterator[str]:
        """An expression cannot raise an error of its own, so this provokes one: ABS(−2⁶³) overflows."""
        faults = [
            fault.format(self._column(feature), name=_absent_value(feature))
            for feature in features
            if (fault := self._dialect.faults.get(feature.kind))
        ]
        if faults:
            yield "  -- An overflow here means that a column is absent, or not of the type expected."
            if advise:
                yield "  -- The export for your own database reads more: numbers as text, NaN, any collation."
            yield "  WHEN ABS(-9223372036854775807 - CASE"
            yield from (f"    WHEN {fault} THEN 1" for fault in faults)
            yield "    ELSE 0 END) = 1 THEN NULL"

    def literal(self, value: Label) -> str:
        if isinstance(value, str):
            return self._dialect.string(_without_nul(value))
        if isinstance(value, bool):
            return self._dialect.truths[value]
        return _number(value) if isinstance(value, float) else str(value)

    def constant(self, truth: bool) -> str:
        return f"1 = {int(truth)}"

    def is_missing(self, feature: Feature) -> str:
        return f"{self._value(feature)} IS NULL"

    def is_filled(self, feature: Feature) -> str:
        return f"{self._value(feature)} IS NOT NULL"

    def missing_or(self, feature: Feature, test: str) -> str:
        return f"({test} OR {self.is_missing(feature)})"

    def filled_and(self, feature: Feature, test: str) -> str:
        """No comparison with NULL is true."""
        return test

    def bound(self, value: float, feature: Feature) -> str:
        if feature.kind == "date":
            # Written in full, it also compares rightly with text that leaves out the time or the fraction.
            return self._dialect.moment.format(phrases.last_moment(value).isoformat(" ", "microseconds"))
        return str(int(value)) if value == int(value) and abs(value) < 2**24 else _number(value)

    def between(self, feature: Feature, low: str | None, high: str | None) -> str:
        sides = (f"{self._value(feature)} {sign} {end}" for sign, end in ((">", low), ("<=", high)) if end)
        return " AND ".join(sides)

    def _column(self, feature: Feature) -> str:
        return quoted(_without_nul(feature.name), self._dialect.name_marks)

    def _value(self, feature: Feature) -> str:
        return self._dialect.reads[feature.kind].format(self._column(feature))


def _absent_value(feature: Feature) -> str:
    """What SQLite reads if the column is absent, unless that is a category too."""
    return "NULL" if feature.name in feature.categories else quoted(feature.name)


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise InputError(Note("sql_nul", "SQL cannot hold the NUL character in {text}.", text=repr(text)))
    return text


def _number(value: float) -> str:
    """The fewest digits that no database could read as the next float, with the exponent that marks one.

    SQLite rounds twice, which misreads a decimal that lies almost halfway between two floats, and it is less
    exact still for extreme exponents.
    """
    short = repr(value)
    is_safe = abs(Fraction(short) - Fraction(value)) < Fraction(ulp(value)) * Fraction(499, 1000)
    text = short if value == 0 or (is_safe and 1e-10 <= abs(value) < 2**53) else f"{value:.17e}"
    return text if "e" in text else f"{text}e0"
