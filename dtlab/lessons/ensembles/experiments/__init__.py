"""The numbers behind each tab of the lesson on forests and boosting."""
