"""A course as static files: `build` reads each step from its real page, and `folder` writes the result."""
