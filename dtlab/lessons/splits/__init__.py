"""Which question is best? Every candidate at any node, with its arithmetic."""
