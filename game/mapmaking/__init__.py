"""Generating, painting, importing, checking and printing maps."""
