"""C4.5, as Weka's J48 has it: gain ratio, rows shared between branches, and pessimistic pruning."""

from dtcore.learners.c45.classifier import C45Classifier

__all__ = ["C45Classifier"]
