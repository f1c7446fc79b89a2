"""How a tree is grown: impurity, the candidate splits of a node, and when to stop."""
