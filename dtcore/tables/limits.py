"""How large a table may be."""

from dtcore.notes import InputError, Note

MEGABYTE = 2**20
MAX_FILE_MB = 25
MAX_UNZIPPED_MB = 200
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 5_000_000
MAX_CLASSES = 100

# Titles, a header and totals are rows of the file but not of the table.
SPARE_ROWS = 100


def check_file_size(n_bytes: int) -> None:
    if n_bytes > MAX_FILE_MB * MEGABYTE:
        raise InputError(Note("file_too_large", "The file is larger than {limit} MB.", limit=MAX_FILE_MB))


def check_unzipped_size(n_bytes: int) -> None:
    if n_bytes > MAX_UNZIPPED_MB * MEGABYTE:
        raise InputError(
            Note("unzipped_too_large", "The workbook unzips to more than {limit} MB.", limit=MAX_UNZIPPED_MB)
        )


def check_shape(n_rows: int, n_columns: int) -> None:
    if n_columns > MAX_COLUMNS:
        raise InputError(
            Note("too_many_columns", "The table has more than {limit:,} columns.", limit=MAX_COLUMNS)
        )
    if n_rows > MAX_ROWS:
        raise InputError(Note("too_many_rows", "The table has more than {limit:,} rows.", limit=MAX_ROWS))
    if n_rows * n_columns > MAX_CELLS:
        raise InputError(Note("too_many_cells", "The table has more than {limit:,} cells.", limit=MAX_CELLS))
