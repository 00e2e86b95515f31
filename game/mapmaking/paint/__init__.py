"""Editing a map and its scenario: `MapDraft(path)` opens either, and `DraftSaver(draft).save(path)` writes both."""
