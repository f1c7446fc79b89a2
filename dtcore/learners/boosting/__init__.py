"""Gradient boosting: a sum of small trees, each fitted to what the trees before it got wrong."""
