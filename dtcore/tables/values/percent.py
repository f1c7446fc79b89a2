"""Whether 5 is 5% or 500%, where a column is written both with and without the sign."""

import numpy as np

from dtcore.arrays import Bools, Floats
from dtcore.notes import InputError, Note
from dtcore.tables.training import Training
from dtcore.tables.values.column import TextColumn
from dtcore.tables.values.numbers import times_power_of_ten

# How far beyond the known values a number may be, and still be on their scale.
_SAME_SCALE = 1.5


def on_one_scale(
    column: TextColumn, values: Floats, percent: bool | None, training: Training | None
) -> tuple[Floats, list[Note]]:
    """The values as fractions, or on a training table's scale. `percent` is the user's word on a bare 5."""
    signed = np.asarray(column.numbers.units == "%") & ~np.isnan(values)
    bare = np.asarray(column.numbers.units == "") & (np.nan_to_num(values) != 0)
    largest = training.largest.get(column.name) if training else None
    trained_in_percent = training is not None and training.reading.units.get(column.name) == "%"
    may_ask = training is not None and column.name in (*training.required, training.schema.target)
    if signed.any() and not trained_in_percent and largest is not None and largest > _SAME_SCALE:
        if percent is None and may_ask:
            raise InputError(_signs_in_doubt(column, signed, largest))
        if percent:
            note = Note(
                "percent_points",
                "In “{column}”, 5% was read as 5, as in the training table.",
                column=column.name,
            )
            return np.where(signed, times_power_of_ten(values, 2), values), [note]
    note = Note(
        "percent", "In “{column}”, percentages were read as fractions: 50% is 0.5.", column=column.name
    )
    notes = [note] if signed.any() else []
    if not (bare.any() and (signed.any() or trained_in_percent)):
        return values, notes
    if percent is None and signed.any():
        is_beyond = np.abs(values[bare]).max() > max(1, _SAME_SCALE * np.abs(values[signed]).max())
        percent = bool(is_beyond and (trained_in_percent or column.count(signed) >= column.count(bare)))
    if percent is None and may_ask and not _are_fractions(values[bare], largest):
        raise InputError(_bare_in_doubt(column, bare))
    values = np.where(bare, times_power_of_ten(values, -2), values) if percent else values
    note = Note(
        "bare_among_percent",
        "In “{column}”, “{value}” (row {row}) has no % sign, and was read as {percent:g}%.",
        percent=float(values[column.codes][bare[column.codes]][0] * 100),
        **column.example(bare),
    )
    return values, [*notes, note]


def _are_fractions(values: Floats, largest: float | None) -> bool:
    """As a workbook holds its percentages: 0.05 for 5%."""
    is_within = np.abs(values).max() <= (1 if largest is None else _SAME_SCALE * largest)
    return bool(is_within and (values != np.round(values)).any())


def _bare_in_doubt(column: TextColumn, bare: Bools) -> Note:
    return Note(
        "percent_in_doubt",
        "The tree was grown on percentages in “{column}”, but “{value}” (row {row}) has no % sign. "
        "Does it mean {value}%?",
        **column.example(bare),
    )


def _signs_in_doubt(column: TextColumn, signed: Bools, largest: float) -> Note:
    return Note(
        "percent_in_doubt",
        "“{column}” has “{value}” in row {row}, but the tree was grown on numbers up to {largest:g} "
        "with no % sign. Were those percentages?",
        largest=largest,
        **column.example(signed),
    )
