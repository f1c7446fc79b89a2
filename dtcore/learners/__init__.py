"""The learners, with the interface of scikit-learn estimators."""
