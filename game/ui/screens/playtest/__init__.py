"""Playtesting in the window. Its screen is imported when it is asked for, to keep starting quick."""
