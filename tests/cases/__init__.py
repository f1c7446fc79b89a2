"""Small made-up tables that other tree tools get wrong. The target is the last column."""

from pathlib import Path

CASE_FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.csv"))}
