"""Pings, the ruler, templates, drawing and brushes: each is one input mode."""
