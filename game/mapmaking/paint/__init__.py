"""Editing a map and its scenario: `Draft(path)` opens either, and `Saves(draft).save(path)` writes both."""
