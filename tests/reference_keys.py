"""The reference tables, and the trees that Weka and partykit grew on them."""

import json

import pandas as pd

from dtcore.data.dataset import Dataset


def load_key(shared, name):
    """A key such as "iris.j48", and the rows and columns that it was made from."""
    folder = shared / "reference"
    key = json.loads((folder / "keys" / f"{name}.json").read_text(encoding="utf-8"))
    return key, load_table(shared, key["dataset"], key["extra"]["features"], key["extra"].get("rows_used"))


def load_table(shared, name, features=None, rows=None):
    folder = shared / "reference"
    about = json.loads((folder / "datasets.json").read_text(encoding="utf-8"))[name]
    as_text = about["categorical"] + ([about["target"]] if about["task"] == "classification" else [])
    frame = pd.read_csv(
        folder / "data" / f"{name}.csv",
        dtype=dict.fromkeys(as_text, str),
        keep_default_na=False,
        na_values=[""],
    )
    frame = frame if rows is None else frame.iloc[rows]
    return Dataset.from_frame(frame[features or about["features"]], frame[about["target"]], about["task"])
