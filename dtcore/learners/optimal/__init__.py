"""Trees with provably the fewest training errors, at depth 1 to 3."""
