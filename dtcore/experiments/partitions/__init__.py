"""How a tree carves up the plane, and what turning or rescaling the data does to that."""
