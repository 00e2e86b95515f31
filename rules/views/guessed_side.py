"""A save may hold its first side as the players' only because none was named. That side may be their enemy."""

from msgspec.structs import replace

from rules.model.battle import Battle
from rules.model.fog import Area


def without_guess(battle: Battle) -> Battle:
    """With no side as the players', and no ground explored, if theirs may have been that guess."""
    if battle.players_named or not battle.sides or battle.players != (battle.sides[0].name,):
        return battle
    if any(unit.player and unit.side in battle.players for unit in battle.units.values()):
        return battle
    return replace(battle, players=(), fog=replace(battle.fog, explored=Area(), exposed=(), met=(), ranks=None))
