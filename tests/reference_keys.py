"""The reference tables, and the trees that Weka, rpart, partykit and pystreed grew on them.

The keys of the tables that we ship lie in tests/keys. The other keys and tables lie in ../shared.
"""

import json
from typing import NamedTuple

import pandas as pd

from dtcore.data.dataset import Dataset
from tools.server import REPOSITORY

KEYS = REPOSITORY / "tests" / "keys"
SAMPLES = REPOSITORY / "assets" / "samples"


class Sample(NamedTuple):
    """A sample that we ship, and how the keys spell its columns and values where they differ from it."""

    file: str
    columns: dict
    values: dict


def _underscored(*names):
    return {name: name.replace(" ", "_") for name in names}


SHIPPED = {
    "iris": Sample("iris", _underscored("sepal length", "sepal width", "petal length", "petal width"), {}),
    "penguins": Sample(
        "penguins",
        {
            "bill length": "bill_length_mm",
            "bill depth": "bill_depth_mm",
            "flipper length": "flipper_length_mm",
            "body mass": "body_mass_g",
        },
        {},
    ),
    "wdbc": Sample("breast-cancer", {}, {}),
    "weather-nominal": Sample("weather", {}, {"windy": {"no": "FALSE", "yes": "TRUE"}}),
    "wine": Sample(
        "wine",
        _underscored("malic acid", "alcalinity of ash", "total phenols", "nonflavanoid phenols")
        | {"color intensity": "color_intensity", "OD280/OD315": "od280/od315_of_diluted_wines"},
        {"cultivar": {"cultivar 1": "class_0", "cultivar 2": "class_1", "cultivar 3": "class_2"}},
    ),
}


class Table(NamedTuple):
    X: pd.DataFrame
    y: pd.Series
    task: str

    def dataset(self):
        return Dataset.from_frame(self.X, self.y, self.task)


def shipped_table(name, features=None, rows=None):
    sample = SHIPPED[name]
    frame = pd.read_csv(SAMPLES / f"{sample.file}.csv").rename(columns=sample.columns).replace(sample.values)
    return _table(frame, features or frame.columns[:-1], frame.columns[-1], "classification", rows)


def shared_table(shared, name, features=None, rows=None):
    folder = shared / "reference"
    about = _read_json(folder / "datasets.json")[name]
    as_text = about["categorical"] + ([about["target"]] if about["task"] == "classification" else [])
    frame = pd.read_csv(
        folder / "data" / f"{name}.csv",
        dtype=dict.fromkeys(as_text, str),
        keep_default_na=False,
        na_values=[""],
    )
    return _table(frame, features or about["features"], about["target"], about["task"], rows)


def find_table(request, name):
    """From the samples if we ship it. Otherwise from ../shared, and without that the test is skipped."""
    return shipped_table(name) if name in SHIPPED else shared_table(request.getfixturevalue("shared"), name)


def find_key(request, name):
    """A key such as "iris.j48", and the `Table` that it was made from. Skips as `find_table` does."""
    path = KEYS / f"{name}.json"
    if not path.exists():
        return _shared_key(request.getfixturevalue("shared"), name)
    key = _read_json(path)
    # Our penguins have no `year`, which none of the trees in tests/keys asks about.
    features = [feature for feature in key["extra"]["features"] if feature != "year"]
    return key, shipped_table(key["dataset"], features, key["extra"].get("rows_used"))


def load_key(shared, name):
    """A key in ../shared, and the `Dataset` that it was made from."""
    key, table = _shared_key(shared, name)
    return key, table.dataset()


def load_table(shared, name, features=None, rows=None):
    return shared_table(shared, name, features, rows).dataset()


def _shared_key(shared, name):
    key = _read_json(shared / "reference" / "keys" / f"{name}.json")
    extra = key["extra"]
    return key, shared_table(shared, key["dataset"], extra["features"], extra.get("rows_used"))


def _table(frame, features, target, task, rows):
    frame = frame if rows is None else frame.iloc[rows]
    return Table(frame[features], frame[target], task)


def _read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))
