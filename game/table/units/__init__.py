"""Bringing units in: the library of templates, imported stat blocks, and the unit form."""
