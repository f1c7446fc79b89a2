"""The kinds of panel, as typed data. Each has a player of the same name in assets/stage/panels."""
