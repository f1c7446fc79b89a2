"""Write a table's rows again, with a saved model's answer for each in a `prediction` column."""

import argparse
from pathlib import Path

from dtcore.evaluation.second_file import score_table, typed_rows
from dtcore.export.saved import load_model
from dtcore.export.spreadsheet import to_csv, to_xlsx
from dtcore.notes import InputError, Note
from dtcore.tables import read_table
from dtlab.cli.output import check_destination, deliver, tell
from dtlab.cli.reading import add_reading_arguments, read_options
from dtlab.text import wording
from dtlab.text.translate import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL.json", help="from `dtlab tree --format json`")
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a table with the columns that the tree asks about"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="a .csv or .xlsx file; default: standard output"
    )
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    check_destination(arguments.output, [arguments.model, arguments.file])
    model = load_model(arguments.model)
    schema = model.tree.schema
    try:
        table = read_table(arguments.file, read_options(arguments), like=model)
    except InputError as error:
        if error.note.code != "percent_in_doubt":
            raise
        raise InputError(
            Note(
                "percent_unanswered",
                "{question} Answer with --percent yes or --percent no.",
                question=error.note,
            )
        ) from None
    scored = score_table(model, table)
    is_workbook = arguments.output and arguments.output.suffix.lower() == ".xlsx"
    deliver(to_xlsx(*typed_rows(scored, table)) if is_workbook else to_csv(scored.rows), arguments.output)
    tell([*table.notes, *scored.notes])
    if scored.labelled is not None and scored.score is not None:
        sentence = _("Rows that have “{target}” ({count:,}): {score}.")
        score = wording.named_score(scored.score, schema)
        tell([sentence.format(target=schema.target, count=len(scored.labelled), score=score)])
