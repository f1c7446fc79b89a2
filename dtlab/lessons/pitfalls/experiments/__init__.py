"""The made-up table and the numbers behind each tab of the lesson on pitfalls."""
