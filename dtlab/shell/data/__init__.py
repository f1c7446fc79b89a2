"""The data that lessons run on: generated sets, samples, and the visitor's own."""
