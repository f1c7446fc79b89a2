"""Seeded tables with everything that trips an export, and rows that probe each split of their trees."""

import json
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from dtcore import C45Classifier, ID3Classifier, TreeClassifier, TreeRegressor, read_table
from dtcore.data.dataset import Dataset
from dtcore.export.saved import to_json
from dtcore.tree import phrases
from dtcore.tree.routing import descend
from dtcore.tree.splits import SHARED

HOSTILE = [
    'say "hi"', "it's", "back\\", "two\nlines", "=1+1", "'); DROP TABLE t; --", '"""', "{0.__class__}",
    "<b>&amp;", "![x](y)", "年龄", "\r\x1b[2J", "*/ %s ?", "@SUM(A1)", "None",
]  # fmt: skip
LEARNERS = {
    "cart": TreeClassifier,
    "numbers": TreeRegressor,
    "id3": ID3Classifier,
    "c45": partial(C45Classifier, prune=False, min_samples_leaf=1),
}
# Every mix of cells has its own answer, so a tree must tell them all apart.
POSTCODES = "zip,member,x,y\n" + "".join(
    f"{','.join(cells)},class {number}\n"
    for number, cells in enumerate(
        product(["02134", "00501", "10001", ""], ["TRUE", "FALSE", ""], ["0", "2.5", "NA"])
    )
)


def model_of_text(table, learner=TreeClassifier):
    """A model of a file as the lab reads it, and its answers. The target is the last column."""
    frame = read_table(table.encode()).frame
    X = frame.iloc[:, :-1]
    model = learner().fit(X, frame.iloc[:, -1])
    return model, model.predict(X).tolist()


def awkward_table(seed, names=HOSTILE, n_rows=90):
    """Short decimals, wild floats, neighbouring floats, dates to the microsecond, categories, and blanks."""
    rng = np.random.default_rng(seed)
    start = rng.normal()
    unit = rng.choice([1, 10**6, 86_400 * 10**6])
    columns = [
        rng.integers(-9, 9, n_rows) / 10,
        rng.normal(size=n_rows) * 10.0 ** rng.integers(-30, 30),
        start + np.spacing(start) * rng.integers(0, 6, n_rows),
        pd.to_datetime(1_700_006_400 * 10**6 + rng.integers(-9, 9, n_rows) * unit, unit="us"),
        rng.choice(names[:3], n_rows),
        rng.choice(names, n_rows),
    ]
    X = pd.DataFrame(dict(zip(rng.permutation(names).tolist(), columns, strict=False)))
    return X.mask(rng.random(X.shape) < rng.choice([0, 0.25], X.shape[1])), rng


def awkward_model(learner, seed, names=HOSTILE):
    """A fitted model, its training rows, and more rows to try it on."""
    X, rng = awkward_table(seed, names)
    labels = [names[-3:], [1, 2, 10], [False, True], [0.5, -1.5]][seed % 4]
    y = rng.normal(size=len(X)) if learner == "numbers" else rng.choice(labels, len(X))
    model = LEARNERS[learner]().fit(X, y)
    return model, Dataset.with_schema(model.schema_, X, y), probes(model.tree_, X, rng)


def probes(tree, X, rng):
    """The training rows, then copies with blanks, new categories, and values on and beside each threshold."""
    more = X.sample(400, replace=True, random_state=rng).reset_index(drop=True)
    for column, feature in enumerate(tree.schema.features):
        values = _awkward_values(tree, column, feature)
        if values:
            drawn = pd.Series([values[index] for index in rng.integers(len(values), size=len(more))])
            more[feature.name] = more[feature.name].mask(rng.random(len(more)) < 0.5, drawn)
    return pd.concat([X, more.mask(rng.random(more.shape) < 0.1)], ignore_index=True)


def _awkward_values(tree, column, feature):
    if feature.is_categorical:
        return [*feature.categories, "never seen"]
    conditions = [tree.condition(node) for node in range(1, len(tree))]
    edges = [held.high for held in conditions if held.feature == column and held.high < np.inf]
    if feature.kind == "date":
        step = pd.Timedelta(1, "us")
        return [pd.Timestamp(phrases.last_moment(edge)) + n * step for edge in edges for n in (-1, 0, 1)]
    return [np.nextafter(edge, toward) for edge in edges for toward in (-np.inf, edge, np.inf)]


def is_blended(tree, X):
    """Rows that meet a split which shares them out."""
    blended = np.zeros(len(X), dtype=bool)
    for here in descend(tree, X):
        for node in np.unique(here.node[~tree.is_leaf[here.node]]).tolist():
            rows = here.row[here.node == node]
            blended[rows[tree.splits[node].branches(X, rows) == SHARED]] = True
    return blended


def as_dicts(frame):
    """Rows of plain Python values, with None for a blank."""
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def chain(depth):
    """A model as deep as asked: each split peels off one row."""
    X = pd.DataFrame({"x": np.arange(depth + 1.0)})
    return TreeClassifier().fit(X, np.arange(depth + 1) % 2), X


def saved_chain(depth):
    """The file of such a model, written out, since growing it takes time as its depth squared."""

    def node(first, last):
        counts = [len(range(first + (first + label) % 2, last + 1, 2)) for label in (0, 1)]
        return {"rows": sum(counts), "weight": sum(counts), "value": counts, "impurity": 0.5 * all(counts)}

    nodes = []
    for row in range(depth):
        split = {
            "feature": 0,
            "kind": "threshold",
            "threshold": row + 0.5,
            "missing": 1,
            "saw_missing": False,
        }
        nodes += [node(row, depth) | {"split": split, "children": [2 * row + 1, 2 * row + 2]}, node(row, row)]
    document = json.loads(to_json(chain(1)[0].tree_))
    return json.dumps(document | {"nodes": [*nodes, node(depth, depth)]}).encode()
