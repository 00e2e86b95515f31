"""Draws groups, individuals and their labels."""
