"""What a browser fetches before a page runs: the HTML, scripts, styles and fonts."""
