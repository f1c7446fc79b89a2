"""Decision trees and tables on NumPy and pandas."""

from dtcore.learners.cart import TreeClassifier, TreeRegressor
from dtcore.notes import InputError
from dtcore.pruning.study import pruning_study
from dtcore.tables import read_table

__all__ = [
    "InputError",
    "TreeClassifier",
    "TreeRegressor",
    "pruning_study",
    "read_table",
]
