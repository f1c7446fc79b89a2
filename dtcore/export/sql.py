"""A tree as one CASE expression. It is flat, with a WHEN for each leaf, because databases limit nesting."""

from fractions import Fraction
from math import ulp

from dtcore.data.schema import Feature, Label
from dtcore.export.logic import Language
from dtcore.notes import InputError, Note
from dtcore.tree import phrases
from dtcore.tree.survey import blends, plain_splits, used_features
from dtcore.tree.tree import Tree

BLENDING = Note(
    "sql_cannot_blend",
    "Where a value is missing, this tree blends several branches, which a CASE expression cannot do. "
    "It gives NULL for such a row; the Python export and the saved model answer it.",
)
_DIALECT = "Standard SQL, for SELECT <expression> FROM your_table. A missing value must be NULL."
_DATES = "Dates are in UTC, as timestamps or as text such as 2025-03-31 or 2025-03-31 14:30:00."


def to_sql(tree: Tree) -> str:
    """Comments hold none of the user's text, which only ever stands between quotes."""
    plain_splits(tree)
    language, schema = _Sql(), tree.schema
    has_dates = any(schema.features[feature].kind == "date" for feature in used_features(tree))
    comments = [_DIALECT, *[_DATES] * has_dates, *[str(BLENDING)] * blends(tree)]
    lines = [*(f"-- {comment}" for comment in comments), "CASE"]
    for leaf, region in tree.leaf_regions().items():
        tests = " AND ".join(language.expression(held, schema) for held in region) or language.constant(True)
        answer = schema.classes[tree.answer[leaf]] if schema.classes else float(tree.answer[leaf])
        lines.append(f"  WHEN {tests} THEN {_literal(answer)}")
    return "\n".join([*lines, "END", ""])


class _Sql(Language):
    def constant(self, truth: bool) -> str:
        return f"1 = {int(truth)}"

    def is_missing(self, feature: Feature) -> str:
        return f"{_column(feature)} IS NULL"

    def is_filled(self, feature: Feature) -> str:
        return f"{_column(feature)} IS NOT NULL"

    def missing_or(self, feature: Feature, test: str) -> str:
        return f"({test} OR {self.is_missing(feature)})"

    def filled_and(self, feature: Feature, test: str) -> str:
        """No comparison with NULL is true."""
        return test

    def bound(self, value: float, feature: Feature) -> str:
        if feature.kind == "date":
            # Written in full, it also compares rightly with text that leaves out the time or the fraction.
            return _literal(phrases.last_moment(value).isoformat(" ", "microseconds"))
        return _number(value).removesuffix(".0")

    def between(self, feature: Feature, low: str | None, high: str | None) -> str:
        sides = (f"{_column(feature)} {sign} {end}" for sign, end in ((">", low), ("<=", high)) if end)
        return " AND ".join(sides)

    def among(self, feature: Feature, names: list[str], wanted: bool) -> str:
        if len(names) == 1:
            return f"{_column(feature)} {'=' if wanted else '<>'} {_literal(names[0])}"
        return f"{_column(feature)} {'IN' if wanted else 'NOT IN'} ({', '.join(map(_literal, names))})"


def _column(feature: Feature) -> str:
    return _quoted(feature.name, '"')


def _literal(value: Label) -> str:
    if isinstance(value, str):
        return _quoted(value, "'")
    return _number(value) if isinstance(value, float) else str(value).upper()


def _quoted(text: str, mark: str) -> str:
    if "\0" in text:
        raise InputError(Note("sql_nul", "SQL cannot hold the NUL character in {text}.", text=repr(text)))
    return mark + text.replace(mark, mark * 2) + mark


def _number(value: float) -> str:
    """The shortest decimal, unless a database could read it as the next float.

    SQLite rounds twice, which misreads a decimal that lies almost halfway between two floats, and it is less
    exact still for extreme exponents. Beyond 2⁵³, whole digits would be compared as an exact integer.
    """
    short = repr(value)
    is_safe = abs(Fraction(short) - Fraction(value)) < Fraction(ulp(value)) * Fraction(499, 1000)
    return short if value == 0 or (is_safe and 1e-10 <= abs(value) < 2**53) else f"{value:.17e}"
