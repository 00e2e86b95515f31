"""The actions that every rule set has."""

from rules.actions import (
    aftermath,
    area_attacks,
    drawings,
    fog,
    meters,
    moves,
    naming,
    orders,
    overrides,
    settings,
    several,
    sieges,
    sky,
    terrain,
    turns,
)
from rules.model.action import actions_in

COMMON_ACTIONS = actions_in(
    *(turns, moves, overrides, meters, settings, fog, drawings, terrain, sieges, area_attacks),
    *(several, naming, orders, aftermath, sky),
)
