"""Tables as numbers: what the columns mean, the rows to learn from, and rows to hold out."""
