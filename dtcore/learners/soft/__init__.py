"""Soft trees: every row goes down every branch by degrees, so that all the cuts can be trained together."""

from dtcore.learners.soft.classifier import SoftTreeClassifier, sharpened

__all__ = ["SoftTreeClassifier", "sharpened"]
