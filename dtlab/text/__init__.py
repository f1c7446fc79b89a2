"""Words: translation, the wording of conditions and numbers, and escaping for each medium."""
