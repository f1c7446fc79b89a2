"""A tree as text, rules, SQL, Python and a model file. Each answers exactly as the tree does, or says so."""
