"""Scripts for working on the lab, and the pieces that they share with the tests and benchmarks."""
