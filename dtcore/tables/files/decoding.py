"""Bytes to text."""

import codecs

import chardet

from dtcore.notes import InputError, Note


def detect_encoding(raw: bytes) -> str:
    found = chardet.detect(
        raw, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True, max_bytes=len(raw)
    )
    if found["encoding"] is None:
        raise InputError(
            Note("binary_file", "This is not a table: the file is neither text (CSV, TSV) nor a workbook.")
        )
    return found["encoding"]


def decode(raw: bytes, encoding: str) -> str:
    try:
        return raw.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise InputError(
            Note("unknown_encoding", "There is no encoding called “{encoding}”.", encoding=encoding)
        ) from None
    except UnicodeError:
        raise InputError(
            Note(
                "wrong_encoding", "The file is not {encoding} text. Try another encoding.", encoding=encoding
            )
        ) from None


def encoding_notes(raw: bytes, encoding: str) -> list[Note]:
    """A legacy encoding can only be guessed, and a wrong guess garbles letters without any error."""
    if raw.isascii() or codecs.lookup(encoding).name.startswith("utf"):
        return []
    return [
        Note(
            "encoding_guessed",
            "The text was read as {encoding}. If letters look wrong, choose another encoding.",
            encoding=encoding,
        )
    ]
