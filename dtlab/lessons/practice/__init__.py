"""Practice: problems with checked answers, and worksheets to print."""
