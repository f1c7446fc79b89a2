"""The one tree type: its splits, the conditions they stand for, and how rows travel down it."""
