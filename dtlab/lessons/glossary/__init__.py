"""The glossary: each term in a sentence or two, with a link to the scene that shows it."""
