"""A class on one laptop: python -m benchmarks.classroom"""
