"""Drag a cut through one feature of a node, with its children and its gain following the hand."""

from dtlab.figures.cuts.candidates import (
    Cuts,
    candidate_name,
    criteria_beside,
    cuts_of,
    sides_of,
    tick_labels,
)
from dtlab.figures.cuts.chart import curve_style, cut_chart, gain_legend
from dtlab.figures.cuts.scene import (
    cut_arithmetic,
    cut_bars,
    cut_caption,
    cut_legend,
    cut_scene,
    cut_steps,
)

__all__ = [
    "Cuts", "candidate_name", "criteria_beside", "curve_style", "cut_arithmetic", "cut_bars", "cut_caption",
    "cut_chart", "cut_legend", "cut_scene", "cut_steps", "cuts_of", "gain_legend",
    "sides_of", "tick_labels",
]  # fmt: skip
