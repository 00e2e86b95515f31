"""Resolving an action on a working copy of the battle, and the history of steps."""
