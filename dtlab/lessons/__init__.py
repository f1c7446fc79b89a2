"""One package for each page: its scenes and its sections."""
