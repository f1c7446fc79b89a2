"""A second file's numbers must be in the training table's units."""

import pytest

from dtcore import InputError, read_table
from dtcore.evaluation.second_file import score_table
from dtcore.evaluation.workflow import fit_and_evaluate
from dtcore.export.saved import load_model, to_json
from dtcore.tables import choose_columns


def answer(trained, cell):
    table = read_table(f"x,y\n10 {trained},low\n90 {trained},high\n")
    model = load_model(
        to_json(fit_and_evaluate(choose_columns(table.frame).data, reading=table.options).saved).encode()
    )
    return score_table(model, read_table(f"x\n{cell}\n", like=model.tree.schema)).rows["prediction"].item()


@pytest.mark.parametrize(
    ("trained", "cell"), [("kg", "70"), ("kg", "70 KG"), ("lbs", "70 lb"), ("USD", "$70")]
)
def test_the_same_unit_may_be_spelled_otherwise(trained, cell):
    assert answer(trained, cell) == "high"


def test_another_unit_is_refused():
    with pytest.raises(InputError, match="is in lb, but the tree was grown on kg"):
        answer("kg", "70 lb")
