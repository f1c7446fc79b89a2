"""The start page: one row goes down a small tree."""
