"""The visitor's rows as tables to show: numbered as in their file, with the tree's answers."""

import numpy as np
import pandas as pd

from dtcore.arrays import Ints
from dtcore.tree.inspection import used_features
from dtcore.tree.routing import predict
from dtlab.lessons.your_data.work import Work
from dtlab.text import wording
from dtlab.text.translate import _

SHOWN_ROWS = 1_000


def numbered_rows(work: Work, places: Ints) -> pd.DataFrame:
    rows = work.table.frame.iloc[places]
    return pd.concat([pd.Series(work.table.row_numbers[places], rows.index, name=_("Row")), rows], axis=1)


def answered_rows(work: Work, rows: Ints) -> pd.DataFrame:
    """The first of these rows of the dataset: both answers, the tree's features, then the rest."""
    rows, result = rows[:SHOWN_ROWS], work.result
    table = numbered_rows(work, work.table_rows(rows))
    classes, answers = result.data.schema.classes, predict(result.tree, result.data.X[rows])
    digits = wording.answer_digits(result.tree)
    leading = {
        _("Actual"): result.data.take(rows).labels,
        _("Predicted"): np.asarray(classes)[answers]
        if classes
        else [float(wording.number(answer, digits)) for answer in answers],
    }
    used = [result.data.schema.names[column] for column in used_features(result.tree)]
    others = table.iloc[:, 1:].drop(columns=work.selection.target)
    others = others[[*used, *others.columns.drop(used)]]
    return pd.concat([table.iloc[:, :1], pd.DataFrame(leading, index=table.index), others], axis=1)
