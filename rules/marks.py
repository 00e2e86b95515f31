"""Drawings, labels and changes to the terrain, as actions."""

from rules.action import Action

ACTIONS: tuple[type[Action], ...] = ()
