"""Where in a grid the table is: its header, its names and its rows of data."""
