"""The lesson on traps that fool beginners: one scene for each."""
