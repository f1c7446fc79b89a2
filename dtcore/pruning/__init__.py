"""How a grown tree is cut back, and how far."""
