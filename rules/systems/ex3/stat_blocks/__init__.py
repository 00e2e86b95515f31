"""Exalted 3e stat blocks from other tools, as the keys of a unit."""
