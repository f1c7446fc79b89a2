"""Show the work: the arithmetic of a whole tree or of one node, as a student would write it."""
