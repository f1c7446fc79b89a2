"""Make your own data: draw it, or type it."""
