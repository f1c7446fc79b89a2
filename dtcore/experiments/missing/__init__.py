"""Remove values on purpose, and compare five ways of living with the blanks."""
