"""Every measure of every feature at one node: the table, its verdict and its arithmetic."""
