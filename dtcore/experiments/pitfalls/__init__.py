"""Traps that fool beginners, each on made-up rows whose true rule is known, and each with its cure."""
