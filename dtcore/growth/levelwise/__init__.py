"""CART, grown a whole level at a time. Start at `cart`, then `sweep`."""
