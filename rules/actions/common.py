"""The actions that every rule set has."""

from rules.actions import areas, drawings, fog, meters, moves, overrides, settings, sieges, terrain, turns
from rules.model.action import Action

COMMON_ACTIONS: tuple[type[Action], ...] = tuple(
    action
    for module in (turns, moves, overrides, meters, settings, fog, drawings, terrain, sieges, areas)
    for action in module.ACTIONS
)
