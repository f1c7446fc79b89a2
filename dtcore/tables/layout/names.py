"""A distinct name for every column."""

from collections.abc import Collection, Sequence

from dtcore.notes import Note
from dtcore.tables.limits import MAX_COLUMNS
from dtcore.tables.training import Training


def numbered_names(n_columns: int) -> list[str]:
    return [f"column {place}" for place in range(1, n_columns + 1)]


def names_by_place(training: Training, n_columns: int) -> list[str]:
    """The training table's columns, with or without the target, if that makes `n_columns` of them."""
    columns = list(training.reading.kinds)
    if not set(training.names) <= set(columns):
        # A model that does not list that table's columns still tells their places if they were numbered.
        numbered = numbered_names(MAX_COLUMNS)
        if not set(training.names) <= set(numbered):
            return []
        columns = numbered[: max(map(numbered.index, training.names)) + 1]
    features = [name for name in columns if name != training.schema.target]
    return next((names for names in (columns, features) if len(names) == n_columns), [])


def distinct_names(header: Sequence[str]) -> tuple[list[str], list[Note]]:
    names: list[str] = []
    notes: list[Note] = []
    for place, cell in enumerate(header, start=1):
        name = stem = cell or f"unnamed {place}"
        copy = 1
        while name in names or (name != cell and name in header):
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
        if not cell:
            notes.append(
                Note(
                    "blank_name",
                    "Column {place} has no name, and is called “{name}”.",
                    place=place,
                    name=name,
                )
            )
        elif name != cell:
            notes.append(
                Note(
                    "repeated_name",
                    "Another column is also “{column}”, so it is called “{name}”.",
                    column=cell,
                    name=name,
                )
            )
    return names, notes


def respell(names: Sequence[str], expected: Collection[str]) -> list[str]:
    """The names, in the `expected` spelling where only case or outer spaces differ."""
    absent = {name.strip().casefold(): name for name in expected if name not in names}
    return [name if name in expected else absent.pop(name.casefold(), name) for name in names]
