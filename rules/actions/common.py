"""The actions that every rule set has."""

from rules.actions import (
    aftermath,
    areas,
    drawings,
    fog,
    meters,
    moves,
    naming,
    overrides,
    settings,
    several,
    sieges,
    terrain,
    turns,
)
from rules.model.action import Action

COMMON_ACTIONS: tuple[type[Action], ...] = tuple(
    action
    for module in (
        *(turns, moves, overrides, meters, settings, fog, drawings, terrain, sieges, areas),
        *(several, naming, aftermath),
    )
    for action in module.ACTIONS
)
