"""The lesson on missing values."""
