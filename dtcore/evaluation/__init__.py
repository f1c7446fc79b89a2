"""How good a tree is: the honest workflow, metrics, curves, importances and new rows."""
