from math import nan

import pytest

from dtlab.lessons.draw.experiment import MAX_POINTS, Sketch


def test_points_are_rounded_and_those_off_the_canvas_left_out():
    sketch = Sketch().with_points([(1.234, 5), (-1, 5), (5, 11), (nan, 1)], 1)
    assert sketch.points == ((1.23, 5, 1),)


def test_erasing_removes_every_point_at_a_place():
    sketch = Sketch().with_points([(1, 1), (2, 2)], 0).with_points([(1, 1)], 1)
    assert sketch.without([(1.0, 1.0), (9, 9)]).points == ((2, 2, 0),)


def test_a_class_keeps_its_place_when_an_earlier_one_is_unused():
    data = Sketch().with_points([(1, 1)], 0).with_points([(2, 2)], 2).dataset()
    assert (data.y.tolist(), data.labels.tolist()) == ([0, 2], ["A", "C"])


def test_the_limits_hold():
    assert len(Sketch().with_points([(1, 1)] * (MAX_POINTS + 5), 0)) == MAX_POINTS
    with pytest.raises(ValueError, match="no class"):
        Sketch().with_points([(1, 1)], 4)
