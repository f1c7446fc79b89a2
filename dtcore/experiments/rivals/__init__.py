"""Experiments that set CART beside the other learners."""
