import numpy as np
import pandas as pd
import pytest

from dtcore.evaluation.recipe import Recipe
from dtcore.evaluation.workflow import fit_and_evaluate
from dtcore.export.reproduce import Origin, reproducing_code
from dtcore.export.saved import to_json
from dtcore.tables import ReadOptions, choose_columns, read_table

CLASS, NUMBER = 'it\'s \\ "good"', "price"


@pytest.mark.parametrize(
    ("target", "recipe", "time_column", "n_rows"),
    [
        (CLASS, Recipe(), None, 200),
        (CLASS, Recipe(pruning="best", seed=3, max_depth=4), None, 200),
        (CLASS, Recipe(ccp_alpha=0.01), None, 200),
        (CLASS, Recipe(), None, 20),
        (CLASS, Recipe("id3"), None, 200),
        (CLASS, Recipe("c45"), "day", 200),
        (NUMBER, Recipe(), "day", 200),
    ],
)
def test_the_printed_code_grows_the_same_tree(tmp_path, capsys, target, recipe, time_column, n_rows):
    rng = np.random.default_rng(0)
    x, grade = rng.normal(size=n_rows).round(2), rng.integers(1, 5, n_rows)
    frame = pd.DataFrame({"id": np.arange(n_rows), "x": x, "grade": grade, "spare": x})
    frame["day"] = pd.Timestamp("2025-01-01") + pd.to_timedelta(rng.integers(0, 90, n_rows), "D")
    frame[CLASS] = np.where(x + grade % 2 + rng.normal(size=n_rows) > 0, "yes", "no")
    frame[NUMBER] = pd.Series(3 * x + rng.normal(size=n_rows)).round(2).mask(rng.random(n_rows) < 0.1)
    path = tmp_path / "it's a table.csv"
    frame.to_csv(path, index=False, sep=";")
    origin = Origin(str(path), ReadOptions(separator=";", kinds={"grade": "category"}), ["id"], ["spare"])

    table = read_table(path, origin.options).frame
    chosen = choose_columns(table, target, keep=origin.keep, drop=origin.drop)
    result = fit_and_evaluate(
        chosen.data, recipe, times=table[time_column].iloc[chosen.rows] if time_column else None
    )
    names = {}
    exec(reproducing_code(result, origin), names)

    assert result.tree.n_leaves > 1
    assert to_json(names["model"].tree_) == to_json(result.tree)
    assert float(capsys.readouterr().out) == result.model.score_dataset(result.scored_data)
