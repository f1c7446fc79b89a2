"""Trees with provably the fewest training errors, at depth 1 to 3.

classifier.py is the learner. problem.py turns a node's rows into orderings, search.py finds the best tree
over them, and cost.py refuses a search that would take too long.
"""
