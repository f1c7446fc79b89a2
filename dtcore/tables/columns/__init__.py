"""Which column to predict, and from which others."""
