"""Write a table's rows as CSV, with a saved model's answer for each in a `prediction` column."""

import argparse
from functools import partial
from pathlib import Path

from dtcore.evaluation.second_file import score_table, settled_by
from dtcore.export.saved import load_model
from dtcore.export.spreadsheet import to_csv
from dtcore.tables import read_table
from dtcore.tables.read import read_bytes
from dtlab.cli.output import check_destination, deliver, tell
from dtlab.cli.reading import add_reading_arguments, read_options
from dtlab.text import wording
from dtlab.text.translate import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL.json", help="from `dtlab tree --format json`")
    parser.add_argument("file", type=Path, metavar="FILE", help="a table with the model's columns")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="default: standard output")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    check_destination(arguments.output, [arguments.model, arguments.file])
    model = load_model(arguments.model)
    schema = model.tree.schema
    # A pipe can be read only once.
    read = partial(read_table, read_bytes(arguments.file), read_options(arguments), like=schema)
    table = read()
    if settled := settled_by(model, table):
        table = read(**settled)
    scored = score_table(model, table)
    deliver(to_csv(scored.rows), arguments.output)
    tell([*table.notes, *scored.notes])
    if scored.labelled is not None and scored.score is not None:
        sentence = _("Rows that have “{target}” ({count:,}): {score}.")
        score = wording.named_score(scored.score, schema)
        tell([sentence.format(target=schema.target, count=len(scored.labelled), score=score)])
