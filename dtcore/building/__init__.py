"""Trees built by hand: editing them, spelling them, and setting them against the algorithms."""
