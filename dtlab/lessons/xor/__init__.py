"""When greedy fails: XOR."""
