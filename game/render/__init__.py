"""Draws a view onto any surface."""
