import numpy as np
import pandas as pd
import pytest

from dtcore import read_table
from dtcore.data.dataset import Dataset
from dtcore.tables import choose_columns
from dtlab.lessons.missing.controls import MOONS
from dtlab.lessons.missing.experiment import Removal, compare
from tests.harness import change, open_page, press, text_of, widget


def test_a_prompt_is_answered_from_the_run_on_screen():
    accuracy = compare(MOONS.load(), Removal(1, 0, 0, "column"), [0.4])[0].accuracy
    app = press(open_page("/missing?data=iris&tab=later"), "try-dropping")
    assert app.query_params["cause"] == "column"
    assert f"scores {accuracy[0]:.1%}, while simply filling scores {accuracy[1]:.1%}" in text_of(app).replace(
        "\\", ""
    )


def test_the_other_column_is_never_the_one_that_loses_values():
    app = change(open_page("/missing?data=iris"), "driver", 0)
    assert widget(change(app, "column", 0), "driver").value != 0


@pytest.mark.parametrize("name", ["watermelon-2.0-alpha", "labor", "vote"])
@pytest.mark.parametrize("tab", ["compare", "row", "later"])
def test_real_tables_with_blanks_of_their_own(shared, name, tab):
    data = choose_columns(read_table(shared / "reference" / "data" / f"{name}.csv").frame).data
    app = open_page(f"/missing?tab={tab}&cause=column", upload=data)
    assert not app.error
    assert "cannot serve" not in text_of(app)


def test_a_table_with_one_column_is_refused_with_the_reason():
    data = Dataset.from_frame(pd.DataFrame({"x": np.arange(20)}), np.arange(20) % 2)
    assert "at least two columns" in text_of(open_page("/missing", upload=data))
