"""The lessons on splits, algorithms, missing values and other learners, given what they do not expect."""

import numpy as np
import pandas as pd
import pytest

from dtcore.data.dataset import Dataset
from dtcore.tree.splits import ThresholdSplit
from dtlab.lessons.your_data.distribution import distribution_scene
from dtlab.shell.settings import Setting
from dtlab.shell.store import DATA_SETTINGS, TAB, VIEW_SETTINGS
from tests.harness import click_tab, components, open_page, press, tab_labels, text_of

VIEWS = [
    *(f"/splits?tab={tab}" for tab in ("cut", "mix", "candidates")),
    *(
        f"/algorithms?table=chosen&pruned=chosen&tab={tab}"
        for tab in ("trees", "node", "id", "one-hot", "pruning")
    ),
    *(f"/missing?tab={tab}" for tab in ("compare", "row", "later")),
    *(f"/beyond?table=chosen&tab={tab}" for tab in ("conditional", "chaid", "oblique", "soft")),
]


def small_table(scales=(1, 1)):
    rng = np.random.default_rng(0)
    numbers = rng.uniform(-1, 1, (48, 2))
    X = pd.DataFrame(np.where(rng.random((48, 2)) < 0.05, np.nan, numbers * scales), columns=["a", "b"])
    return Dataset.from_frame(X.assign(c=rng.choice(list("pqr"), 48)), numbers.sum(axis=1) > 0)


@pytest.mark.parametrize("view", VIEWS)
def test_no_setting_that_is_out_of_range_for_the_data_breaks_a_view(view, monkeypatch):
    read, value = set(), Setting.value.fget
    monkeypatch.setattr(Setting, "value", property(lambda setting: read.add(setting.id) or value(setting)))
    open_page(view, upload=small_table())
    names = read - {*DATA_SETTINGS, *VIEW_SETTINGS, TAB, "table", "pruned"}
    assert names
    for text in ("99", "-1", "RRRRRRRRRLLL"):
        app = open_page(view + "".join(f"&{name}={text}" for name in names), upload=small_table())
        assert not app.error
        assert components(app, "stage") or "is a leaf" in text_of(app)


@pytest.mark.parametrize("view", VIEWS)
def test_the_largest_and_smallest_floats_work_or_are_refused_with_the_reason(view):
    app = open_page(view, upload=small_table((1.7e308, 1e-310)))
    assert not app.error
    is_refused = "too large, or too small" in text_of(app).replace("\\", "")
    assert is_refused == view.endswith(("conditional", "oblique", "soft"))


@pytest.mark.parametrize("address", ["splits", "algorithms", "missing", "beyond"])
def test_every_tab_shows_the_chosen_data_or_says_that_it_does_not(address):
    app = open_page(f"/{address}", upload=small_table())
    for label in tab_labels(app):
        text = text_of(click_tab(app, label)).replace("\\", "")
        assert "This is your own data" in text or "“upload.csv”" in text, label


@pytest.mark.parametrize("view", ["algorithms?tab=one-hot", "algorithms?tab=pruning", "beyond?tab=chaid"])
def test_one_click_puts_the_chosen_data_in_place_of_a_made_up_table(view):
    app = press(open_page(f"/{view}", upload=small_table()), "use-chosen-data")
    assert "This is your own data" in text_of(app)
    assert "made" not in " ".join(caption.value for caption in app.caption)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", [1.7e308, 1e-310])
def test_a_nodes_histogram_holds_every_row_at_any_scale(scale):
    data = small_table((scale, 1))
    bars = distribution_scene(data, ThresholdSplit(0, 0.0)).layout.figure["data"]
    assert sum(bar["y"].sum() for bar in bars) == np.isfinite(data.X[:, 0]).sum()
    assert 1e-5 < np.ptp(bars[0]["x"]) < 10
