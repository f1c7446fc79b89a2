"""Builders of the pictures that lessons share: colours, trees, partitions and curves."""
