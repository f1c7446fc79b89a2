"""The visitor's own data. It lives in their session and nowhere else."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import streamlit as st

from dtcore.data.dataset import Dataset
from dtlab.shell import link
from dtlab.shell.store import store

Origin = Literal["upload", "drawing"]


@dataclass(frozen=True)
class OwnData:
    data: Dataset
    name: str
    revision: int


def own_data() -> dict[str, OwnData]:
    """The visitor's upload and drawing, whichever they have."""
    tables: dict[str, OwnData] = st.session_state.setdefault("dt-own-data", {})
    return tables


def set_my_data(data: Dataset, name: str, origin: Origin = "upload") -> None:
    """Make `data` the data of every lesson. Offering the same rows again changes nothing."""
    before = own_data().get(origin)
    if before is None or not _same(before.data, data):
        own_data()[origin] = OwnData(data, name, before.revision + 1 if before else 0)
        use_my_data(origin)


def use_my_data(origin: Origin = "upload") -> None:
    """Turn the data picker back to the visitor's upload or drawing."""
    store().put("data", origin, "app")
    link.update_address()


def _same(first: Dataset, second: Dataset) -> bool:
    return first is second or (
        first.schema == second.schema
        and np.array_equal(first.X, second.X, equal_nan=True)
        and np.array_equal(first.y, second.y)
        and np.array_equal(first.weight, second.weight)
    )
