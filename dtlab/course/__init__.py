"""Scenes in order, with words: the course format, and the static site that is written from it."""
