"""What we ship is what the reference programs were given, and what they gave back."""

import pandas as pd
import pytest

from tests.reference_keys import KEYS, SHIPPED, shared_table, shipped_table


@pytest.mark.parametrize("name", SHIPPED)
def test_a_sample_has_the_rows_of_its_reference_table(shared, name):
    ours, theirs = shipped_table(name), shared_table(shared, name)
    without_year = theirs.X.drop(columns="year", errors="ignore")
    pd.testing.assert_frame_equal(ours.X, without_year, check_dtype=False, check_exact=True)
    assert ours.y.tolist() == theirs.y.tolist()


def test_the_keys_are_unchanged_copies(shared):
    paths = sorted(KEYS.glob("*.json"))
    assert {path.name.partition(".")[0] for path in paths} == set(SHIPPED)
    for path in paths:
        original = shared / "reference" / "keys" / path.name
        assert path.read_text("utf-8") == original.read_text("utf-8"), path.name
