"""The `.battle` file: one SQLite database with the map, its art, and every step's outcome."""

SUFFIX = ".battle"
