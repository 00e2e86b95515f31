"""Fog of war: what the players can see of the field."""

from rules.action import Action
from rules.resolution import Resolution

ACTIONS: tuple[type[Action], ...] = ()


def after_action(r: Resolution) -> None:
    """Marks as secret the lines about units that the players cannot see."""
