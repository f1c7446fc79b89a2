"""Drag a cut through one feature of a node, with its children and its gain following the hand."""

from dtlab.figures.cuts.candidates import Cuts, criteria_beside, cuts_of, sides_of
from dtlab.figures.cuts.curves import curve_style, gain_legend
from dtlab.figures.cuts.labels import candidate_name, tick_labels
from dtlab.figures.cuts.readouts import cut_arithmetic, cut_bars, cut_caption, cut_steps
from dtlab.figures.cuts.scene import cut_chart, cut_legend, cut_scene

__all__ = [
    "Cuts", "candidate_name", "criteria_beside", "curve_style", "cut_arithmetic", "cut_bars", "cut_caption",
    "cut_chart", "cut_legend", "cut_scene", "cut_steps", "cuts_of", "gain_legend",
    "sides_of", "tick_labels",
]  # fmt: skip
