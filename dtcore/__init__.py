"""Decision trees and tables on NumPy and pandas."""

from dtcore.learners.c45 import C45Classifier
from dtcore.learners.cart import TreeClassifier, TreeRegressor
from dtcore.learners.id3 import ID3Classifier
from dtcore.notes import InputError
from dtcore.pruning.study import pruning_study
from dtcore.tables import read_table

__all__ = [
    "C45Classifier",
    "ID3Classifier",
    "InputError",
    "TreeClassifier",
    "TreeRegressor",
    "pruning_study",
    "read_table",
]
