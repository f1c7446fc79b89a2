"""Decision trees and tables on NumPy and pandas."""

from dtcore.learners.boosting.estimators import BoostedClassifier, BoostedRegressor
from dtcore.learners.c45 import C45Classifier
from dtcore.learners.cart import TreeClassifier, TreeRegressor
from dtcore.learners.forest import ForestClassifier, ForestRegressor
from dtcore.learners.id3 import ID3Classifier
from dtcore.learners.optimal.classifier import OptimalTreeClassifier
from dtcore.notes import InputError
from dtcore.pruning.study import pruning_study
from dtcore.tables import read_table

__all__ = [
    "BoostedClassifier",
    "BoostedRegressor",
    "C45Classifier",
    "ForestClassifier",
    "ForestRegressor",
    "ID3Classifier",
    "InputError",
    "OptimalTreeClassifier",
    "TreeClassifier",
    "TreeRegressor",
    "pruning_study",
    "read_table",
]
