"""The usual decision-tree demo: a slider, a scikit-learn refit, and Matplotlib's pictures."""

import matplotlib.pyplot as plt
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, plot_tree

DEPTHS = range(1, 9)

st.set_page_config(layout="wide")
X, y = make_moons(500, noise=0.2, random_state=0)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
leaf = st.slider("Min rows in a leaf", 1, 50, key="leaf")
models = [DecisionTreeClassifier(max_depth=d, min_samples_leaf=leaf).fit(X_train, y_train) for d in DEPTHS]
model = models[DEPTHS.index(3)]

figure, (tree, partition, curves) = plt.subplots(1, 3, figsize=(13, 4))
plot_tree(model, filled=True, ax=tree)
DecisionBoundaryDisplay.from_estimator(model, X, response_method="predict", alpha=0.3, ax=partition)
partition.scatter(*X.T, c=y, s=12)
curves.plot(DEPTHS, [each.score(X_train, y_train) for each in models], label="training")
curves.plot(DEPTHS, [each.score(X_test, y_test) for each in models], label="test")
curves.legend()
st.pyplot(figure)
plt.close(figure)
