"""Each side's shape, colour and emblem."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from rules.mechanics import fog
from rules.model.battle import Battle
from rules.model.sides import COLOURS, EMBLEMS, Heraldry, Side

T = TypeVar("T")


def heraldry_of(battle: Battle) -> dict[str, Heraldry]:
    """A side that has chosen none gets what is free. One that the players have yet to meet changes no other's."""
    sides = {side.name: side for side in battle.sides}
    met = [sides[name] for name in fog.sides_met(battle, fog.seen(battle)) if name in sides]
    colours, emblems = {side.colour for side in met}, {side.emblem for side in met}
    heraldry = {}
    for place, name in enumerate(fog.sides_in_order(battle)):
        side = sides.get(name) or Side(name)
        colour, emblem = side.colour or _free(COLOURS, colours, place), side.emblem or _free(EMBLEMS, emblems, place)
        colours.add(colour)
        emblems.add(emblem)
        heraldry[name] = Heraldry(place, colour, emblem)
    return heraldry


def _free(choices: Sequence[T], taken: Collection[object], place: int) -> T:
    usual = choices[place % len(choices)]
    return next((choice for choice in (usual, *choices) if choice not in taken), usual)
