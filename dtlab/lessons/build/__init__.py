"""Build a tree by hand, and see whether it beats the algorithm."""
