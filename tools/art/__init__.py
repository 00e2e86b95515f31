"""Draws everything in assets/ that is a picture."""
