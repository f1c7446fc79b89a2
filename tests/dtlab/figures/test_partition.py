import numpy as np
import pandas as pd
import pytest

from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.data.schema import Feature
from dtcore.learners.cart import cart_for
from dtcore.tree.routing import leaf_of
from dtlab.figures.axes import FeatureAxis, round_ticks, shares_along
from dtlab.figures.partition import Plane, partition_panel


def mixed_data(seed):
    """A category and a date, both with blanks."""
    rng = np.random.default_rng(seed)
    days = pd.Series(pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 900, 120), "D"))
    frame = pd.DataFrame({"kind": rng.choice([*"abcde", None], 120), "day": days.mask(rng.random(120) < 0.1)})
    return Dataset.from_frame(frame, rng.integers(0, 3, 120))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "values",
    [
        [-1.7e308, 3e306, 1.6e308],
        [-1.5e308, np.nan, 1.2e308],
        [1.7e308, 1.7e308],
        [-6e-311, 0, 9e-311],
        [0, 5e-324],
        [1, 1 + 2e-16, np.nan],
    ],
)
def test_an_axis_holds_any_floats(values):
    laid_out = FeatureAxis.of(Feature("x"), np.array(values))
    axis, places = laid_out.axis, laid_out.place(np.array(values))
    shares = shares_along(places, axis.low, axis.high)
    assert ((shares > 0) & (shares <= 1)).all()
    numbers = [(place, label) for place, label in axis.ticks if label != "missing"]
    assert len(numbers) >= 2
    assert all(axis.low <= place == float(label) <= axis.high for place, label in numbers)


@pytest.mark.parametrize("data", [generate("spiral"), generate("surface"), *map(mixed_data, range(4))])
def test_leaves_tile_the_plane_and_each_row_is_drawn_in_its_own(data):
    tree = cart_for(data.schema).fit_dataset(data).tree_
    panel = partition_panel(data, tree)
    boxes = [(leaf, box) for leaf in tree.leaves for box in panel.regions.shapes[leaf]]
    left, right, bottom, top = Plane.of(data).box
    assert sum((r - le) * (t - b) for _leaf, (le, r, b, t) in boxes) == pytest.approx(
        (right - left) * (top - bottom)
    )
    for x, y, own in zip(panel.points.x, panel.points.y, leaf_of(tree, data.X), strict=True):
        assert [leaf for leaf, (le, r, b, t) in boxes if le < x <= r and b < y <= t] == [own]


def test_a_tree_that_asks_about_a_third_feature_is_refused():
    data = Dataset.from_frame(np.array([[0, 0, 0], [0, 0, 1]]), ["a", "b"])
    with pytest.raises(ValueError, match="not on the axes"):
        partition_panel(data, cart_for(data.schema).fit_dataset(data).tree_)


def test_ticks_are_round_numbers():
    assert round_ticks(-0.05, 0.63) == [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
    assert round_ticks(1_700_000_000.5, 1_700_000_009) == [1_700_000_000 + k for k in (2, 4, 6, 8)]
