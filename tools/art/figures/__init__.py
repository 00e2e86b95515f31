"""Draws the troops, heroes and emblems in `assets/figures` and `assets/emblems`."""
