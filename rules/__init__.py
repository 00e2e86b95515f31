"""The game itself: no screen, no files, no clock."""
