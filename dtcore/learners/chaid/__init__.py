"""CHAID (Kass): merge the categories that answer alike, then split on the most significant feature."""

from dtcore.learners.chaid.classifier import CHAIDClassifier

__all__ = ["CHAIDClassifier"]
