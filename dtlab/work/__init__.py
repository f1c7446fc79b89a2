"""Show the work: a small tree's whole derivation, node by node, as a student would write it."""

from dtlab.work.derivation import derivation, too_large
from dtlab.work.show import show_the_work, show_work_with_choices

__all__ = ["derivation", "show_the_work", "show_work_with_choices", "too_large"]
