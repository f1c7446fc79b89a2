"""A dataset as a numbered table."""

from dtcore.data.dataset import Dataset
from dtlab.paper.markup import Markup, table
from dtlab.text import wording
from dtlab.text.translate import _


def rows_table(data: Dataset, *, across: bool = False) -> Markup:
    """`across` lays the rows side by side, which suits a few rows of a few features."""
    schema = data.schema
    answers = [schema.classes[answer] if schema.classes else wording.exact(answer) for answer in data.y]
    lines: list[list[object]] = [[_("row"), *schema.names, schema.target]]
    for number, (values, answer) in enumerate(zip(data.X.tolist(), answers, strict=True), start=1):
        lines.append([number, *map(wording.cell, values, schema.features), answer])
    head, *body = zip(*lines, strict=True) if across else lines
    return table(head, body)
