"""Where the player's files are served: see dtlab/web."""

FOLDER_NAME = "stage-files"
