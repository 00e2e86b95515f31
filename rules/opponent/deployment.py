"""Where the computer draws up a side: troops to the front, shooters on high ground, and horsemen on the wings."""

from collections.abc import Iterator
from statistics import fmean

from rules import play
from rules.actions.moves import Move
from rules.base.errors import Refusal
from rules.field.squares import Square, between, nearest_to
from rules.mechanics.deployment import zone_of
from rules.mechanics.positions import centre
from rules.mechanics.victory import zone_named
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.opponent.situation import Situation

MOST_SQUARES = 400  # of a zone, that are weighed
MOST_TRIES = 12
SECOND_LINE, REAR = 2, 5  # squares behind the front
WING = 5  # squares from the main body
COVER = {"none": 0, "light": 1, "heavy": 2.5}


def deployment_moves(battle: Battle, side: str) -> Iterator[Move]:
    """The moves that put its units in place, largest first. Players' characters and passengers stay as they are."""
    zone = sorted(filter(battle.field.holds, zone_of(battle, side)))
    zone = zone[:: len(zone) // MOST_SQUARES + 1]
    army = [each for each in battle.on_field() if each.side == side and not (each.attached or each.player)]
    placed: list[Square] = []
    for unit in sorted(army, key=lambda unit: (not unit.group, -battle.system.footprint(unit), unit.id)):
        situation = Situation(battle, battle.units[unit.id])
        taken = set(placed)
        if not unit.group:  # or it would join the group
            taken.update(
                square for each in battle.on_field() if each.side == side and each.group for square in each.squares
            )
        squares = [each for each in zone if situation.mover.free(each) and each not in taken]
        for square in _best_first(situation, squares, placed)[:MOST_TRIES]:
            move = Move(unit=unit.id, to=square)
            try:
                battle = play.resolve(battle, move, quiet=True).battle
            except Refusal:
                continue
            if square != unit.at:
                yield move
            break
        placed.append(centre(battle.units[unit.id]))


def _aim(situation: Situation) -> Square:
    """What the side forms up against: a zone that matters, the enemy in sight, or the middle of the map."""
    battle = situation.battle
    zones = (zone_named(battle, goal.zone) for goal in battle.goals if goal.zone)
    squares = next(filter(None, zones), None) or [centre(foe) for _, foe in situation.foes]
    if not squares:
        return battle.field.width // 2, battle.field.height // 2
    return round(fmean(x for x, _ in squares)), round(fmean(y for _, y in squares))


def _depth(situation: Situation, unit: Unit) -> int:
    battle = situation.battle
    if any(goal.unit == unit.id and goal.kind != "escape" for goal in battle.goals) or unit.engine == "artillery":
        return REAR
    return 0 if situation.is_line_troops(unit) else SECOND_LINE


def _best_first(situation: Situation, squares: list[Square], placed: list[Square]) -> list[Square]:
    if not squares:
        return []
    field, unit, aim = situation.battle.field, situation.unit, _aim(situation)
    foremost = nearest_to(aim, squares)
    wanted, main = between(foremost, aim) + _depth(situation, unit), placed[0] if placed else foremost
    wing = WING if unit.mounted and unit.group and placed else 0

    def score(square: Square) -> float:
        terrain = field.terrain(square)
        ground = 0.0 if unit.mounted else COVER[terrain.cover] + field.elevation(square) * situation.skirmishes
        slow = terrain.movement == "difficult" and not situation.skirmishes
        crowded = sum(between(square, other) < 3 for other in placed) if unit.group else 0
        out_of_line = abs(between(square, aim) - wanted) + abs(between(square, main) - wing) / 3
        return ground - slow - crowded - out_of_line

    return sorted(squares, key=score, reverse=True)
