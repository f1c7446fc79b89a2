"""The `dtlab` command: one module for each thing that it does."""
